/** The schedules of the settings file, as timers that put runs in the queue. */
import { Cron } from 'croner';
import { SETTINGS_FILE } from '../config/file.js';
import type { SettingsFile } from '../config/schema.js';
import { environmentNamed } from '../config/settings.js';
import type { Queue } from './queue.js';
import type { Request } from './runs.js';

export interface Timer {
  cron: Cron;
  request: Request & { schedule: string };
}

/** Throws if one could never run. Nothing is started yet. */
export const timersOf = (file: SettingsFile): Timer[] =>
  (file.schedules ?? []).map(({ cron: pattern, timezone = 'UTC', name, tags = [], priorities = [], ...rest }, i) => {
    try {
      const environment = environmentNamed(file, rest.environment);
      const cron = new Cron(pattern, { timezone });
      if (!cron.nextRun()) throw new Error(`"${pattern}" never comes.`);
      const schedule = name ?? `${pattern} ${timezone}`;
      return { cron, request: { trigger: 'schedule', schedule, environment, tags, priorities } };
    } catch (cause) {
      throw new Error(`${SETTINGS_FILE}: schedule ${i + 1} cannot be used. ${(cause as Error).message}`, { cause });
    }
  });

const keyOf = ({ schedule, environment, tags, priorities }: Request): string =>
  JSON.stringify([schedule, environment, tags, priorities]);

/** A schedule that is quicker than its runs keeps one run waiting, and does not fill the queue. */
export function startTimer({ cron, request }: Timer, queue: Queue): void {
  cron.schedule(async () => {
    if (queue.runs.some((run) => run.status === 'queued' && keyOf(run) === keyOf(request))) return;
    await queue.add(request).catch(({ message }: Error) => console.error(`${request.schedule} was missed. ${message}`));
  });
}

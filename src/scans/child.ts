/** Playwright as a child process, and the events that it writes. */
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import type { Event, EventLog } from '../store/events.js';
import { pathFrom } from '../store/files.js';
import type { ScanContext } from './types.js';

const POLL_MS = 100;
const MOST_OUTPUT = 6000;
/** How long an interrupted Playwright has for its teardown. */
const GRACE_MS = 30_000;

export interface Ended {
  /** Null if a signal ended it. */
  code: number | null;
  /** The end of what it printed. */
  output: string;
}

export interface ChildOptions {
  env?: NodeJS.ProcessEnv;
  /** It prints to our terminal, and `output` stays empty. */
  shown?: boolean;
  onSpawn?: (pid: number) => void;
}

/** It names a job's files, and sorts by time. */
export const newJobId = (): string =>
  `${new Date().toISOString().replace(/[-:]|\..*/g, '')}-${randomUUID().slice(0, 6)}`;

/** One of our reporters, as a flag names it. Playwright splits the flag at commas, which a folder above `root` may have. */
export const ownReporter = (root: string, name: 'reporter' | 'progress'): string =>
  `./${pathFrom(root, fileURLToPath(new URL(`${name}.js`, import.meta.url)))}`;

export async function playwright(
  { root, config, environment, trigger, signal }: Omit<ScanContext, 'onEvent'>,
  [command, ...args]: ['test' | 'merge-reports', ...string[]],
  { env, shown, onSpawn }: ChildOptions = {},
): Promise<Ended> {
  if (signal.aborted) return { code: null, output: '' };
  const cli = createRequire(import.meta.url).resolve('@playwright/test/cli');
  const ours = command === 'test' ? [`--add-reporter=${ownReporter(root, 'progress')}`] : [];
  const printing = shown ? 'inherit' : 'pipe';
  const child = spawn(process.execPath, [cli, command, `--config=${path.resolve(config ?? root)}`, ...ours, ...args], {
    cwd: root,
    env: {
      ...process.env,
      ...(environment !== undefined && { INTENTWRIGHT_ENV: environment }),
      INTENTWRIGHT_TRIGGER: trigger,
      PLAYWRIGHT_HTML_OPEN: 'never',
      ...env,
    },
    // Nothing is written to its input. The pipe closes when we die, which the progress reporter takes for Ctrl-C.
    stdio: ['pipe', printing, printing],
  });
  if (child.pid) onSpawn?.(child.pid);
  const stop = (): void => {
    child.kill('SIGINT');
    setTimeout(() => child.kill('SIGKILL'), GRACE_MS).unref();
  };
  signal.addEventListener('abort', stop);
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream?.setEncoding('utf8').on('data', (text: string) => (output = (output + text).slice(-MOST_OUTPUT)));
  const closed = once(child, 'close');
  const [code] = (await once(child, 'exit')) as [number | null];
  signal.removeEventListener('abort', stop);
  // A process that a test left running may hold the pipes open for good.
  await Promise.race([closed, sleep(1000, undefined, { ref: false })]);
  for (const stream of child.stdio) stream?.destroy();
  return { code, output: stripVTControlCharacters(output).trim() };
}

/** Hands on each event of the log, up to the last that was written before `ended`. */
export async function follow<End extends Ended>(
  log: EventLog,
  ended: Promise<End>,
  onEvent: (event: Event) => void,
): Promise<End> {
  for (;;) {
    const end = await Promise.race([ended, sleep(POLL_MS, undefined)]);
    for (const event of await log.news()) onEvent(event);
    if (end) return end;
  }
}

/** Starts a chat job, and keeps what it has finished however it ends. */
import type { Drafted } from '../../store/events.js';
import { recordFindings } from '../../store/findings.js';
import { launch } from '../launch.js';
import type { Scan } from '../types.js';

export const chatJob: Scan<{ brief: string; prompts: string[]; env?: NodeJS.ProcessEnv }> = async (
  context,
  { env, ...job },
) => {
  const written: Drafted['written'] = [];
  let environment: string | undefined;
  const result = await launch({
    ...context,
    env,
    job: { scan: 'chat', ...job },
    onEvent(event) {
      if (event.type === 'scan.started') ({ environment } = event);
      if (event.type === 'scan.scenario_created')
        written.push({ title: event.title, file: event.file, state: 'verified' });
      context.onEvent(event);
    },
  });
  const { findings, drafts } = result;
  if (findings.length > 0) await recordFindings(context.root, { scan: 'chat', environment, findings });
  return { ...result, drafts: { known: 0, dropped: [], skipped: [], ...drafts, written } };
};

/** What `explore`, `import` and `fill-coverage` share. */
import type { GenerateOptions } from '../scans/explore.js';
import { progressLine, showGenerated } from '../scans/summary.js';
import type { Scan } from '../scans/types.js';
import { PROMPT_OPTIONS, promptsIn } from '../skills/stacked.js';
import type { Event } from '../store/events.js';
import { EXIT, type Context } from './command.js';
import { interruption, OPTIONS as COMMON } from './testing.js';

export const OPTIONS = { ...COMMON, ...PROMPT_OPTIONS } as const;

export const OPTIONS_HELP = `  --env NAME           An environment of the settings file. Default: the first
  --prompt TEXT        What a model is to add, or guidance for it
  --prompt-file FILE   The same, from a file. Both may be repeated
  --json               Print the result as JSON, and no progress

Exits with 0 if it finished, 1 if a part of it failed or was interrupted, and 2 if it could not start.`;

type Values = Parameters<typeof promptsIn>[0] & { env?: string; json?: boolean };

export async function generateAndTell<Options extends GenerateOptions>(
  { root, config }: Context,
  scan: Scan<Options>,
  values: Values,
  options: Options,
): Promise<number> {
  const onEvent = (event: Event): void => {
    const line =
      values.json && !(event.type === 'chat.message' && event.role === 'warning') ? undefined : progressLine(event);
    if (line) console.error(line);
  };
  const trigger = process.env.INTENTWRIGHT_TRIGGER?.trim() || 'cli';
  const context = { root, config, environment: values.env, trigger, signal: interruption(), onEvent };
  const result = await scan(context, { ...options, prompts: promptsIn(values) });
  if (result.status === 'refused') throw new Error(result.summary);
  console.log(values.json ? JSON.stringify({ version: 1, ...result }, null, 2) : `\n${showGenerated(result)}`);
  return result.status === 'done' ? EXIT.done : EXIT.failed;
}

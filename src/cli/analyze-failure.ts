/** `intentwright analyze-failure`: classifies the failures of the last run again, without running a test. */
import { parseArgs } from 'node:util';
import { analyzeFailure } from '../scans/analyze-failure.js';
import { PROMPT_OPTIONS, promptsIn } from '../skills/stacked.js';
import { EXIT, type Context } from './command.js';
import { interruption } from './testing.js';

export const usage = `Usage: intentwright analyze-failure [options]

Classifies the failures of the last run again, with the labels, the model, the skills and the memory of today, and
writes the reports anew. It runs no test.

  --fresh              Ask the model again, even where the evidence is the same
  --prompt TEXT        Guidance for the model
  --prompt-file FILE   The same, from a file. Both may be repeated
  --json               Print the causes as JSON

Exits with 0 whatever the verdicts are, with 1 if it was interrupted, and with 2 if there is no run to classify.`;

export async function run({ root, config, args }: Context): Promise<number> {
  const options = { ...PROMPT_OPTIONS, fresh: { type: 'boolean' }, json: { type: 'boolean' } } as const;
  const { values } = parseArgs({ args, options });
  const context = { root, config, trigger: 'cli', signal: interruption(), onEvent: () => undefined };
  const {
    job,
    status,
    summary,
    causes,
    notes,
    usage: used,
    text,
  } = await analyzeFailure(context, { prompts: promptsIn(values), fresh: values.fresh });
  if (status === 'refused') throw new Error(summary);
  console.log(
    values.json
      ? JSON.stringify({ version: 1, job, status, summary, causes, notes, usage: used }, null, 2)
      : text || summary,
  );
  return status === 'done' ? EXIT.done : EXIT.failed;
}

/** `intentwright explore`: crawls the app, and writes draft specs. */
import { parseArgs } from 'node:util';
import { explore } from '../scans/explore.js';
import type { Context } from './command.js';
import { generateAndTell, OPTIONS, OPTIONS_HELP } from './generating.js';

export const usage = `Usage: intentwright explore [PATH...] [options]

Explores the app from each PATH, and writes a draft for each new scenario that passes three times.
Default: generate.start in the settings file, or /.

  --user NAME          A user of the environment, or guest. May be repeated. Default: all who can sign in
${OPTIONS_HELP}`;

export function run(context: Context): Promise<number> {
  const options = { ...OPTIONS, user: { type: 'string', multiple: true } } as const;
  const { values, positionals } = parseArgs({ args: context.args, allowPositionals: true, options });
  const start = positionals.length > 0 ? positionals : undefined;
  return generateAndTell(context, explore, values, { start, users: values.user });
}

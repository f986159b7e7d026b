/** `intentwright regression`: every active test. */
import { parseArgs } from 'node:util';
import { regression } from '../scans/run.js';
import type { Context } from './command.js';
import { OPTIONS, runAndTell, splitArguments } from './testing.js';

export const usage = `Usage: intentwright regression [--env NAME] [--json] [-- PLAYWRIGHT OPTIONS]

Runs every test that is not a draft.

  --env NAME   An environment of the settings file. Default: the first
  --json       Print the result as JSON, in place of Playwright's output

Exits with 0 if they passed, 1 if not, and 2 if there are none or Playwright could not start.`;

export function run(context: Context): Promise<number> {
  const [args, playwrights] = splitArguments(context.args);
  return runAndTell(context, regression, parseArgs({ args, options: OPTIONS }).values, { args: playwrights });
}

/** `intentwright run`: some of the tests. */
import { parseArgs } from 'node:util';
import { PRIORITIES, type Priority } from '../config/tags.js';
import { runTests } from '../scans/run.js';
import type { Context } from './command.js';
import { OPTIONS, runAndTell, splitArguments } from './testing.js';

export const usage = `Usage: intentwright run [FILE...] [options] [-- PLAYWRIGHT OPTIONS]

Runs the active tests that fit all the options.

  --env NAME         An environment of the settings file. Default: the first
  --tag TAG          Tests with this tag. With several, tests with any of them
  --priority LEVEL   Tests with this priority: ${PRIORITIES.join(', ')}. Several may be named
  --last-failed      The tests that failed in the last run
  --drafts           The drafts, in place of the active tests
  --json             Print the result as JSON, in place of Playwright's output

Exits with 0 if they passed, 1 if not, and 2 if no test fits or Playwright could not start.`;

const listed = (values: string[]): string[] => values.flatMap((value) => value.split(',')).map((one) => one.trim());

function priorityNamed(name: string): Priority {
  const priority = PRIORITIES.find((known) => known === name.toLowerCase());
  if (!priority) throw new Error(`--priority is "${name}". It must be one of ${PRIORITIES.join(', ')}.`);
  return priority;
}

export function run(context: Context): Promise<number> {
  const [args, playwrights] = splitArguments(context.args);
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      ...OPTIONS,
      tag: { type: 'string', multiple: true, default: [] },
      priority: { type: 'string', multiple: true, default: [] },
      'last-failed': { type: 'boolean' },
      drafts: { type: 'boolean' },
    },
  });
  return runAndTell(context, runTests, values, {
    tags: listed(values.tag),
    priorities: listed(values.priority).map(priorityNamed),
    lastFailed: values['last-failed'],
    drafts: values.drafts,
    args: [...positionals, ...playwrights],
  });
}

/** `intentwright fill-coverage`: lists the pages and endpoints that have no test, and writes drafts for just those. */
import { parseArgs } from 'node:util';
import { fillCoverage, listGaps, NOTHING_KNOWN, type Gap } from '../scans/fill-coverage.js';
import { EXIT, type Context } from './command.js';
import { generateAndTell, OPTIONS, OPTIONS_HELP } from './generating.js';
import { table } from './table.js';

export const usage = `Usage: intentwright fill-coverage [options]

Lists the known pages and endpoints that no run has touched and no draft covers, and generates for just those.

  --list               Only list them
${OPTIONS_HELP}`;

const show = (heading: string, gaps: Gap[]): string =>
  table(
    [heading, 'Found by'],
    gaps.map(({ place, source = '' }) => [place, source]),
  );

export async function run(context: Context): Promise<number> {
  const { values } = parseArgs({ args: context.args, options: { ...OPTIONS, list: { type: 'boolean' } } });
  const gaps = await listGaps(context.root);
  if (!gaps) throw new Error(NOTHING_KNOWN);
  if (values.list) {
    const text = gaps.length > 0 ? show('No test', gaps) : 'Every known page and endpoint has a test.';
    console.log(values.json ? JSON.stringify({ version: 1, gaps }, null, 2) : text);
    return EXIT.done;
  }
  if (gaps.length > 0 && !values.json) console.log(`${show('No test', gaps)}\n`);
  const code = await generateAndTell(context, fillCoverage, values, {});
  const left = (await listGaps(context.root)) ?? [];
  if (left.length > 0 && !values.json) console.log(`\n${show('Still no test', left)}`);
  return code;
}

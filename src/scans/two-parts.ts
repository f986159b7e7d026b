/** Runs some spec files before the rest. Playwright orders by name alone, so the two parts are merged as shards are. */
import fs from 'node:fs';
import path from 'node:path';
import { readText } from '../store/files.js';
import { ownReporter, playwright, type ChildOptions, type Ended } from './child.js';
import type { Selection, Tally } from './selection.js';
import type { ScanContext } from './types.js';

/** One Playwright process. It has no tally if it could not load its config. */
export type Pass = Ended & { tally?: Tally };
export type Start = (args: string[], selection?: Selection, child?: ChildOptions) => Promise<Pass>;

/** So that `--last-failed` finds the failures of both parts. */
function joinLastRuns(folders: [string, string]): void {
  const [first, second] = folders.map((folder) => path.join(folder, '.last-run.json')) as [string, string];
  const failedTests = [first, second].flatMap(
    (file) => (JSON.parse(readText(file) ?? '{}') as { failedTests?: string[] }).failedTests ?? [],
  );
  if (failedTests.length > 0) fs.writeFileSync(first, JSON.stringify({ status: 'failed', failedTests }));
}

export async function inTwoParts(
  context: ScanContext,
  choose: (titles: Tally['titles']) => string[],
  start: Start,
  folder: string,
): Promise<Pass[]> {
  const { tally, ...listed } = await start(['--list', '--reporter=null'], {}, { shown: false });
  if (listed.code !== 0 || !tally) return [{ ...listed, output: tally?.errors.join('\n') ?? listed.output }];
  const reporter = ownReporter(context.root, 'reporter');
  const first = new Set(choose(tally.titles));
  const rest = Object.keys(tally.titles).filter((file) => !first.has(file));
  if (first.size === 0 || rest.length === 0) return [await start([`--reporter=${reporter},list`])];

  // Each part empties its output folder, so the second's lies inside the first's.
  const outputs: [string, string] = [tally.outputDir, path.join(tally.outputDir, 'rest')];
  const blobs = path.join(folder, 'blobs');
  const passes: Pass[] = [];
  for (const [i, files] of [[...first], rest].entries()) {
    const env = { PLAYWRIGHT_BLOB_OUTPUT_FILE: path.join(blobs, `${i}.zip`) };
    passes.push(await start(['--reporter=list,blob', `--output=${outputs[i]}`], { files }, { env }));
  }
  joinLastRuns(outputs);
  const merged = await playwright(context, ['merge-reports', `--reporter=${reporter}`, blobs]);
  return merged.code === 0 ? passes : [...passes, merged];
}

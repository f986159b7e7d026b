/** Runs some spec files before the rest. Playwright orders by name alone, so the two parts are merged as shards are. */
import fs from 'node:fs';
import path from 'node:path';
import { readText, statePath } from '../store/files.js';
import { ownReporter, playwright } from './child.js';
import type { Pass } from './order.js';
import type { Selection } from './selection.js';
import type { ScanContext } from './types.js';

export type Start = (args: string[], selection?: Selection, env?: NodeJS.ProcessEnv) => Promise<Pass>;

/** So that `--last-failed` finds the failures of both parts. */
function joinLastRuns(folders: [string, string]): void {
  const [first, second] = folders.map((folder) => path.join(folder, '.last-run.json')) as [string, string];
  const failedTests = [first, second].flatMap(
    (file) => (JSON.parse(readText(file) ?? '{}') as { failedTests?: string[] }).failedTests ?? [],
  );
  if (failedTests.length > 0) fs.writeFileSync(first, JSON.stringify({ status: 'failed', failedTests }));
}

export async function inTwoParts(context: ScanContext, files: string[], start: Start): Promise<Pass[]> {
  const reporter = ownReporter(context.root, 'reporter');
  if (files.length === 0) return [await start([`--reporter=${reporter},list`])];
  // The merge unpacks the screenshots here, so the folder stays until the next.
  const blobs = statePath(context.root, 'blobs');
  fs.rmSync(blobs, { recursive: true, force: true });
  const part = (name: string, selection: Selection, ...args: string[]): Promise<Pass> =>
    start(['--reporter=list,blob', ...args], selection, {
      PLAYWRIGHT_BLOB_OUTPUT_FILE: path.join(blobs, `${name}.zip`),
    });

  const first = await part('first', { files });
  if (!first.tally) return [first];
  // Each part empties its output folder, so the second's lies inside the first's.
  const outputs: [string, string] = [first.tally.outputDir, path.join(first.tally.outputDir, 'rest')];
  const rest = await part('rest', { otherThan: files }, `--output=${outputs[1]}`);
  joinLastRuns(outputs);
  const merged = await playwright(context, ['merge-reports', `--reporter=${reporter}`, blobs]);
  return merged.code === 0 ? [first, rest] : [first, rest, merged];
}

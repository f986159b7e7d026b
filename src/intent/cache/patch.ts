/** Changes to the step caches as a patch for `git apply`. */
import fs from 'node:fs';
import path from 'node:path';
import { formatPatch, structuredPatch, type StructuredPatchHunk } from 'diff';
import { folderWith, pathFrom, readText } from '../../store/files.js';
import { withChanges } from './file.js';
import type { Change } from './format.js';
import { groupBy } from './group.js';

/** The search for the shortest diff is quadratic in the lines that differ. Past this many, the file is replaced whole. */
const MOST_EDITS = 2000;

function hunksOf(before: string, after: string): StructuredPatchHunk[] {
  const shortest = structuredPatch('', '', before, after, '', '', { maxEditLength: MOST_EDITS, context: 3 });
  if (shortest) return shortest.hunks;
  const [gone] = structuredPatch('', '', before, '').hunks;
  const [come] = structuredPatch('', '', '', after).hunks;
  const lines = [gone?.lines ?? [], come?.lines ?? []].flat();
  return [{ oldStart: 1, oldLines: gone?.oldLines ?? 0, newStart: 1, newLines: come?.newLines ?? 0, lines }];
}

/** Paths start at the top of the repository, which is how git reads them from whichever folder it runs in. */
export function patchOf(root: string, changes: Change[]): string {
  const top = folderWith(['.git'], root) ?? root;
  const patches = [...groupBy(changes, ({ file }) => path.resolve(root, file))].map(([file, edits]) => {
    const text = readText(file);
    const after = withChanges(file, text, edits);
    if (after === text) return '';
    // Git compares bytes, a byte order mark among them.
    const hunks = hunksOf(text === undefined ? '' : fs.readFileSync(file, 'utf8'), after ?? '');
    const name = pathFrom(top, file);
    return formatPatch({
      isGit: true,
      isCreate: text === undefined,
      oldFileName: text === undefined ? '/dev/null' : `a/${name}`,
      newFileName: `b/${name}`,
      oldHeader: undefined,
      newHeader: undefined,
      hunks,
    });
  });
  return patches.toSorted().join('');
}

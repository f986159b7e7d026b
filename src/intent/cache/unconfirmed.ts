/**
 * Heals by a model that no later check has backed. They stay out of the step cache and out of git, and wait here
 * for a person to accept or reject them. Until then this machine reuses them, and annotates each use.
 */
import path from 'node:path';
import * as z from 'zod/mini';
import { ignoredFolder, readText, statePath, updateFile } from '../../store/files.js';
import { changeSchema, type Change } from './format.js';
import { idOf } from './variants.js';

const schema = z.object({ version: z.literal(1), changes: z.array(changeSchema) });

const fileIn = (root: string): string => statePath(root, 'unconfirmed-heals.json');

function parse(file: string, text: string | undefined): Change[] {
  try {
    return text ? schema.parse(JSON.parse(text)).changes : [];
  } catch (cause) {
    throw new Error(
      `${file} is damaged or from a newer intentwright. Delete it, and the heals in it will be made again.`,
      { cause },
    );
  }
}

export const readUnconfirmed = (root: string): Change[] => parse(fileIn(root), readText(fileIn(root)));

/** Forgets the heals of the same entries as `settled` or `added`, then keeps `added`. */
export async function updateUnconfirmed(root: string, added: Change[], settled: Change[]): Promise<void> {
  const file = fileIn(root);
  if (added.length === 0 && readText(file) === undefined) return;
  const entryOf = (change: Change): string =>
    JSON.stringify([change.file, change.step, idOf(change.remove[0] ?? change.add)]);
  const outdated = new Set([...added, ...settled].map(entryOf));
  ignoredFolder(path.dirname(file));
  await updateFile(file, (text) => {
    const changes = [...parse(file, text).filter((change) => !outdated.has(entryOf(change))), ...added];
    return changes.length > 0 ? `${JSON.stringify({ version: 1, changes }, null, 2)}\n` : undefined;
  });
}

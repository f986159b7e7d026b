/** Finds a project's files. */
import fs from 'node:fs';
import path from 'node:path';

/** Links are not followed, and a nested checkout is another project. `passOver` names more folders to leave out. */
export function filesUnder(folder: string, isWanted: (name: string) => boolean, passOver?: RegExp): string[] {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (!entry.isDirectory()) return entry.isFile() && isWanted(entry.name) ? file : [];
    const isForeign = ['node_modules', '.git'].includes(entry.name) || fs.existsSync(path.join(file, '.git'));
    return isForeign || passOver?.test(entry.name) ? [] : filesUnder(file, isWanted, passOver);
  });
}

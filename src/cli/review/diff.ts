/** What a branch has changed since it left its base. */
import { execFile, spawnSync } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { parsePatch } from 'diff';
import { folderWith, pathFrom } from '../../store/files.js';

const MOST_BYTES = 100 * 2 ** 20;
const GENERATED = ['*.lock', '*-lock.json', '*-lock.yaml', '*.min.*', '*.map', '*.svg', '*.snap'];
/** These override the user's own git settings, which could change the format. */
const PLAIN = ['--no-ext-diff', '--no-textconv', '--no-color', '--no-relative', '--src-prefix=a/', '--dst-prefix=b/'];

export interface ChangedFile {
  /** From the project root. In a repository with more than this project, it may start with `..`. */
  file: string;
  /** Each starts with `+`, `-` or a space. */
  lines: string[];
}

export interface Diff {
  /** The short name of the commit that is checked out. */
  head: string;
  files: ChangedFile[];
}

async function git(cwd: string, args: string[], advice: string): Promise<string> {
  try {
    return (await promisify(execFile)('git', args, { cwd, maxBuffer: MOST_BYTES })).stdout;
  } catch (cause) {
    const isMissing = (cause as NodeJS.ErrnoException).code === 'ENOENT';
    throw new Error(isMissing ? 'A review needs git, which is not installed.' : advice, { cause });
  }
}

/** Changes that are not committed count too, as the tests run on them. */
export async function diffSince(root: string, base: string): Promise<Diff> {
  const noRepository = `${root} is not in a git repository that has a commit.`;
  const [up = '', head = ''] = (await git(root, ['rev-parse', '--show-cdup', '--short', 'HEAD'], noRepository)).split(
    '\n',
  );
  const top = path.resolve(root, up);
  const fork = await git(
    top,
    ['merge-base', '--end-of-options', base, 'HEAD'],
    `--base names ${base}, which is not a commit that shares history with this one. In CI, fetch the whole history (fetch-depth: 0).`,
  );
  const text = await git(
    top,
    [
      'diff',
      ...PLAIN,
      '--no-renames',
      '--submodule=short',
      '--unified=3',
      fork.trim(),
      '--',
      ...GENERATED.map((one) => `:!${one}`),
    ],
    `The diff against ${base} could not be read. It may have ${MOST_BYTES / 2 ** 20} MB.`,
  );
  const files = parsePatch(text).flatMap(({ oldFileName, newFileName, hunks }) => {
    const name = (newFileName === '/dev/null' ? oldFileName : newFileName)?.slice('a/'.length);
    return name ? { file: pathFrom(root, path.join(top, name)), lines: hunks.flatMap(({ lines }) => lines) } : [];
  });
  return { head, files };
}

/** Its path starts at the top of the repository, which is how `git apply` reads it. */
export function patchCreating(root: string, file: string): string {
  const cwd = folderWith(['.git'], root) ?? root;
  const args = ['diff', ...PLAIN, '--no-index', '--', '/dev/null', pathFrom(cwd, file)];
  return spawnSync('git', args, { cwd, encoding: 'utf8', maxBuffer: MOST_BYTES }).stdout;
}

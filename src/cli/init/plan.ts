/** What `init` would change. It reads the project and writes nothing. */
import fs from 'node:fs';
import path from 'node:path';
import { SETTINGS_FILE } from '../../config/file.js';
import { STANDING } from '../../skills/memory.js';
import { isInside } from '../../source/modules.js';
import { Tree } from '../../source/tree.js';
import { folderWith, pathFrom } from '../../store/files.js';
import { isWrapped, testDirOf, usesImports, wrapped } from './wrap.js';

/** The first whose lock file is there. */
const INSTALLS = {
  'pnpm-lock.yaml': 'corepack enable && pnpm install --frozen-lockfile',
  'yarn.lock': 'corepack enable && yarn install --frozen-lockfile',
  'package-lock.json': 'npm ci',
};

export type Change = { file: string } & (
  | { kind: 'create'; text: string }
  | { kind: 'edit'; before: string; text: string }
  | { kind: 'keep' }
  | { kind: 'by hand'; advice: string }
);

const template = (name: string): string => fs.readFileSync(new URL(`./templates/${name}.txt`, import.meta.url), 'utf8');

/** A link that leads nowhere is there too. */
const isThere = (file: string): boolean => fs.lstatSync(file, { throwIfNoEntry: false }) !== undefined;

const unlessThere = (file: string, text: string): Change =>
  isThere(file) ? { file, kind: 'keep' } : { file, kind: 'create', text };

function wrapping(file: string, tree: Tree): Change {
  if (isWrapped(tree)) return { file, kind: 'keep' };
  // Writing back a file in another encoding than UTF-8 would damage it.
  const text = tree.text.includes('\ufffd') ? undefined : wrapped(tree);
  if (text) return { file, kind: 'edit', before: tree.text, text };
  return { file, kind: 'by hand', advice: "wrap what it exports in withIntent() from 'intentwright/config'" };
}

function example(root: string, tree: Tree): Change {
  const named = testDirOf(tree) ?? ['tests', 'e2e', 'test'].find((name) => isThere(path.join(root, name))) ?? '.';
  const head = usesImports(tree) ? "import { test } from 'intentwright';" : "const { test } = require('intentwright');";
  const file = path.join(root, named, `intentwright.spec${path.extname(tree.file)}`);
  return unlessThere(file, `${head}\n${template('example')}`);
}

function workflow(root: string, config: string): Change {
  const top = folderWith(['.git'], root) ?? root;
  const [, install = 'npm install'] =
    Object.entries(INSTALLS).find(([lock]) => isInside(pathFrom(top, folderWith([lock], root) ?? path.dirname(top)))) ??
    [];
  const values: Record<string, string> = {
    FOLDER: top === root ? '' : `${pathFrom(top, root).replaceAll("'", "''")}/`,
    INSTALL: install,
    CONFIG: `'${path.basename(config).replaceAll("'", String.raw`'\''`)}'`,
  };
  const text = template('workflow').replace(/%([A-Z]+)%/g, (_match, name: string) => values[name] ?? '');
  return unlessThere(path.join(top, '.github/workflows/intentwright.yml'), text.replace("/.'", "'"));
}

/** `config` is the project's Playwright config, if it has one. */
export function planFor(root: string, config: string | undefined, withWorkflow: boolean): Change[] {
  const file = config ?? path.join(root, 'playwright.config.ts');
  const tree = new Tree(
    path.basename(file),
    config ? fs.readFileSync(config, 'utf8') : template('playwright.config.ts'),
  );
  const changes = [
    config ? wrapping(file, tree) : unlessThere(file, tree.text),
    unlessThere(path.join(root, SETTINGS_FILE), template('settings')),
    example(root, tree),
    ...STANDING.map((name) =>
      unlessThere(path.join(root, '.intentwright/memory', name), template(path.parse(name).name)),
    ),
  ];
  if (!config) changes.push(unlessThere(path.join(root, '.gitignore'), template('gitignore')));
  if (withWorkflow) changes.push(workflow(root, file));
  return changes;
}

/** `intentwright export`: the project's tests as plain Playwright, in a new folder. */
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { format } from 'prettier';
import { readSettingsFile } from '../../config/file.js';
import { CACHE_SUFFIX, readCache } from '../../intent/cache/file.js';
import type { Steps } from '../../intent/cache/format.js';
import { commentText } from '../../source/nodes.js';
import { readText } from '../../store/files.js';
import { EXIT, type Context } from '../command.js';
import { collect, CONFIG } from './collect.js';
import { replaceConfig } from './config.js';
import { adoptImports, replaceImports } from './imports.js';
import { receiversIn } from '../../plain/receivers.js';
import { replaceSteps } from '../../plain/steps.js';
import { SUPPORT_FILES } from './support.js';
import { SUPPORT, type Gap, type Source } from '../../plain/syntax.js';

const DEFAULT_FOLDER = 'playwright-export';

export const usage = `Usage: intentwright export [DIR] [--json]

Writes the specs, their helpers and the Playwright config to DIR as plain Playwright, from the step caches.
DIR must be new or empty. Default: ${DEFAULT_FOLDER}
Exits with 1 if a step has no plain equivalent. Each is listed, and fails when the exported test reaches it.`;

interface Summary {
  version: 1;
  folder: string;
  files: string[];
  steps: number;
  unexported: Gap[];
  notCopied: string[];
  generated: string[];
}

/** The module format and the packages stay as they are, but for this one. */
function manifestFor(root: string): Record<string, unknown> {
  const text = readText(path.join(root, 'package.json')) ?? '{}';
  const { type, imports, dependencies, devDependencies } = JSON.parse(text) as Record<string, object | undefined>;
  const others = (list: object | undefined): object | undefined => list && { ...list, intentwright: undefined };
  return {
    private: true,
    type,
    imports,
    scripts: { test: 'playwright test' },
    dependencies: others(dependencies),
    devDependencies: others(devDependencies),
  };
}

/** Everything is worked out before anything is written, so that a fault leaves no half of an export. */
async function prepare(root: string, folder: string): Promise<[Summary, Map<string, string | Buffer>]> {
  const { sources, data, left, generated } = collect(root, folder);
  const caches = new Map(sources.map((source) => [source, readCache(path.join(root, source.file + CACHE_SUFFIX))]));
  const stepsOf = (source: Source): Steps => caches.get(source) ?? new Map();
  const surroundings = {
    settings: readSettingsFile(root),
    back: path.relative(folder, root).split(path.sep).join('/'),
    hasDrafts: sources.some(({ text }) => text.includes('@draft')),
  };
  const files = new Map<string, string | Buffer>(data.map((file) => [file, fs.readFileSync(path.join(root, file))]));
  const manifest = manifestFor(root);
  // A file in the other module format than its package needs the helpers in that format.
  const [isModule, formats] = [manifest.type === 'module', new Set([''])];
  let steps = 0;
  for (const receivers of receiversIn(sources, stepsOf)) {
    const { source } = receivers;
    const present = adoptImports(source);
    steps += replaceSteps(receivers, stepsOf(source));
    if (CONFIG.test(source.file) || /withIntent|intentEnvironment/.test(source.text))
      replaceConfig(source, surroundings);
    const moduleFormat = source.file.match(isModule ? /\.(c)[jt]s$/ : /\.(m)[jt]s$/)?.[1] ?? '';
    replaceImports(source, present, moduleFormat);
    if (source.edits.hasChanged()) formats.add(moduleFormat);
    // The project's own Prettier config may be code, which an export has no business running.
    const style = { filepath: source.file, singleQuote: true, printWidth: 120 };
    files.set(source.file, source.edits.hasChanged() ? await format(source.edits.toString(), style) : source.text);
  }
  if (steps === 0) throw new Error(`There are no intent steps in the tests under ${root}. Nothing was written.`);
  for (const [name, text] of Object.entries(SUPPORT_FILES))
    for (const letter of formats) {
      const file = `${SUPPORT}/${name}.${letter}ts`;
      if (files.has(file)) throw new Error(`The project has a ${file} of its own. Rename it.`);
      files.set(file, text.replaceAll(".js';", `.${letter}js';`));
    }
  files.set('package.json', `${JSON.stringify(manifest, undefined, 2)}\n`);
  const unexported = sources.flatMap(({ gaps }) => gaps.toSorted((a, b) => a.line - b.line));
  return [
    { version: 1, folder, files: [...files.keys()].toSorted(), steps, unexported, notCopied: left, generated },
    files,
  ];
}

function show({ folder, files, steps, unexported, notCopied, generated }: Summary): string {
  const place = path.relative(process.cwd(), folder) || '.';
  return [
    `Wrote ${files.length} files to ${place}. Steps: ${steps}. With no plain equivalent: ${unexported.length}.`,
    ...unexported.map(({ file, line, step, reason }) => `\n${file}:${line}  ${commentText(step)}\n  ${reason}`),
    ...(unexported.length > 0 ? ['\nEach of these fails its exported test until you write it by hand.'] : []),
    ...notCopied.map((file) => `Not copied, since hidden files may hold credentials: ${file}`),
    ...generated.map((file) => `Not exported, since it needs intentwright/kit: ${file}`),
    `Run them with: npx playwright test --config ${/^[\w./-]+$/.test(place) ? place : 'DIR'}`,
  ].join('\n');
}

export async function run({ root, args }: Context): Promise<number> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: { json: { type: 'boolean' } } });
  if (positionals.length > 1) throw new Error(usage);
  const folder = positionals[0] === undefined ? path.join(root, DEFAULT_FOLDER) : path.resolve(positionals[0]);
  const existing = fs.lstatSync(folder, { throwIfNoEntry: false });
  if (existing && (!existing.isDirectory() || fs.readdirSync(folder).length > 0))
    throw new Error(`${folder} exists, and an export overwrites nothing. Name a new or an empty folder.`);
  const [summary, files] = await prepare(root, folder);
  for (const [file, content] of files) {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), content, { flag: 'wx' });
  }
  console.log(values.json ? JSON.stringify(summary, undefined, 2) : show(summary));
  return summary.unexported.length > 0 ? EXIT.failed : EXIT.done;
}

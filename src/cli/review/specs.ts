/** Reads what `affectedBy` needs to know of the specs. */
import path from 'node:path';
import { groupBy } from '../../intent/cache/group.js';
import { specsIn, writtenTests } from '../../scenario/specs.js';
import { DRAFT } from '../../config/tags.js';
import { Modules } from '../../source/modules.js';
import { Tree } from '../../source/tree.js';
import { readCoverage } from '../../store/coverage.js';
import { readText } from '../../store/files.js';
import type { Spec } from './affected.js';

/** For a run that is over, and so cannot list its tests. It may take in a project's unit tests too, if they import Playwright. */
export function titlesInSource(root: string): Record<string, string[]> {
  const tests = writtenTests(specsIn(root).filter(({ text }) => /\b(?:page|request|intent|api)\b/.test(text)));
  const active = tests.filter(({ tags, isGroup }) => !isGroup && !tags.includes(DRAFT));
  return Object.fromEntries(
    [...groupBy(active, ({ file }) => file)].map(([file, own]) => [file, own.map(({ title }) => title)]),
  );
}

/** The function that it returns takes the titles of the tests, by spec file. */
export async function specReader(root: string): Promise<(titles: Record<string, string[]>) => Spec[]> {
  const touches = (await readCoverage(root)).flatMap(({ route, tests }) => tests.map(({ file }) => ({ file, route })));
  const routes = groupBy(touches, ({ file }) => file);
  const modules = new Modules(root, Tree);
  const sourcesOf = (file: string): string[] => {
    try {
      return [...modules.closure([file])];
    } catch {
      // Playwright is the one to report a file that does not parse.
      return [file];
    }
  };
  const texts = new Map<string, string>();
  const textOf = (file: string): string =>
    texts.get(file) ?? texts.set(file, readText(path.join(root, file)) ?? '').get(file) ?? '';
  return (titles) =>
    Object.entries(titles).map(([file, own]) => ({
      file,
      titles: own,
      sources: new Map(sourcesOf(file).map((source) => [source, textOf(source)])),
      routes: [...new Set(routes.get(file)?.map(({ route }) => route))],
    }));
}

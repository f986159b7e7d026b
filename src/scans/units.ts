/** The units of the `generate` project. Playwright collects tests before anything is crawled, so they are fixed. Pure. */
import type { SettingsFile } from '../config/schema.js';
import { nameOfImport, type ImportEntry } from '../config/sections/imports.js';
import { chooseEnvironment } from '../config/settings.js';
import type { GenerateJob } from './job.js';

/** With no `user`, it is whoever the Playwright project signs in, or nobody. */
export type Unit = { title: string } & (
  | { kind: 'explore'; start: string; user?: string; isFirstStart: boolean }
  | { kind: 'import'; entry: ImportEntry }
  | { kind: 'load' }
);

/** By default everyone who can use a browser. A user who is only a token is for the API. */
function usersOf(file: SettingsFile, environment: string | undefined): (string | undefined)[] {
  const users = Object.entries(chooseEnvironment(file, environment)?.users ?? {});
  const people = users.filter(([, user]) => user.password ?? user.storageState).map(([name]) => name);
  return people.length > 0 ? people : [undefined];
}

export function unitsOf(file: SettingsFile, environment: string | undefined, job?: GenerateJob): Unit[] {
  const { generate = {} } = file;
  const imports = job?.imports ?? (job?.scan === 'explore' ? [] : (generate.imports ?? []));
  // A project that names only API descriptions may have no pages at all.
  const implied = job?.scan === 'explore' || !generate.imports?.length || generate.users ? ['/'] : [];
  const starts = job?.start ?? (job?.scan === 'import' ? [] : (generate.start ?? implied));
  const users = job?.users ?? generate.users ?? usersOf(file, environment);
  const units = [
    ...starts.flatMap((start) =>
      users.map((user): Unit => {
        const isFirstStart = start === (generate.start?.[0] ?? '/') || (!generate.start && start === starts[0]);
        return { kind: 'explore', title: `explore ${start}${user ? ` as ${user}` : ''}`, start, user, isFirstStart };
      }),
    ),
    ...imports.map((entry): Unit => ({ kind: 'import', title: `import ${nameOfImport(entry)}`, entry })),
    ...(generate.load && !job ? [{ kind: 'load', title: 'load test' } as const] : []),
  ];
  // Playwright refuses two tests of one title.
  return [...new Map(units.map((unit) => [unit.title, unit])).values()];
}

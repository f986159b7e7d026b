/** Putting a test in quarantine, and letting it out. */
import * as z from 'zod/mini';
import { asTyped, dayOf } from '../../report/quarantine.js';
import { decide, readDecisions, type Quarantined } from '../../store/decisions.js';
import { titleOf } from '../../store/layers.js';
import { readTracks } from '../../store/results.js';
import { Specs } from '../../store/specs.js';
import { KEPT, type Action, type Options } from './options.js';

export const DEFAULT_DAYS = 14;
const MOST_DAYS = 366;
const DAY_MS = 24 * 3600 * 1000;

type Named = Pick<Quarantined, 'file' | 'test' | 'project'>;

const keyOf = ({ file, test }: Named): string => asTyped(`${asTyped(file)} › ${test}`);

function lastDay({ days, until }: Options): string {
  const inDays = (count: number): string => dayOf(Date.now() + count * DAY_MS);
  if (days !== undefined && until !== undefined) throw new Error('Give --days or --until, not both.');
  if (days !== undefined && !/^\d{1,4}$/.test(days)) throw new Error(`--days is "${days}". It must be a whole number.`);
  const day = until ?? inDays(Number(days ?? DEFAULT_DAYS));
  if (!z.iso.date().safeParse(day).success)
    throw new Error(`--until is "${day}". It must be a date such as ${inDays(DEFAULT_DAYS)}.`);
  if (day < inDays(0) || day > inDays(MOST_DAYS))
    throw new Error(`A quarantine must end between today and ${inDays(MOST_DAYS)}, not on ${day}.`);
  return day;
}

/** The one test with that title, or else with those words in its file and title. */
function testAmong(tests: Named[], typed: string, { file, project }: Options): Named | undefined {
  const sought = asTyped(typed).toLowerCase();
  const narrowed = tests.filter(
    (one) => (!file || `/${asTyped(one.file)}`.endsWith(`/${asTyped(file)}`)) && (!project || one.project === project),
  );
  const ways = [
    (one: Named) => asTyped(one.test) === asTyped(typed),
    (one: Named) => ` › ${keyOf(one)}`.toLowerCase().endsWith(` › ${sought}`),
    (one: Named) => keyOf(one).toLowerCase().includes(sought),
  ];
  const matching = ways.map((way) => narrowed.filter(way)).find((some) => some.length > 0) ?? [];
  const keys = [...new Set(matching.map(keyOf))];
  if (keys.length > 1)
    throw new Error(
      [
        `${keys.length} tests match "${typed}". Give more of the title, or --file:`,
        ...keys.slice(0, 10).map((key) => `  ${key}`),
      ].join('\n'),
    );
  return matching[0];
}

/** A test that no run here has had, as one that is flaky only in CI, is taken on trust if its file holds its title. */
function unseen(root: string, typed: string, file: string | undefined): Named {
  const titlePath = asTyped(typed).split(' › ');
  if (file && !new Specs(root).hasLost({ project: '', file: asTyped(file), titlePath, literal: true }))
    return { file: asTyped(file), test: titleOf({ titlePath }) };
  throw new Error(
    `No test that has run here matches "${typed}". Run it once, or give --file and its whole title, as "group > test".`,
  );
}

export const quarantine: Action = async (root, [typed = ''], options) => {
  const { project, reason } = options;
  const until = lastDay(options);
  const known = [...(await readTracks(root)).values()].flatMap((tracks) =>
    Object.values(tracks).map((track) => ({ ...track, test: titleOf(track) })),
  );
  const { file, test } = testAmong(known, typed, options) ?? unseen(root, typed, options.file);
  const entry = { file, test, project, until, reason };
  const isReplaced = (one: Named): boolean => keyOf(one) === keyOf(entry) && one.project === (project ?? one.project);
  await decide(root, 'quarantine', isReplaced, () => [entry]);
  return {
    lines: [
      `"${test}" (${file}) is in quarantine until ${until}: it still runs, and its failure does not fail the run.`,
      KEPT,
    ],
  };
};

export const release: Action = async (root, [typed = ''], options) => {
  const found = testAmong(readDecisions(root).quarantine, typed, options);
  if (!found)
    throw new Error(`No test in quarantine matches "${typed}". List them with: npx intentwright findings quarantined`);
  await decide(
    root,
    'quarantine',
    (one) => keyOf(one) === keyOf(found) && one.project === (options.project ?? one.project),
  );
  return { lines: [`"${found.test}" is out of quarantine. ${KEPT}`] };
};

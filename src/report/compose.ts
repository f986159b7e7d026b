/** The whole of report.json: a classified run, and what the history says of it. */
import { readSettingsFile } from '../config/file.js';
import type { SettingsFile } from '../config/schema.js';
import { HISTORY_DEFAULTS } from '../config/sections/report.js';
import { branchOf, type Branch } from '../store/branch.js';
import { readCoverage, recordTouches, type Covered } from '../store/coverage.js';
import { noDecisions, readDecisions, type Quarantined } from '../store/decisions.js';
import { listFindings, observe, type ListedFinding } from '../store/findings.js';
import { testKey, titleOf } from '../store/layers.js';
import { recordResults, type Tracks } from '../store/results.js';
import { recordRun, type StoredRun } from '../store/runs.js';
import type { Warn } from '../store/state.js';
import type { Failure } from '../triage/types.js';
import { flakyIn, type FlakyTest } from './flaky.js';
import { hasRun, placesFinder, resultsOf, sightingsOf, summaryOf } from './observations.js';
import { hasExpired, quarantinedUntil } from './quarantine.js';
import type { ClassifiedRun, TestOutcome } from './types.js';

const RUNS_SHOWN = 30;
const TESTS_NAMED = 3;

export interface ReportedFailure extends Failure {
  /** A letter of `MARKS` for each run of the test in the window. The last is this run. */
  recent?: string;
  flaky?: boolean;
  quarantinedUntil?: string;
}

export interface CoveredPlace {
  place: string;
  /** A scan found it. Otherwise it is known only because a test went there. */
  catalogued: boolean;
  tests: number;
  /** The titles of a few of those. */
  examples: string[];
}

export interface Report extends ClassifiedRun {
  run: ClassifiedRun['run'] & { excused?: boolean };
  failures: ReportedFailure[];
  branch: Branch;
  /** Of the tests of this run. */
  flaky: FlakyTest[];
  quarantine: (Quarantined & { expired: boolean })[];
  /** The environment's open findings, and any other that this run showed or closed. */
  findings: ListedFinding[];
  coverage: CoveredPlace[];
  /** The environment's latest runs, the newest first, with this one. Empty for a shard. */
  history: StoredRun[];
}

const brief = ({ place, source, tests }: Covered): CoveredPlace => {
  const examples = [...new Set(tests.slice(0, TESTS_NAMED * 5).map(titleOf))].slice(0, TESTS_NAMED);
  return { place, catalogued: source !== undefined, tests: tests.length, examples };
};

function coverageAfter(root: string, tests: TestOutcome[], settings: SettingsFile, warn: Warn): Promise<Covered[]> {
  const own = Object.values(settings.environments ?? {}).flatMap(({ baseURL = '', apiURL = '', origins = [] }) => [
    baseURL,
    apiURL,
    ...origins,
  ]);
  const placesOf = placesFinder(own);
  const touching = tests.flatMap((test) =>
    test.touches && hasRun(test) ? { ...test, passed: test.outcome !== 'failed', places: placesOf(test.touches) } : [],
  );
  return touching.length > 0 ? recordTouches(root, touching, warn) : readCoverage(root);
}

/**
 * Updates the stores with a run. Without `tests` it is a run whose verdicts have changed, and keeps its flaky tests.
 * A store that fails costs the report its section and adds a note, and the others go on.
 */
export async function compose(
  root: string,
  classified: ClassifiedRun & Partial<Report>,
  tests?: TestOutcome[],
): Promise<Report> {
  const notes = [...classified.notes];
  const warn: Warn = (message) => void notes.push(message);
  const or = async <Value>(fallback: Value, work: () => Value | Promise<Value>): Promise<Value> => {
    try {
      return await work();
    } catch (error) {
      warn((error as Error).message);
      return fallback;
    }
  };
  const { id, environment, trigger, startedAt, shard } = classified.run;
  const settings = await or({}, () => readSettingsFile(root));
  const decisions = await or(noDecisions(), () => readDecisions(root));
  const branch = classified.branch ?? (await or<Branch>({ isDefault: false }, () => branchOf(root)));
  const { runs: most = HISTORY_DEFAULTS.runs, window = HISTORY_DEFAULTS.window } = settings.history ?? {};
  const quarantine = decisions.quarantine.map((entry) => ({ ...entry, expired: hasExpired(entry) }));
  const empty = { branch, flaky: [], quarantine, findings: [], coverage: [], history: [] };
  if (shard) return { ...classified, ...empty, notes };

  const { runs, isNew } = await or({ runs: [], isNew: true }, () =>
    recordRun(root, summaryOf(classified, branch), most, warn),
  );
  const results = resultsOf(classified, tests ?? []);
  const counted = isNew ? results : new Map<string, never>();
  const [tracks, coverage, findings] = await Promise.all([
    or<Tracks>({}, () => (tests ? recordResults(root, { environment, window }, counted, warn) : {})),
    or([], () => coverageAfter(root, tests ?? [], settings, warn)),
    or([], async () => {
      const passes = new Map([...counted].map(([key, { mark }]) => [key, mark === 'p']));
      const wasChecked = (): boolean => isNew && classified.run.status === 'passed';
      const seen = { source: 'run', environment, run: id, trigger, time: startedAt, results: passes, wasChecked };
      await observe(root, { ...seen, sightings: sightingsOf(classified) }, warn);
      return listFindings(root, { environment, all: true }, decisions);
    }),
  ]);
  const flaky = tests
    ? new Map([...flakyIn(tracks)].filter(([key]) => results.has(key)))
    : new Map(classified.flaky?.map((test) => [testKey(test), test]));
  const inQuarantine = <Test extends Failure | FlakyTest>(test: Test): Test => ({
    ...test,
    quarantinedUntil: quarantinedUntil(quarantine, test),
  });
  return {
    ...classified,
    ...empty,
    failures: classified.failures.map((failure: ReportedFailure) => {
      const key = testKey(failure);
      return inQuarantine({ ...failure, recent: tracks[key]?.marks ?? failure.recent, flaky: flaky.has(key) });
    }),
    flaky: [...flaky.values()].map(inQuarantine),
    findings: findings.filter(({ status, run, closedAt }) => status === 'open' || run === id || closedAt === startedAt),
    coverage: coverage.map(brief),
    history: runs.slice(0, RUNS_SHOWN),
    notes: [...new Set(notes)],
  };
}

/** Makes the report of a classified run, from the history and from what people have decided. */
import { branchOf, type Branch } from '../store/branch.js';
import type { Covered } from '../store/coverage.js';
import { noDecisions, readDecisions } from '../store/decisions.js';
import { listFindings } from '../store/findings.js';
import { testKey, titleOf, type TestName } from '../store/layers.js';
import type { Warn } from '../store/state.js';
import { flakyIn, type FlakyTest } from './flaky.js';
import { byEnvironment } from './observations.js';
import { hasExpired, quarantinedUntil } from './quarantine.js';
import { orElse, record, type Recorded } from './record.js';
import type { CoveredPlace, Report, ReportedFailure } from './shape.js';
import type { ClassifiedRun, TestOutcome } from './types.js';

const RUNS_SHOWN = 30;
const TESTS_NAMED = 3;

const brief = ({ place, source, tests }: Covered): CoveredPlace => {
  const examples = [...new Set(tests.slice(0, TESTS_NAMED * 5).map(titleOf))].slice(0, TESTS_NAMED);
  return { place, catalogued: source !== undefined, tests: tests.length, examples };
};

function flakyAmong(tests: TestOutcome[], { tracks, ran }: Recorded): FlakyTest[] {
  const errors = new Map(tests.filter(({ error }) => error).map((test) => [testKey(test), test.error]));
  return [...flakyIn(tracks)].flatMap(([key, test]) => (ran.has(key) ? { ...test, error: errors.get(key) } : []));
}

/** Without `tests` it is a report whose verdicts have changed, and keeps what it said of its tests. */
export async function compose(
  root: string,
  classified: ClassifiedRun & Partial<Report>,
  tests?: TestOutcome[],
): Promise<Report> {
  const notes = new Set(classified.notes);
  const warn: Warn = (message) => void notes.add(message);
  const { id, startedAt, shard } = classified.run;
  const decisions = await orElse(noDecisions(), warn, () => readDecisions(root));
  const branch =
    classified.branch ?? (await orElse<Branch>({ name: 'unknown', isDefault: false }, warn, () => branchOf(root)));
  const recorded = shard ? undefined : await record(root, classified, tests ?? [], branch, warn);
  const findings = shard ? [] : await orElse([], warn, () => listFindings(root, { all: true, branch }, decisions));
  const environments = byEnvironment(classified, tests ?? []);
  const flaky = tests && recorded ? flakyAmong(tests, recorded) : (classified.flaky ?? []);
  const flakyKeys = new Set(flaky.map(testKey));
  const inQuarantine = <Test extends TestName>(test: Test): Test => ({
    ...test,
    quarantinedUntil: quarantinedUntil(decisions.quarantine, test),
  });
  return {
    ...classified,
    branch,
    causes: classified.causes.map((cause) => ({
      ...cause,
      dismissed: decisions.findings.findLast((entry) => entry.id === cause.id)?.status,
    })),
    failures: classified.failures.map((failure: ReportedFailure) => {
      const key = testKey(failure);
      return inQuarantine({
        ...failure,
        recent: recorded?.tracks[key]?.marks ?? failure.recent,
        flaky: flakyKeys.has(key),
      });
    }),
    flaky: flaky.map(inQuarantine),
    quarantine: decisions.quarantine.map((entry) => ({ ...entry, expired: hasExpired(entry) })),
    findings: findings.filter(
      ({ environment, status, run, closedAt }) =>
        environments.has(environment) && (status === 'open' || run === id || closedAt === startedAt),
    ),
    coverage: recorded?.coverage.map(brief) ?? [],
    history: recorded?.runs.slice(0, RUNS_SHOWN) ?? [],
    notes: [...notes],
  };
}

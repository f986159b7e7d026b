/** Takes a run into the stores. One that fails adds a note and costs the report its part, and the others go on. */
import { readSettingsFile } from '../config/file.js';
import { HISTORY_DEFAULTS } from '../config/sections/report.js';
import { sideOf, type Branch } from '../store/branch.js';
import { readCoverage, recordTouches, type Covered } from '../store/coverage.js';
import { observe } from '../store/findings.js';
import { recordResults, type Tracks } from '../store/results.js';
import { recordRun, type StoredRun } from '../store/runs.js';
import type { Warn } from '../store/state.js';
import { byEnvironment, resultsOf, sightingsOf, summaryOf, touchesOf } from './observations.js';
import type { ClassifiedRun, TestOutcome } from './types.js';

export async function orElse<Value>(fallback: Value, warn: Warn, work: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    warn((error as Error).message);
    return fallback;
  }
}

export interface Recorded {
  runs: StoredRun[];
  /** Of the run's environments. */
  tracks: Tracks;
  /** The keys of the tests that ran to their end. */
  ran: Set<string>;
  coverage: Covered[];
}

/** A run that is recorded a second time may change its findings, and counts nothing twice. */
export async function record(
  root: string,
  whole: ClassifiedRun,
  tests: TestOutcome[],
  branch: Branch,
  warn: Warn,
): Promise<Recorded> {
  const settings = await orElse({}, warn, () => readSettingsFile(root));
  const limits = { ...HISTORY_DEFAULTS, ...settings.history };
  const { id, trigger, startedAt: time, status } = whole.run;
  const side = sideOf(branch);
  const { runs, isNew } = await orElse({ runs: [], isNew: true }, warn, () =>
    recordRun(root, summaryOf(whole, branch), limits.runs, warn),
  );
  const [tracks, ran]: [Tracks, Set<string>] = [{}, new Set()];
  for (const [environment, part] of byEnvironment(whole, tests)) {
    const results = resultsOf(part.failures, part.tests);
    const counted = isNew ? results : new Map<string, never>();
    const seen = {
      source: 'run',
      environment,
      side,
      run: id,
      trigger,
      time,
      sightings: sightingsOf(whole.causes, part.failures),
      results: new Map([...counted].map(([key, { mark }]) => [key, mark === 'p'])),
      // An error outside tests has no test to pass again.
      wasChecked: () => isNew && status === 'passed',
      closeAfter: limits.closeAfter,
    };
    const [own] = await Promise.all([
      results.size > 0 &&
        orElse({}, warn, () => recordResults(root, { environment, side }, limits.window, counted, warn)),
      orElse(undefined, warn, () => observe(root, seen, warn)),
    ]);
    Object.assign(tracks, own);
    for (const key of results.keys()) ran.add(key);
  }
  // Last and alone, so that the two large files are not in memory together.
  const coverage = await orElse([], warn, () => {
    const touches = touchesOf(tests, settings);
    return touches.length > 0 ? recordTouches(root, side, touches, warn) : readCoverage(root);
  });
  return { runs, tracks, ran, coverage };
}

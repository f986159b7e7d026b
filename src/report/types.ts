/** The shape of report.json. */
import type { Report as HealsAndUsage } from '../intent/cache/outcome.js';
import type { Cause, Failure, TestIdentity, Touches } from '../triage/types.js';

export interface RunFacts {
  /** It sorts by time, and is safe in a file's name. */
  id: string;
  /** ISO 8601. */
  startedAt: string;
  durationMs: number;
  status: 'passed' | 'failed' | 'timedout' | 'interrupted';
  /** `default` where the settings name none. */
  environment: string;
  /** INTENTWRIGHT_TRIGGER, or else `ci` or `local`. */
  trigger: string;
  /** Set for one shard of a run whose verdicts are left to `merge-reports`. */
  shard?: { current: number; total: number };
  /** Only quarantined tests failed, so the run exits with 0. */
  excused?: boolean;
}

/** Each test counts once, however often it was tried. */
export interface Totals {
  tests: number;
  /** With the expected failures that failed. */
  passed: number;
  failed: number;
  /** Failed, then passed on a retry. */
  flaky: number;
  skipped: number;
  interrupted: number;
  didNotRun: number;
  /** Errors outside any test. They are among the `failures`. */
  errors: number;
}

/** One test of the run. These are handed to the history, and are not in report.json. */
export interface TestOutcome extends TestIdentity {
  tags: string[];
  /** The key of `Totals` under which it counts. */
  outcome: 'passed' | 'failed' | 'flaky' | 'skipped' | 'interrupted' | 'didNotRun';
  /** It counts as passed, and is a test marked `test.fail()` that failed. */
  failedAsExpected?: boolean;
  attempts: number;
  /** Of all attempts. */
  durationMs: number;
  /** The id of the test that ran just before its first attempt, in the same worker. */
  after?: string;
  /** The first line of the error of the first attempt that failed. */
  error?: string;
  touches?: Touches;
}

/** What the reporter knows of a run before the history has its say. */
export interface ClassifiedRun extends HealsAndUsage {
  run: RunFacts;
  totals: Totals;
  /** Real bugs first, then the unclassified, then by how many tests they stop. */
  causes: Cause[];
  /** In the order of their causes. */
  failures: Failure[];
  /** What a reader should know, such as that the model did not answer. */
  notes: string[];
}

/** The whole of report.json: a classified run, and what the history says of it. */
import type { Branch } from '../store/branch.js';
import type { Decisions, Quarantined } from '../store/decisions.js';
import type { ListedFinding } from '../store/findings.js';
import type { StoredRun } from '../store/runs.js';
import type { Cause, Failure } from '../triage/types.js';
import type { FlakyTest } from './flaky.js';
import type { ClassifiedRun } from './types.js';

export interface ReportedCause extends Cause {
  /** What a person has decided about its finding. */
  dismissed?: Decisions['findings'][number]['status'];
}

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
  causes: ReportedCause[];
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

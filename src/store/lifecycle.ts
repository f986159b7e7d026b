/** How findings open, close and open again. */
import type { StoredFinding } from './findings.js';
import { FORGOTTEN_AFTER_MS, testKey, type TestName } from './layers.js';
import type { Specs } from './specs.js';

const MOST_FINDINGS = 2000;
const MOST_TESTS = 50;

type Told = 'id' | 'title' | 'severity' | 'category' | 'where' | 'expected' | 'actual' | 'evidence' | 'steps';

export type Sighting = Pick<StoredFinding, Told> & { tests: TestName[] };

/** What one run or one scan saw. */
export interface Observation extends Pick<StoredFinding, 'source' | 'environment' | 'side' | 'run' | 'trigger'> {
  time: string;
  sightings: Sighting[];
  /** By `testKey`, whether each test that ran passed at its first attempt. */
  results?: Map<string, boolean>;
  /** A scan looked where this finding was. */
  wasChecked?: (finding: StoredFinding) => boolean;
  closeAfter: number;
  specs: Specs;
}

const keyOf = ({ id, environment }: Pick<StoredFinding, 'id' | 'environment'>): string => `${id} ${environment}`;

/** A branch sees its own findings, and those of the default branch of which it has no copy. */
export function isVisible(all: StoredFinding[], side: string | undefined): (finding: StoredFinding) => boolean {
  const own = new Set(all.filter((finding) => finding.side === side).map(keyOf));
  return (finding) => finding.side === side || (finding.side === undefined && !own.has(keyOf(finding)));
}

function sighted(known: StoredFinding | undefined, sighting: Sighting, seen: Observation): StoredFinding {
  const { source, environment, side, run, trigger, time } = seen;
  if (known && run !== undefined && known.run === run && known.closedAt) return known;
  const failing = [
    ...sighting.tests.slice(0, MOST_TESTS).map((test) => seen.specs.toStore(test)),
    ...(known && !known.closedAt ? known.tests : []),
  ];
  const tests = new Map(failing.map((test) => [testKey(test), { ...test, passes: 0 }]));
  return {
    ...sighting,
    source,
    environment,
    side,
    run,
    trigger,
    tests: [...tests.values()].slice(0, MOST_TESTS),
    passes: 0,
    seen: (known?.seen ?? 0) + (run !== undefined && known?.run === run ? 0 : 1),
    firstSeen: known?.firstSeen ?? time,
    lastSeen: time,
    reopenedAt: known?.closedAt ? time : known?.reopenedAt,
  };
}

function missed(finding: StoredFinding, { results, wasChecked, time, closeAfter, specs }: Observation): StoredFinding {
  const tests = finding.tests.map((test) => {
    const passed = results?.get(testKey(test));
    return passed === undefined ? test : { ...test, passes: passed ? test.passes + 1 : 0 };
  });
  // A test that was deleted or renamed can pass no more. If all are, nothing shows that the fault is gone.
  const counts = tests.filter((test) => !specs.hasLost(test)).map((test) => test.passes);
  const looked = tests.length === 0 && wasChecked?.(finding);
  const passes = counts.length > 0 ? Math.min(...counts) : finding.passes + (looked ? 1 : 0);
  return { ...finding, tests, passes, closedAt: passes >= closeAfter ? time : undefined };
}

/** What is closed goes first, then what is oldest. */
function bounded(findings: StoredFinding[], now: string): StoredFinding[] {
  const isLasting = ({ side, closedAt, lastSeen }: StoredFinding): boolean =>
    (side === undefined && !closedAt) || Date.parse(now) - Date.parse(closedAt ?? lastSeen) < FORGOTTEN_AFTER_MS;
  return findings
    .filter(isLasting)
    .toSorted(
      (a, b) =>
        Number(Boolean(a.closedAt)) - Number(Boolean(b.closedAt)) || Date.parse(b.lastSeen) - Date.parse(a.lastSeen),
    )
    .slice(0, MOST_FINDINGS);
}

/** Changes only the findings of the observation's own environment and branch. */
export function advance(findings: StoredFinding[], seen: Observation): StoredFinding[] {
  const here = findings.filter(({ environment }) => environment === seen.environment);
  const known = new Map(here.filter(isVisible(here, seen.side)).map((finding) => [finding.id, finding]));
  const sightings = new Map(seen.sightings.map((sighting) => [sighting.id, sighting]));
  const others = findings.flatMap((finding) => {
    if (finding.environment !== seen.environment || finding.side !== seen.side) return finding;
    if (sightings.has(finding.id)) return [];
    if (finding.closedAt || finding.source !== seen.source) return finding;
    // The one run that showed it has been classified again, and not as a bug.
    if (seen.run !== undefined && finding.run === seen.run && finding.seen === 1) return [];
    return missed(finding, seen);
  });
  const fresh = [...sightings.values()].map((sighting) => sighted(known.get(sighting.id), sighting, seen));
  return bounded([...fresh, ...others], seen.time);
}

/** Each test's latest results. The window is the test's own, so running one test often does not push out the others. */
import * as z from 'zod/mini';
import { branchOf, sideOf } from './branch.js';
import { entriesIn, layersOf, nameOf, testName, withEntries, type Scope, type TestName } from './layers.js';
import { readState, updateState, type StateFile, type Warn } from './state.js';

/** One letter for each run of a test. */
export const MARKS = {
  p: 'passed',
  r: 'passed on its first retry',
  l: 'passed on a later retry',
  m: 'both passed and failed when repeated',
  f: 'failed',
  e: 'failed through its environment',
} as const;

export type Mark = keyof typeof MARKS;

/** So much of a `testKey` names the test that ran before another. */
export const SHORT_KEY = 7;

const track = z.extend(testName, {
  time: z.number(),
  /** The oldest first. */
  marks: z.string(),
  /** For each mark, the short key of the test that ran just before, or spaces. As one text it takes far less memory. */
  after: z.string(),
});
const schema = z.object({ version: z.literal(1), layers: layersOf(track) });

export type Track = z.infer<typeof track>;
/** By `testKey`. */
export type Tracks = Record<string, Track>;

export interface Result {
  test: TestName;
  mark: Mark;
  /** A `testKey`. */
  after?: string;
}

const FILE: StateFile<z.infer<typeof schema>> = {
  name: 'results.json',
  schema,
  empty: () => ({ version: 1, layers: [] }),
};

/** By environment, as the checked-out branch sees them. */
export async function readTracks(root: string): Promise<Map<string, Tracks>> {
  const [{ layers }, branch] = await Promise.all([readState(root, FILE), branchOf(root)]);
  const side = sideOf(branch);
  const environments = new Set(layers.map(({ environment = '' }) => environment));
  return new Map([...environments].map((environment) => [environment, entriesIn(layers, { environment, side })]));
}

/** Adds one run's results, which are by `testKey`. Returns the environment's tracks. */
export function recordResults(
  root: string,
  scope: Scope,
  window: number,
  results: Map<string, Result>,
  warn?: Warn,
): Promise<Tracks> {
  const time = Date.now();
  const change = (data: z.infer<typeof schema>): Tracks => {
    const before = entriesIn(data.layers, scope);
    const added: Tracks = {};
    for (const [key, { test, mark, after = '' }] of results) {
      const marks = `${before[key]?.marks ?? ''}${mark}`.slice(-window);
      const preceding = (before[key]?.after ?? '') + after.slice(0, SHORT_KEY).padEnd(SHORT_KEY);
      added[key] = { ...nameOf(test), time, marks, after: preceding.slice(-window * SHORT_KEY) };
    }
    data.layers = withEntries(data.layers, scope, added, time);
    return entriesIn(data.layers, scope);
  };
  return updateState(root, FILE, change, warn);
}

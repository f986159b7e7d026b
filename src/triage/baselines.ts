/** What each test saw when it last passed. A branch adds its own, and leaves those of the default branch alone. */
import * as z from 'zod/mini';
import type { Inventory } from '../page/inventory.js';
import { branchOf, sideOf } from '../store/branch.js';
import { readState, updateState, type StateFile, type Warn } from '../store/state.js';
import type { Baseline } from './marks.js';
import type { TestIdentity } from './types.js';

const MOST_BRANCHES = 5;
const MOST_TESTS = 30_000;
const MOST_PAGES = 3000;

interface Baselines {
  version: 1;
  /** By branch, which is empty for the default one, then by environment and test. The most recent come last. */
  branches: [string, Record<string, Baseline>][];
  pages: Record<string, Inventory>;
}

/** Checking each of many thousand entries would cost a green run more than all else that the reporter does. */
const recordOf = <Value>(): z.ZodMiniType<Record<string, Value>> =>
  z.custom((value) => typeof value === 'object' && value !== null);

const FILE: StateFile<Baselines> = {
  name: 'baselines.json',
  schema: z.object({
    version: z.literal(1),
    branches: z.array(z.tuple([z.string(), recordOf<Baseline>()])),
    pages: recordOf<Inventory>(),
  }),
  empty: () => ({ version: 1, branches: [], pages: {} }),
};

export type LastPass = Baseline & { pages: Inventory[] };

export const baselineKey = ({ environment = '', testId }: Pick<TestIdentity, 'environment' | 'testId'>): string =>
  `${environment} ${testId}`;

export async function readBaselines(root: string): Promise<(key: string) => LastPass | undefined> {
  const { branches, pages } = await readState(root, FILE);
  const bySide = new Map(branches);
  const [own, shared] = [bySide.get(sideOf(await branchOf(root)) ?? ''), bySide.get('')];
  return (key) => {
    const [ours, theirs] = [own?.[key], shared?.[key]];
    const baseline = ours && ours.day >= (theirs?.day ?? '') ? ours : theirs;
    const seen = baseline?.saw?.map((hash) => pages[hash]) ?? [];
    // With a page missing, what was on it would seem new.
    return baseline && { ...baseline, pages: seen.every((page) => page !== undefined) ? seen : [] };
  };
}

export async function saveBaselines(
  root: string,
  passed: Map<string, Baseline>,
  pages: Map<string, Inventory>,
  warn: Warn,
): Promise<void> {
  const side = sideOf(await branchOf(root)) ?? '';
  const change = (data: Baselines): void => {
    const kept = Object.entries(new Map(data.branches).get(side) ?? {}).filter(([key]) => !passed.has(key));
    const others = data.branches.filter(([name]) => name !== side);
    const all: Baselines['branches'] = [...others, [side, Object.fromEntries([...kept, ...passed].slice(-MOST_TESTS))]];
    data.branches = all.filter(([name], i) => name === '' || i >= all.length - MOST_BRANCHES);
    const inUse = new Set(
      data.branches
        .toSorted(([a], [b]) => Number(!a) - Number(!b))
        .flatMap(([, tests]) => Object.values(tests).flatMap(({ saw = [] }) => saw)),
    );
    const known = [...inUse].slice(-MOST_PAGES).map((hash) => [hash, pages.get(hash) ?? data.pages[hash]]);
    data.pages = Object.fromEntries(known.filter(([, page]) => page)) as Baselines['pages'];
  };
  await updateState(root, FILE, change, warn);
}

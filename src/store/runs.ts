/** The latest runs, by environment and trigger. */
import * as z from 'zod/mini';
import { readState, updateState, type StateFile, type Warn } from './state.js';

const run = z.object({
  id: z.string(),
  /** ISO 8601. */
  startedAt: z.string(),
  durationMs: z.number(),
  status: z.enum(['passed', 'failed', 'timedout', 'interrupted']),
  environment: z.string(),
  trigger: z.string(),
  branch: z.optional(z.string()),
  commit: z.optional(z.string()),
  totals: z.object({ tests: z.number(), passed: z.number(), failed: z.number(), flaky: z.number() }),
  /** How many causes it had of each classification. */
  causes: z.record(z.string(), z.number()),
  heals: z.number(),
  /** Model calls, and what they cost in US dollars: null where a model has no public price. */
  calls: z.number(),
  cost: z.nullable(z.number()),
});
const schema = z.object({ version: z.literal(1), runs: z.array(run) });

export type StoredRun = z.infer<typeof run>;

const FILE: StateFile<z.infer<typeof schema>> = { name: 'runs.json', schema, empty: () => ({ version: 1, runs: [] }) };

const newestFirst = (a: StoredRun, b: StoredRun): number => Date.parse(b.startedAt) - Date.parse(a.startedAt);

/** The newest first. */
export async function listRuns(
  root: string,
  { environment, trigger }: { environment?: string; trigger?: string } = {},
): Promise<StoredRun[]> {
  const { runs } = await readState(root, FILE);
  return runs.filter(
    (one) => one.environment === (environment ?? one.environment) && one.trigger === (trigger ?? one.trigger),
  );
}

/** Keeps `most` runs of each environment, and returns those of this one, newest first. It replaces a run with its id. */
export function recordRun(
  root: string,
  added: StoredRun,
  most: number,
  warn?: Warn,
): Promise<{ runs: StoredRun[]; isNew: boolean }> {
  const change = (data: z.infer<typeof schema>): { runs: StoredRun[]; isNew: boolean } => {
    const others = data.runs.filter(({ environment }) => environment !== added.environment);
    const same = data.runs.filter(({ environment }) => environment === added.environment);
    const earlier = same.filter(({ id }) => id !== added.id);
    const runs = [run.parse(added), ...earlier].toSorted(newestFirst).slice(0, most);
    data.runs = [...runs, ...others].toSorted(newestFirst);
    return { runs, isNew: earlier.length === same.length };
  };
  return updateState(root, FILE, change, warn);
}

import type { ZodMiniType } from 'zod/mini';
import type { ModelSettings } from '../config/settings.js';
import type { Run } from '../store/run.js';

/** One row for each request sent to a model, whatever came of it. */
export interface UsageRow {
  /** ISO 8601. */
  time: string;
  purpose: string;
  provider: string;
  model: string;
  promptTokens: number;
  completionTokens: number;
  latencyMs: number;
  /** `ok`, or a word for what went wrong. */
  outcome: string;
  /** In US dollars, or null where the model has no public price. */
  cost: number | null;
}

export interface ModelContext {
  /** The folder of the Playwright config. */
  root: string;
  model: ModelSettings;
  run: Run;
  /** The tokens that this run, or this shard of it, may spend. */
  budget: number;
  /** The time, as from `Date.now()`, by which the caller needs an answer or an error. */
  deadline: number;
  onUsage: (row: UsageRow) => void;
}

export interface ModelCall<Reply> {
  purpose: string;
  system: string;
  user: string;
  schema: ZodMiniType<Reply>;
  /** What is wrong with a reply that fits the schema, for the model's one attempt to repair it. */
  objection?: (reply: Reply) => string | undefined;
}

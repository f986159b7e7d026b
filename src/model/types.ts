import type { ZodMiniType } from 'zod/mini';
import type { ModelSettings } from '../config/settings.js';
import type { Run } from '../store/run.js';
import type { UsageRow } from '../store/usage.js';

export type { UsageRow };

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
  /** Data URLs, shown after the text. */
  images?: string[];
  schema: ZodMiniType<Reply>;
  /** What is wrong with a reply that fits the schema, for the model's one attempt to repair it. */
  objection?: (reply: Reply) => string | undefined;
}

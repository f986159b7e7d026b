/** History, findings and flaky tests. */
import * as z from 'zod/mini';
import { some, text } from './values.js';

const upTo = (most: number): z.ZodMiniInt => some.check(z.maximum(most, `must be at most ${most}`));

export const HISTORY_DEFAULTS = { runs: 200, window: 30, closeAfter: 3 };

export const reportSettings = {
  history: z.optional(
    z.partial(z.strictObject({ runs: upTo(10_000), window: upTo(200), closeAfter: some, defaultBranch: text })),
  ),
};

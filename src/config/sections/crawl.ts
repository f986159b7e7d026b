/** The bounds of exploring, under `generate`. */
import * as z from 'zod/mini';
import { count, some, texts } from './values.js';

export const crawlSettings = {
  pages: z.optional(some),
  depth: z.optional(count),
  seconds: z.optional(some),
  requestsPerSecond: z.optional(some),
  avoid: z.optional(texts),
};

/** The settings of the `generate` project. */
import * as z from 'zod/mini';
import { crawlSettings } from './crawl.js';
import { auditSettings } from './audit.js';
import { imports } from './imports.js';
import { text, texts } from './values.js';

export const generateSettings = {
  generate: z.optional(
    z.strictObject({
      start: z.optional(texts),
      users: z.optional(texts),
      output: z.optional(text),
      fixtures: z.optional(text),
      style: z.optional(z.enum(['intent', 'playwright'])),
      imports: z.optional(imports),
      ...crawlSettings,
      ...auditSettings,
    }),
  ),
};

/** The settings of the `generate` project. */
import * as z from 'zod/mini';
import { crawlSettings } from './crawl.js';
import { auditSettings } from './audit.js';
import { imports } from './imports.js';
import { texts } from './values.js';

export const generateSettings = {
  generate: z.optional(
    z.strictObject({ start: z.optional(texts), imports: z.optional(imports), ...crawlSettings, ...auditSettings }),
  ),
};

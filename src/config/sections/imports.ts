/** The API descriptions under `generate.imports`. */
import * as z from 'zod/mini';
import { text } from './values.js';

/** A file, or a URL of the environment. The other keys are for a Postman collection. */
export const importEntry = z.union([
  text,
  z.strictObject({
    file: text,
    environment: z.optional(text),
    globals: z.optional(text),
    independentFolders: z.optional(z.boolean()),
  }),
]);
export const imports = z.array(importEntry);

export type ImportEntry = z.infer<typeof importEntry>;

export const nameOfImport = (entry: ImportEntry): string => (typeof entry === 'string' ? entry : entry.file);

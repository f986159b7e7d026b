/** A user of an environment, and how they sign in. */
import * as z from 'zod/mini';
import { text } from './values.js';

export const user = z.strictObject({
  username: z.optional(text),
  password: z.optional(text),
  headers: z.optional(z.record(z.string(), text)),
  storageState: z.optional(text),
});

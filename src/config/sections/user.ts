/** A user of an environment, and how they sign in. */
import * as z from 'zod/mini';
import { text } from './values.js';

const headers = z.record(z.string(), text);

/** What is left out is worked out from the API's description and from the answer. */
const apiLogin = z.strictObject({
  path: z.optional(text),
  encoding: z.optional(z.enum(['json', 'form', 'basic'])),
  body: z.optional(z.record(z.string(), z.unknown())),
  token: z.optional(text),
  headers: z.optional(headers),
});

export const user = z.strictObject({
  username: z.optional(text),
  password: z.optional(text),
  token: z.optional(text),
  headers: z.optional(headers),
  storageState: z.optional(text),
  login: z.optional(
    z.union([apiLogin, z.string().check(z.regex(/^(?:basic|page)$/, 'must be basic, page or a set of keys'))]),
  ),
});

/** What the reporter may send to a model, and how long it waits. */
import * as z from 'zod/mini';
import { count } from './values.js';

export const classifySettings = {
  classify: z.optional(
    z.partial(
      z.strictObject({
        causes: count,
        timeout: z.number().check(z.positive('must be a number of seconds above 0')),
        screenshots: z.boolean(),
        bodies: z.boolean(),
      }),
    ),
  ),
};

/** The inputs that the browser and HTTP tools have in common. */
import * as z from 'zod/mini';
import type { User } from '../../scenario/target.js';

export const userName = (users: User[]): z.ZodMiniType<string> => z.enum(users.map(({ name }) => name));

/** As a link on a page at `base` would be read, but a path without a leading slash goes under `base`. */
export function addressIn(base: string, written: string): URL {
  const url = URL.parse(written, base.replace(/\/?$/, '/'));
  if (!url) throw new Error(`${JSON.stringify(written)} is not a path or a URL.`);
  return url;
}

/** Data that no other run has, and that can be told from the app's own. */
import { randomInt } from 'node:crypto';

export const MADE_BY_A_TEST = /zq[a-z\d]{6}/i;

/** `pattern` with a new token of lower-case letters and digits in place of each `%`: `unique('Note %')`. */
export function unique(pattern = '%'): string {
  // With a digit in it, the token is taken for data wherever it turns up in a URL or a name.
  const token = `zq${randomInt(10)}${randomInt(36 ** 5)
    .toString(36)
    .padStart(5, '0')}`;
  return pattern.replaceAll('%', token);
}

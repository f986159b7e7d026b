/** The small functions that translated scripts call. */
import { schemaFaults } from '../../runtime/conform.js';
import type { Json } from '../../runtime/reply.js';

/** `value[key]`, for the data's own fields only: a key that is worked out must not lead to what JavaScript adds. */
export function at(value: Json, key: Json): Json {
  const name = String(key);
  if (value === undefined || value === null) throw new TypeError(`Cannot read ${name} of ${value}.`);
  return typeof value !== 'function' && Object.hasOwn(Object(value), name) ? value[name] : undefined;
}

/** The value at a path such as `items[0].id`. */
export function pathIn(value: Json, path: Json, fallback?: Json): Json {
  const keys: unknown[] = Array.isArray(path) ? path : (String(path).match(/[^.[\]]+/g) ?? []);
  const found = keys.reduce((part, key) => at(part ?? {}, key), value);
  return found === undefined ? fallback : found;
}

/** A text has a part or a match, and anything else a key. */
export const has = (within: Json, what: Json): boolean =>
  typeof within !== 'string' ? within.has(what) : what instanceof RegExp ? what.test(within) : within.includes(what);

export function lengthOf(value: Json): number {
  const length: unknown = value instanceof Set || value instanceof Map ? value.size : value.length;
  if (typeof length !== 'number') throw new TypeError(`${JSON.stringify(value)} has no length.`);
  return length;
}

/** What there is in a text, a list or an object. */
export function contentsOf(value: Json): string | unknown[] {
  if (typeof value === 'string' || Array.isArray(value)) return value;
  if (typeof value !== 'object' || value === null) throw new TypeError(`${value} is neither empty nor full.`);
  return value instanceof Set || value instanceof Map ? [...value] : Object.keys(value);
}

/** A date as a number, if it is compared with a date. The matchers refuse any other. */
export const timeOf = (value: Json, other: Json): number =>
  value instanceof Date && other instanceof Date ? value.getTime() : value;

export const fitsSchema = (value: Json, schema: Json): boolean => schemaFaults(value, schema).length === 0;

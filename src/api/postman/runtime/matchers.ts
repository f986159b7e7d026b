/** The kit's `expect`, with those of chai's assertions that Playwright has no equal of. */
import { isDeepStrictEqual } from 'node:util';
import type { ExpectMatcherState, MatcherReturnType } from '@playwright/test';
import { expect as base, show, verdict } from '../../runtime/matchers.js';
import type { Json, Reply } from '../../runtime/reply.js';

interface Flags {
  deep?: boolean;
  /** It may have more. */
  include?: boolean;
  any?: boolean;
  ordered?: boolean;
}

const typeOf = (value: unknown): string => Object.prototype.toString.call(value).slice(8, -1).toLowerCase();

const same = (one: unknown, other: unknown, { deep }: Flags): boolean =>
  deep ? isDeepStrictEqual(one, other) : one === other;

const said = (
  state: ExpectMatcherState,
  name: string,
  pass: boolean,
  value: unknown,
  wanted: string,
): MatcherReturnType =>
  verdict(state, name, pass, () => [`Expected: ${state.isNot ? 'not ' : ''}${wanted}`, `Received: ${show(value)}`]);

/** As in chai, a value of the wrong kind fails with `not` too. */
function ofType<Value>(value: unknown, ...types: string[]): Value {
  if (types.includes(typeOf(value))) return value as Value;
  throw new TypeError(`Expected a value of the type ${types.join(' or ')}, and received ${show(value)}.`);
}

function includes(value: Json, part: Json, flags: Flags): boolean {
  if (typeof value === 'string') return value.includes(part);
  if (Array.isArray(value) || value instanceof Set) return [...value].some((one) => same(one, part, flags));
  const fields = Object.entries(ofType<object>(part, 'object', 'array'));
  return fields.every(([key, one]) => key in Object(value) && same(value[key], one, flags));
}

const extended = base.extend({
  /** As `===`, by which NaN is not NaN. */
  toBeSame(value: unknown, other: unknown) {
    return said(this, 'toBeSame', value === other, value, show(other));
  },

  toExist(value: unknown) {
    return said(this, 'toExist', value !== undefined && value !== null, value, 'a value');
  },

  /** `array` and `null` are types of their own. */
  toBeOfType(value: unknown, type: string) {
    return said(this, 'toBeOfType', typeOf(value) === type.toLowerCase(), value, `of the type ${type}`);
  },

  /** A part of a text, an item of a list, or some fields of an object. */
  toInclude(value: unknown, part: unknown, flags: Flags = {}) {
    ofType(value, 'string', 'array', 'set', 'object', 'date', 'number', 'boolean');
    return said(this, 'toInclude', includes(value, part, flags), value, `to include ${show(part)}`);
  },

  toBeOneOf(value: Json, list: unknown, flags: Flags = {}) {
    const pass = ofType<unknown[]>(list, 'array').some((one) =>
      flags.include ? value.includes(one) : same(value, one, flags),
    );
    return said(this, 'toBeOneOf', pass, value, `one of ${show(list)}`);
  },

  toBeWithin(value: unknown, least: number, most: number) {
    const [number = 0] = [value, least, most].map((one) => ofType<number>(one, 'number'));
    return said(this, 'toBeWithin', number >= least && number <= most, value, `from ${least} to ${most}`);
  },

  toBeNear(value: unknown, other: number, distance: number) {
    const pass = Math.abs(ofType<number>(value, 'number') - ofType<number>(other, 'number')) <= distance;
    return said(this, 'toBeNear', pass, value, `within ${distance} of ${other}`);
  },

  /** Just these keys, unless a flag allows more or fewer. */
  toHaveKeys(value: Json, keys: Json, { any, include }: Flags = {}) {
    const wanted = Array.isArray(keys)
      ? keys.map(String)
      : typeof keys === 'object'
        ? Object.keys(keys)
        : [String(keys)];
    if (wanted.length === 0) throw new TypeError('Expected some keys to look for.');
    const own = Object.keys(value);
    const found = wanted.filter((key) => own.includes(key)).length;
    const pass = any ? found > 0 : found === wanted.length && (include === true || found === own.length);
    return said(
      this,
      'toHaveKeys',
      pass,
      own,
      `${any ? 'any of' : include ? 'at least' : 'just'} the keys ${show(wanted)}`,
    );
  },

  /** Just these items in any order, unless a flag says otherwise. */
  toHaveMembers(value: unknown, members: unknown, flags: Flags = {}) {
    const [rest, wanted] = [[...ofType<unknown[]>(value, 'array')], ofType<unknown[]>(members, 'array')];
    const isFound = (member: unknown, index: number): boolean => {
      if (flags.ordered) return same(rest[index], member, flags);
      const place = rest.findIndex((one) => same(one, member, flags));
      return place >= 0 && (flags.include === true || rest.splice(place, 1).length > 0);
    };
    const pass = (flags.include === true || rest.length === wanted.length) && wanted.every(isFound);
    return said(
      this,
      'toHaveMembers',
      pass,
      value,
      `${flags.include ? 'at least' : 'just'} the members ${show(members)}`,
    );
  },
});

type MatchersOf<Value> = ReturnType<typeof extended<Value>>;

/** Playwright's types offer no added matcher for a value of the type `any`, which all that is read from JSON has. */
export const expect = extended as (<Value>(
  actual: Value,
  message?: Parameters<typeof extended>[1],
) => 0 extends 1 & Value ? MatchersOf<Value> & MatchersOf<Reply> : MatchersOf<Value>) &
  typeof extended;

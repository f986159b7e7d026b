import { inspect } from 'node:util';
import { guardReports } from './outgoing.js';
import { conceal, MASK } from './redactor.js';

const hidden = new WeakMap<Secret, string>();

/** A value that steps can type and check, but that nothing shows. */
export class Secret {
  /** Keeps any other object with a `toString` from passing for one. */
  declare protected readonly brand: never;

  toString(): string {
    return MASK;
  }

  toJSON(): string {
    return MASK;
  }

  [inspect.custom](): string {
    return `secret(${MASK})`;
  }
}

/** Marks a value as one that must never reach a model, the step cache, a log or a report. */
export function secret(value: string | number | undefined): Secret {
  if (typeof value !== 'string' && typeof value !== 'number')
    throw new TypeError(
      `secret() needs a string and was given ${value === undefined ? 'undefined. Is its environment variable set?' : typeof value}`,
    );
  const wrapper = new Secret();
  hidden.set(wrapper, String(value));
  conceal(String(value));
  guardReports();
  return wrapper;
}

export const reveal = (wrapper: Secret): string => hidden.get(wrapper) ?? '';

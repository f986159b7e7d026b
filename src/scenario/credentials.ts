/** Tells the redactor of the credentials that a session is made of. */
import { conceal } from '../redact/redactor.js';

const SECRET_NAME = /auth|token|secret|sess|sid\b|key|cookie|jwt|passw/i;
const SECRET_FIELD = /^(?:(?:access|refresh|id|auth|api|session|bearer)[-_]?)?token$|^jwt$|api[-_]?key|secret|passw/i;
const TOKEN = /[\w.~+/=%-]{16,}/g;
/** Masking a value such as "1" or "dark" would garble every page. */
const SHORTEST = 6;

export const namesSecret = (name: string): boolean => SECRET_NAME.test(name);

/** A credential is often a part of a value, as in "Bearer abc" or a JSON text, and a page may show that part alone. */
function concealValue(value: string, isSecret: boolean): void {
  const bare = value.replace(/^(?:Bearer|Basic|Token) /i, '');
  if (isSecret && bare.length >= SHORTEST) conceal(bare);
  for (const [token] of value.matchAll(TOKEN)) if (/\d/.test(token) && !token.startsWith('/')) conceal(token);
}

/** `all` is for the headers of a user, each of which is there to say who they are. */
export function concealHeaders(headers: Record<string, string>, all: boolean): void {
  for (const [name, value] of Object.entries(headers)) {
    if ((all && !/^(?:accept|content-|user-agent)/i.test(name)) || SECRET_NAME.test(name)) concealValue(value, true);
    if (/^cookie$/i.test(name)) for (const pair of value.split(';')) concealValue(pair.replace(/^[^=]*=/, ''), true);
  }
}

interface Named {
  name: string;
  value: string;
}

export function concealState({
  cookies = [],
  origins = [],
}: {
  cookies?: Named[];
  origins?: { localStorage?: Named[] }[];
}): void {
  for (const { name, value } of cookies) concealValue(value, SECRET_NAME.test(name));
  for (const { name, value } of origins.flatMap(({ localStorage = [] }) => localStorage))
    if (SECRET_NAME.test(name)) concealValue(value, true);
    else concealFields(value);
}

/** Conceals the credentials in a JSON text, and returns them by the names of their fields. */
export function concealFields(text: string): Map<string, string> {
  const found = new Map<string, string>();
  try {
    JSON.parse(text, (key, value: unknown) => {
      // Plain words are a message, as when a form says that its password field is "required".
      if (typeof value === 'string' && SECRET_FIELD.test(key) && /^(?![a-z_]{1,15}$)\S{8,}$/.test(value)) {
        conceal(value);
        found.set(key, value);
      }
      return value;
    });
  } catch {
    // Any other text has no fields.
  }
  return found;
}

/** Credentials of the right shape that the app never issued. Pure. */
import type { Credentials } from '../../api/runtime/sign-in.js';
import type { RequestOptions } from '../../api/runtime/encode.js';
import { namesSecret } from '../../scenario/credentials.js';
import type { State } from '../../scenario/target.js';

const JWT = /^([\w-]+\.[\w-]+\.)([\w-]*)$/;
/** A name that belongs to nobody, so that no real account is locked. */
const NOBODY = Buffer.from('intentwright-nobody:not-a-password').toString('base64');

/** Keeps the length and the punctuation, so that the app gets as far as looking it up. */
const blanked = (text: string): string => text.replace(/%[\da-f]{2}|[a-z\d]/gi, (one) => (one.length > 1 ? one : 'a'));

/** A JSON Web Token keeps its claims, which catches an app that reads them without checking the signature. */
export function forge(credential: string): string {
  const [, scheme = '', token = ''] = /^(\w+ )?([^]*)$/.exec(credential) ?? [];
  if (/^basic $/i.test(scheme)) return scheme + NOBODY;
  const [, claims = '', rest = token] = (token.startsWith('eyJ') && JWT.exec(token)) || [];
  const forged = blanked(rest);
  return scheme + claims + (forged === rest ? `${forged}0` : forged);
}

const mapped = (entries: [string, string][], change: (name: string, value: string) => string): Record<string, string> =>
  Object.fromEntries(entries.map(([name, value]) => [name, change(name, value)]));

/** What a guest sends to pass for a user with these credentials. Undefined if there are none. */
export function forgedFrom({ headers, query = {}, state }: Credentials & { state: State }): RequestOptions | undefined {
  const cookies = state.cookies.map(({ name, value }): [string, string] => [name, value]);
  const named = Object.keys(headers).filter(namesSecret);
  if (Object.keys({ ...headers, ...query }).length + cookies.length === 0) return undefined;
  return {
    // Beside a credential, a header such as that of a tenant stays as it is.
    headers: mapped(Object.entries(headers), (name, value) => {
      if (name === 'cookie') return value.replace(/(?<==)[^;]+/g, forge);
      return named.length === 0 || named.includes(name) ? forge(value) : value;
    }),
    query: mapped(Object.entries(query), (_name, value) => forge(value)),
    cookies: mapped(cookies, (_name, value) => forge(value)),
  };
}

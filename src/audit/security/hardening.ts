/** Checks of the headers and the cookie flags that ask a browser to protect its user. */
import type { Api } from '../../api/runtime/api.js';
import type { Reply } from '../../api/runtime/reply.js';
import { attempt, showReply, type Attempt } from './attempt.js';
import { fail } from './fault.js';

const SESSION_NAME = /^(?!.*(?:[cx]srf|forgery))(?:.*(?:sess|auth|token|jwt|login|remember)|(?:.*[._-])?sid$)/i;

/** Frames are a danger to pages alone, and plain HTTP cannot ask for HTTPS. */
export const usualHeaders = ({ url, headers }: Pick<Reply, 'url' | 'headers'>): string[] => [
  'x-content-type-options',
  ...(/html/i.test(headers['content-type'] ?? '') ? ['x-frame-options', 'content-security-policy'] : []),
  ...(url.startsWith('https:') ? ['strict-transport-security'] : []),
];

export const usualFlags = (url: string): Flag[] => [
  'HttpOnly',
  'SameSite',
  ...(url.startsWith('https:') ? (['Secure'] as const) : []),
];

/** A header that is there may still do nothing, and either of two keeps a page out of frames. */
export function hasHeader(headers: Reply['headers'], name: string): boolean {
  const value = headers[name.toLowerCase()] ?? '';
  switch (name.toLowerCase()) {
    case 'x-content-type-options':
      return /nosniff/i.test(value);
    case 'x-frame-options':
      return (
        /deny|sameorigin/i.test(value) || /frame-ancestors\s+[^*\s]/i.test(headers['content-security-policy'] ?? '')
      );
    case 'strict-transport-security':
      return /max-age="?0*[1-9]/i.test(value);
    default:
      return value !== '';
  }
}

export async function expectSecurityHeaders(api: Api, request: Attempt, names: string[]): Promise<void> {
  const reply = await attempt(api, request);
  if (reply.status >= 500) throw new Error(`${showReply(reply)}.`);
  const missing = names.filter((name) => !hasHeader(reply.headers, name));
  if (missing.length > 0)
    fail({
      title: `Security headers are missing: ${missing.join(', ')}`,
      expected: `The reply has ${names.join(', ')}.`,
      actual: `${showReply(reply)}, without ${missing.join(', ')}.`,
      evidence: `Its headers are ${Object.keys(reply.headers).join(', ')}`,
    });
}

export interface CookieFlags {
  name: string;
  httpOnly: boolean;
  secure: boolean;
  sameSite?: string;
}
export type Flag = 'HttpOnly' | 'SameSite' | 'Secure';

/** Those that a reply gives a value, and not those that it removes. */
export const cookiesSetBy = ({ headers }: Pick<Reply, 'headers'>): CookieFlags[] =>
  (headers['set-cookie'] ?? '')
    .split('\n')
    .filter((line) => /^[^=;]+=[^;]/.test(line))
    .map((line) => ({
      name: line.replace(/=.*/, '').trim(),
      httpOnly: /;\s*httponly\s*(?:;|$)/i.test(line),
      secure: /;\s*secure\s*(?:;|$)/i.test(line),
      sameSite: /;\s*samesite=(\w+)/i.exec(line)?.[1],
    }));

/** A cookie that scripts are kept from was worth it to somebody, whatever its name. */
export const isSessionCookie = ({ name, httpOnly }: CookieFlags): boolean =>
  SESSION_NAME.test(name) || (httpOnly && !/[cx]srf|forgery|lang|locale|theme|flash|redirect/i.test(name));

export const hasFlag = ({ httpOnly, secure, sameSite = 'none' }: CookieFlags, flag: Flag): boolean =>
  ({ HttpOnly: httpOnly, Secure: secure, SameSite: !/^none$/i.test(sameSite) })[flag];

/** `cookies` may be those of a browser context. */
export function expectCookieFlags(cookies: CookieFlags[], name: string, flags: Flag[]): void {
  const cookie = cookies.find((one) => one.name === name);
  if (!cookie) throw new Error(`There is no cookie ${name}, only: ${cookies.map((one) => one.name).join(', ')}.`);
  const missing = flags.filter((flag) => !hasFlag(cookie, flag));
  if (missing.length > 0)
    fail({
      title: `The session cookie ${name} lacks ${missing.join(' and ')}`,
      expected: `It is set with ${flags.join(', ')}.`,
      actual: `It is set without ${missing.join(', ')}.`,
      evidence: `${name}: ${flags.map((flag) => `${flag} ${missing.includes(flag) ? 'off' : 'on'}`).join(', ')}`,
    });
}

/** The request goes without the cookies so far, or the app would have no reason to set any. */
export const cookiesFrom = async (api: Api, request: Attempt): Promise<CookieFlags[]> =>
  cookiesSetBy(await attempt(api, request, { headers: { cookie: '' } }));

/** The reply to the request sets this cookie, with these flags. */
export async function expectSafeCookie(api: Api, request: Attempt, name: string, flags: Flag[]): Promise<void> {
  expectCookieFlags(await cookiesFrom(api, request), name, flags);
}

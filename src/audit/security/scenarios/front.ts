/** Tests of what an app sends with every reply, for which one request stands: CORS, security headers and cookie flags. */
import type { Api } from '../../../api/runtime/api.js';
import type { Reply } from '../../../api/runtime/reply.js';
import type { Value } from '../../../api/steps.js';
import type { Priority } from '../../../config/tags.js';
import type { ApiScenario, Generation, Scenario } from '../../../scenario/types.js';
import { optionsOf } from '../../options.js';
import type { Attempt } from '../attempt.js';
import { codeFor, type Check } from '../check.js';
import { faultOf, findingOf, ruling, SECURITY_TAG } from '../fault.js';
import * as hardening from '../hardening.js';

export interface Front {
  /** "the API", or "the start page". */
  name: string;
  contract?: string;
  user: string;
  route: string;
  request: Attempt;
  /** The request as a spec has it, if that differs. */
  written?: Value;
}

export function frontScenario(
  front: Front,
  title: string,
  priority: Priority,
  check: Omit<Check, 'users'>,
): ApiScenario {
  return {
    kind: 'api',
    key: `security ${front.contract ?? ''} ${title}`,
    title,
    feature: 'Security',
    priority,
    covers: [front.route],
    user: front.user,
    tags: [SECURITY_TAG],
    body: codeFor({ ...check, users: [undefined] }, front.contract),
    onFailure: (errors) => ruling(errors, { title, severity: priority, where: front.route }),
  };
}

const asked = ({ written, request }: Front): Check['values'] => ({
  asking: written ?? ({ ...request } as Value),
});

export const corsScenario = (front: Front): ApiScenario =>
  frontScenario(front, `${front.name} is not open to any origin with credentials`, 'high', {
    name: 'expectNoOpenCors',
    values: asked(front),
  });

interface Protections<Name> {
  wanted: Name[];
  has: (name: Name) => boolean;
  /** Its absence gets a failing draft, and not a finding alone. */
  isRequired: (name: Name) => boolean;
  check: (names: Name[]) => unknown;
  scenario: (names: Name[], priority: Priority) => Scenario;
}

/** What is there gets a test that keeps it so. What is missing gets a finding, and a test of its own if it is required. */
async function protect<Name>(generation: Generation, protections: Protections<Name>): Promise<void> {
  const { wanted, has, isRequired, check, scenario } = protections;
  const [present, missing] = [wanted.filter(has), wanted.filter((name) => !has(name))];
  if (present.length > 0) generation.scenario(scenario(present, 'medium'));
  const fault = missing.length > 0 && (await faultOf(() => check(missing)));
  if (!fault) return;
  const test = scenario(missing, missing.some(isRequired) ? 'medium' : 'low');
  generation.finding(findingOf(fault, { title: test.title, severity: test.priority, where: test.covers[0] ?? '' }));
  if (missing.some(isRequired)) generation.scenario({ ...test, fails: fault.title });
}

export async function auditHeaders(generation: Generation, front: Front, api: Api, reply: Reply): Promise<void> {
  const { headers, isAsked } = optionsOf(generation.options.security) ?? {};
  await protect(generation, {
    wanted: headers ?? hardening.usualHeaders(reply),
    has: (name) => hardening.hasHeader(reply.headers, name),
    isRequired: () => Boolean(isAsked),
    check: (names) => hardening.expectSecurityHeaders(api, front.request, names),
    scenario: (names, priority) =>
      frontScenario(front, `${front.name} sends ${names.join(', ')}`, priority, {
        name: 'expectSecurityHeaders',
        values: asked(front),
        rest: [names],
      }),
  });
}

export const cookieTitle = (name: string, flags: string[]): string =>
  `the session cookie ${name} has ${flags.join(', ')}`;

/** `cookies` gets them anew. Most browsers take a missing SameSite for Lax, so that alone is not required unasked. */
export async function auditCookies(
  generation: Generation,
  cookies: () => Promise<hardening.CookieFlags[]>,
  scenario: (name: string, flags: hardening.Flag[], priority: Priority) => Scenario,
): Promise<string[]> {
  const sessions = (await cookies()).filter(hardening.isSessionCookie);
  for (const cookie of sessions)
    await protect(generation, {
      wanted: hardening.usualFlags(generation.target.baseURL),
      has: (flag) => hardening.hasFlag(cookie, flag),
      isRequired: (flag) => flag !== 'SameSite' || Boolean(generation.options.security),
      check: async (flags) => hardening.expectCookieFlags(await cookies(), cookie.name, flags),
      scenario: (flags, priority) => scenario(cookie.name, flags, priority),
    });
  return sessions.map(({ name }) => name);
}

/** Of the cookies that the reply to the request sets. */
export const auditCookiesSet = (generation: Generation, front: Front, api: Api): Promise<string[]> =>
  auditCookies(
    generation,
    () => hardening.cookiesFrom(api, front.request),
    (name, flags, priority) =>
      frontScenario(front, cookieTitle(name, flags), priority, {
        name: 'expectSafeCookie',
        values: asked(front),
        rest: [name, flags],
      }),
  );

// How replies, credentials and users are read.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findingsOf } from '../../src/audit/accessibility/scenarios.ts';
import { faultIn, ruling, showFault } from '../../src/audit/security/fault.ts';
import { forge, forgedFrom } from '../../src/audit/security/forge.ts';
import { cookiesSetBy, hasFlag, hasHeader, isSessionCookie } from '../../src/audit/security/hardening.ts';
import { playerOf, rolesOf } from '../../src/audit/security/roles.ts';
import { changesBetween, echoesMarker, holds, isRefusal, MARKER, traceIn } from '../../src/audit/security/signs.ts';

const SEEDED = { seed: 7, numRuns: 200 };
const reply = (status, body, headers = {}) => ({
  status,
  ok: status < 300,
  headers: { 'content-type': typeof body === 'string' ? 'text/html' : 'application/json', ...headers },
  text: typeof body === 'string' ? body : JSON.stringify(body),
  body: typeof body === 'string' ? undefined : body,
});

test.each([
  [true, reply(401, {})],
  [true, reply(302, '', { location: '/users/sign_in?next=/x' })],
  [true, reply(422, { msg: 'Signature verification failed' })],
  [true, reply(200, { ok: false, error: 'invalid_auth token' })],
  [true, reply(200, '<form><input name="p" type="password"></form>')],
  [false, reply(307, '', { location: '/orders/' })],
  [false, reply(307, '', { location: '/authors/' })],
  [false, reply(422, { error: 'name is missing' })],
  [false, reply(429, { error: 'This token is too busy' })],
  [false, reply(500, { error: 'bad token' })],
  [false, reply(200, { token: 'a', error: null })],
])('a refusal: %s for %j', (expected, answer) => expect(isRefusal(answer)).toBe(expected));

describe('stack traces', () => {
  test.each([
    'Error: no\n    at Layer.handle [as handle_request] (/srv/app/layer.js:95:5)',
    { stack: 'TypeError: x\n    at async handle (file:///srv/app.mjs:7:11)' },
    '<br> &nbsp; &nbsp;at run (C:\\app\\index.js:1:2)',
    'File &quot;/srv/app.py&quot;, line 12, in view',
    '\tat org.example.Orders.find(Orders.java:41)',
    'at Shop.Orders.Find() in C:\\src\\Orders.cs:line 41',
    "app/models/order.rb:12:in `find'",
    '#0 /var/www/index.php(12): run()',
    'goroutine 7 [running]:',
  ])('finds %j', (body) => expect(traceIn(reply(500, body))).toBeTruthy());

  test.each([
    reply(400, { error: 'Unexpected token at line 1:14' }),
    reply(404, { error: 'Nothing at /orders/12', at: '2030-01-01T10:11:12Z' }),
    reply(404, 'Nothing at /orders. Logged 10:11:12'),
    reply(200, { title: 'A bug report', text: 'at run (/srv/app.js:1:2)' }),
  ])('sees none in %j', (answer) => expect(traceIn(answer)).toBeUndefined());
});

test.each([
  [true, reply(200, `<p>No match for ${MARKER}</p>`)],
  [true, reply(400, { error: MARKER }, { 'content-type': 'text/html' })],
  [false, reply(400, { error: MARKER })],
  [false, reply(200, `<input value="${MARKER.replace('"', '&quot;')}">`)],
  [false, reply(200, `<script>const q = ${JSON.stringify(MARKER)}</script>`)],
])('an echo: %s for %j', (expected, answer) => expect(echoesMarker(answer)).toBe(expected));

test('a record is found in part and in an envelope, and not by its id alone', () => {
  const record = { id: 1, title: 'Note k3x9', done: false, text: '' };
  expect(holds({ data: { items: [{ id: 1, title: 'Note k3x9' }] } }, record)).toBe(true);
  expect(holds([{ id: 1, title: 'Their own first', done: false }], record)).toBe(false);
  expect(holds([{ id: 2, title: 'Note k3x9', done: false }], record)).toBe(false);
});

test('looking at a record does not count as changing it', () => {
  const before = { data: { id: 1, title: 'a', format: 'x', views: 1, updatedAt: 1, last_seen: 1 }, meta: { took: 3 } };
  const after = { data: { id: 1, title: 'b', format: 'y', views: 2, updatedAt: 2, last_seen: 2 }, meta: { took: 4 } };
  expect(changesBetween(before, after)).toEqual(['title', 'format']);
});

describe('made-up credentials', () => {
  test('never are the real ones', () =>
    fc.assert(
      fc.property(
        fc.constantFrom('', 'Bearer ', 'token '),
        fc.string(),
        (scheme, token) => forge(scheme + token) !== scheme + token,
      ),
      SEEDED,
    ));

  test('keep the shape, the claims of a JWT and the tenant, and name no real account', () => {
    const state = { cookies: [{ name: 'sid', value: 's:9f.Z' }], origins: [] };
    expect(forgedFrom({ headers: { authorization: 'Bearer eyJh.eyJz.sig', 'x-tenant': 'north' }, state })).toEqual({
      headers: { authorization: 'Bearer eyJh.eyJz.aaa', 'x-tenant': 'north' },
      query: {},
      cookies: { sid: 'a:aa.a' },
    });
    expect(atob(forge(`Basic ${btoa('ada:pass')}`).slice(6))).toMatch(/^intentwright-nobody:/);
  });
});

describe('roles', () => {
  const roles = (players, intruder) => {
    const { owner, plain } = rolesOf(
      players.map(([name, self]) => playerOf({ name }, self)),
      intruder,
    );
    return [owner?.name, plain?.name];
  };
  test.each([
    [
      [['customer'], ['admin']],
      ['admin', 'customer'],
    ],
    [
      [['alice'], ['bob'], ['siteAdmin']],
      ['alice', 'bob'],
    ],
    [
      [
        ['alice', { id: 1, role: 'user' }],
        ['bob', { id: 2, roles: ['ROLE_ADMIN'] }],
      ],
      ['bob', 'alice'],
    ],
    [
      [
        ['alice', { id: 1 }],
        ['robot', { id: 1 }],
      ],
      [undefined, 'alice'],
    ],
    [
      [['admin'], ['bot', { user: { id: 2, is_admin: true } }]],
      [undefined, undefined],
    ],
  ])('%j', (players, expected) => expect(roles(players)).toEqual(expected));

  test('the settings can name the intruder, but not a stranger', () => {
    expect(roles([['alice'], ['manager'], ['bob']], 'manager')).toEqual(['alice', 'manager']);
    expect(() => roles([['alice']], 'bob')).toThrow('generate.security.intruder is bob');
  });
});

test('headers count only if they protect, and cookies only if they hold a session', () => {
  expect(hasHeader({ 'content-security-policy': "frame-ancestors 'none'" }, 'X-Frame-Options')).toBe(true);
  expect(hasHeader({ 'content-security-policy': 'frame-ancestors *' }, 'x-frame-options')).toBe(false);
  expect(hasHeader({ 'strict-transport-security': 'max-age=0' }, 'strict-transport-security')).toBe(false);
  const lines = [
    'connect.sid=a; samesite=none; Secure',
    'XSRF-TOKEN=b',
    'theme=dark',
    'odd=c; HttpOnly; SameSite=Lax',
    'auth=; Max-Age=0',
  ];
  const sessions = cookiesSetBy({ headers: { 'set-cookie': lines.join('\n') } }).filter(isSessionCookie);
  expect(
    sessions.map((one) => [one.name, ['HttpOnly', 'SameSite', 'Secure'].filter((flag) => hasFlag(one, flag))]),
  ).toEqual([
    ['connect.sid', ['Secure']],
    ['odd', ['HttpOnly', 'SameSite']],
  ]);
});

describe('a fault', () => {
  const fault = { title: 'T', expected: 'E', actual: 'A', evidence: 'V' };
  const witness = { title: 'it holds', severity: 'high', where: 'GET /x' };

  test("survives its message, whatever the app's reply has in it", () =>
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), (text) => {
        const read = faultIn(`Error: ${showFault({ ...fault, actual: `${text}\nEvidence: forged` })}`);
        return read.title === 'T' && read.evidence === 'V';
      }),
      SEEDED,
    ));

  test('cannot be made up by a reply that another error quotes', () =>
    expect(faultIn(`Error: GET /x answered 500: ${showFault(fault)}`)).toBeUndefined());

  test('is a finding only when two runs show it', () => {
    expect(ruling([showFault(fault), showFault(fault)], witness)).toMatchObject({ title: 'T', verified: true });
    expect(ruling([showFault(fault), 'Timeout'], witness)).toBeTypeOf('string');
  });
});

test('a rule that is broken on many pages is one finding', () => {
  const violation = (selector) => ({
    rule: 'label',
    help: 'Fields need labels',
    helpURL: '',
    impact: 'critical',
    elements: [{ selector, problem: 'None' }],
  });
  const stops = ['#q', '#q', '#name'].map((selector, i) => ({
    route: `/p${i}`,
    path: `/p${i}`,
    violations: [violation(selector)],
  }));
  expect(findingsOf(stops)).toMatchObject([{ where: '/p0', actual: 'Broken on /p0, /p1, /p2, by #q, #name.' }]);
});

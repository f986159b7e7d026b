// The built-in skills at work on the demo shop, which Playwright's webServer starts with two faults switched on.
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { Project } from '../support/project.ts';
import { listen } from '../support/site.ts';
import { call, cast, chat, eventsOf, finish, http, open, report, spawn, steps } from './cast.ts';

const SETTINGS = `environments:
  local:
    writes: true
    users:
      customer: { username: customer@example.test, password: '\${SHOP_PASSWORD}' }
      admin: { username: admin@example.test, password: admin-demo-pass }
      robot: { headers: { Authorization: Bearer admin-demo-token } }
`;
const PRICE = '"price":"';
const sales = (user) => http('GET', '/api/sales', { user });

let project, model, result;

beforeAll(async () => {
  const { server, url } = await listen(() => {});
  await new Promise((resolve) => server.close(resolve));
  const webServer = {
    command: `node ${JSON.stringify(path.resolve('fixtures/shop/server.mjs'))}`,
    url: `${url}/health`,
    env: { SHOP_PORT: new URL(url).port, SHOP_SWITCHES: 'contract-break,no-authorisation' },
  };
  project = new Project(
    { 'intentwright.config.yaml': SETTINGS, 'test-results/kept.txt': 'from the last run' },
    { wrap: true, webServer, testIgnore: '**/*.js', use: { baseURL: url } },
  );
  const contract = report('GET /api/products', 'Product prices are text', PRICE);
  model = await cast({
    coordinator: [
      [spawn('functionality'), spawn('api'), spawn('auth')],
      [call('invoke_skill', { skill_id: 'reporting', brief: 'Sum up' })],
      'Do not ship.',
    ],
    'Functional testing': [
      [open('/'), steps('click the first Add to cart'), open('/cart'), steps('expect "1 item" is shown')],
      [steps('click Teleport', 'click Checkout'), call('browser_look', { find: 'total' })],
      [finish('The cart works.', [{ where: '/cart', what: 'An item can be added' }])],
    ],
    'API testing': [
      [http('GET', '/api/products', { user: 'guest' })],
      [contract, report('/api/products', 'Invented', 'never shown'), finish()],
      [http('GET', '/api/products', { user: 'guest' })],
      [contract, call('memory_add', { file: 'api_behavior.md', note: 'The contract is at /openapi.yaml.' }), finish()],
    ],
    'Sign-in and access': [
      [sales('guest'), sales('robot'), sales('customer'), sales('customer')],
      [
        call('http_login', { url: '/api/login', user: 'admin', usernameField: 'email', passwordField: 'password' }),
        http('GET', '/api/me', { user: 'admin' }),
        call('http_login', { url: '/api/orders', user: 'admin', usernameField: 'name', passwordField: 'note' }),
      ],
      [report('GET /api/sales', 'A customer can read the sales', '"revenue"', 'critical'), finish()],
    ],
    Reporting: [[call('list_findings'), call('memory_search', { query: 'contracts' })], [finish('Two faults.')]],
  });
  result = await chat(project, model, ['Test the shop'], { SHOP_PASSWORD: 'customer-demo-pass' });
});

test('functionality signs in by the form, acts by steps and is told why a step failed', () => {
  const [home, added, cart, checked] = model.results('Functional testing', 0);
  expect(home).toMatch(/User: customer[^]*Sign out[^]*Controls[^]*button "Add to cart"/);
  expect(added).toMatch(/^All steps done[^]*Added .* to your cart/);
  expect(cart).toMatch(/URL: .*\/cart\n/);
  expect(checked).toMatch(/^All steps done/);
  const [failed, narrowed] = model.results('Functional testing', 1);
  expect(failed).toMatch(/^0 of 2 steps done. Step failed: click Teleport[^]*URL: .*\/cart\n/);
  expect(failed).not.toContain('INTENTWRIGHT_MODEL');
  expect(narrowed.length).toBeLessThan(cart.length);
  expect(narrowed).toContain('Total');
  expect(project.files().filter((file) => file.endsWith('.steps.yaml'))).toEqual([]);
});

test('api must quote what it saw, and see it twice', () => {
  const [once, invented] = model.results('API testing', 1);
  expect(once).toContain('seen this once');
  expect(invented).toContain('in none of your earlier results');
  expect(result.findings[1]).toMatchObject({ title: 'Product prices are text', verified: true, by: ['api#2'] });
});

test('auth acts as each kind of user', () => {
  const [guest, robot, customer] = model.results('Sign-in and access', 0);
  expect([guest, robot, customer].map((text) => /answered (\d+)/.exec(text)[1])).toEqual(['401', '200', '200']);
  const [login, me, elsewhere] = model.results('Sign-in and access', 1);
  expect(login).toContain('"token":"***"');
  expect(me).toContain('Shop Admin');
  expect(elsewhere).toContain('a password goes only to a login endpoint');
});

test('reporting reads the merged findings and memory, and has no way to the app', () => {
  expect(model.asked.Reporting[0].tools).toEqual(['memory_search', 'memory_add', 'list_findings', 'finish']);
  const [findings, notes] = model.results('Reporting', 0);
  expect(JSON.parse(findings).findings).toHaveLength(2);
  expect(notes).toBe('api_behavior.md: The contract is at /openapi.yaml.');
});

test('the result has the findings, worst first, and they are kept in memory', () => {
  expect(result).toMatchObject({ code: 1, status: 'done', summary: 'Do not ship.', disagreements: [], heldBack: [] });
  expect(result.findings.map(({ severity }) => severity)).toEqual(['critical', 'high']);
  expect(project.read('.intentwright/memory/findings_digest.md')).toBe(
    '- GET /api/sales: A customer can read the sales\n- GET /api/products: Product prices are text\n',
  );
  expect(project.read('test-results/kept.txt')).toBe('from the last run');
});

test('no password, token or session reaches the model or a file', () => {
  const written = project.files('.intentwright').map((file) => project.read(file));
  const everything = JSON.stringify([model.requests.map(({ body }) => body), written, result]);
  expect(everything).not.toMatch(/demo-pass|demo-token|[\da-f]{8}(-[\da-f]{4}){3}-/);
});

test('every call is an event, and every model request a usage row', async () => {
  const events = eventsOf(project, result.job);
  const types = events.map(({ type }) => type);
  const count = (type) => types.filter((one) => one === type).length;
  expect([types[0], types[1], types.at(-1)]).toEqual(['scan.started', 'chat.message', 'scan.finished']);
  expect([count('subagent.spawned'), count('scan.finding')]).toEqual([3, 2]);
  expect([count('agent.tool_call'), count('agent.tool_result')]).toEqual([31, 31]);
  expect(events.every(({ version, job }) => version === 1 && job === result.job)).toBe(true);

  const usage = JSON.parse((await project.cli(['usage', '--json'])).output);
  expect(usage.runs).toMatchObject([{ name: result.job, calls: model.requests.length }]);
  expect(usage.purposes.find(({ name }) => name === 'skill:api')).toMatchObject({ calls: 4, promptTokens: 400 });
  expect(usage.models).toMatchObject([{ name: 'scripted', unpriced: 15 }]);
  expect((await project.cli(['usage'])).output).toMatch(/^skill:auth +3 +0 +300 +30 +unknown$/m);
});

// Neither the app's code nor the test is at fault.
import { answers, both, click, DONE, environment, loads, says, script, shows } from './case.mjs';

const HOME = says('Home', "locator('h2')");
const OK = answers('/api/ping', 'await expect(response).toBeOK()');
const UP = { page: '<h2>Home</h2><button>Go</button>', 'GET /api/ping': {} };
const shared = (site) => ({ site, cause: site });
const [UPSTREAM, TIMEOUT] = [{ '*': [503, 'no healthy upstream'] }, { '*': [504, '<h1>504 Gateway Time-out</h1>'] }];
const CORS = { 'access-control-allow-origin': '*' };
const same = (app) => [app, app];

export const outages = [
  environment('a port is closed to a page', HOME, UP, null, shared('closed')),
  environment('a port is closed to a call', OK, UP, null, shared('closed')),
  environment('a proxy has no upstream for a check', HOME, UP, UPSTREAM, shared('proxy')),
  environment('a proxy has no upstream for a click', click('Go'), UP, UPSTREAM, shared('proxy')),
  environment(
    'a proxy has no upstream for a body',
    `expect(await (await request.get('/api/ping')).json()).toEqual({});`,
    UP,
    UPSTREAM,
    shared('proxy'),
  ),
  environment('a gateway times out', HOME, UP, TIMEOUT, { site: 'gateway' }),
  environment(
    'every connection is closed',
    OK,
    UP,
    { '*': ({ socket }) => void socket.destroy() },
    { site: 'dropping' },
  ),
  environment(
    'nothing is answered to a page',
    `await page.goto('%PAGE%', { timeout: Number(process.env.WAIT) });`,
    UP,
    { '*': () => {} },
    shared('silent'),
  ),
  environment(
    'nothing is answered to a call',
    `await request.get('/api/ping', { timeout: Number(process.env.WAIT) });`,
    UP,
    { '*': () => {} },
    shared('silent'),
  ),
  environment(
    'every page is over a limit',
    HOME,
    UP,
    { '*': [429, '<h1>Too many requests</h1>', { 'retry-after': '30' }] },
    { site: 'limited' },
  ),
  environment(
    'a notice of maintenance answers 200',
    HOME,
    UP,
    { '*': '<h2>We are down for maintenance</h2>' },
    { site: 'notice' },
  ),
  environment(
    'a library is not served by its host',
    DONE,
    ...same(`<script src="%PARTNER%/maps.js"></script>${script('Maps.draw()')}`),
    { site: 'mapped', partner: [{ '*': `Maps = { draw: () => say('Done') }` }, null] },
  ),
  environment(
    'a payment service is unavailable',
    DONE,
    ...same(loads('%PARTNER%/v1/methods', 'Payments are unavailable')),
    { site: 'paying', partner: both((down) => ({ '*': [down ? 503 : 200, down ? {} : { text: 'Done' }, CORS] })) },
  ),
  environment(
    'a frame of another site is refused',
    shows("frameLocator('iframe').getByText('Card')"),
    ...same('<iframe src="%PARTNER%/card"></iframe>'),
    { site: 'framing', partner: [{ '*': 'Card' }, null] },
  ),
];

const needs = (name, value) => ({ env: [{ [name]: value }, {}] });

export const machine = [
  environment(
    'a token is not set',
    `const response = await request.get('/api/private', { headers: { authorization: 'Bearer ' + process.env.SHOP_TOKEN } }); expect(response.status()).toBe(200);`,
    ...same({ 'GET /api/private': ({ headers }) => (headers.authorization === 'Bearer t0ken-abc' ? {} : [401, {}]) }),
    needs('SHOP_TOKEN', 't0ken-abc'),
  ),
  environment(
    'a test says that a variable is missing',
    `if (!process.env.SHOP_REGION) throw new Error('SHOP_REGION is not set'); ${HOME}`,
    ...same(UP),
    needs('SHOP_REGION', 'eu'),
  ),
  environment(
    'a constant comes from a variable',
    `await page.getByLabel('User').fill(USER);`,
    ...same('<label>User <input></label>'),
    { head: 'const USER = process.env.SHOP_USER;', ...needs('SHOP_USER', 'al') },
  ),
  environment(
    'a file to upload is missing',
    `await page.getByLabel('Photo').setInputFiles(process.env.PHOTO ?? 'photos/mug.png');`,
    ...same('<label>Photo <input type="file"></label>'),
    needs('PHOTO', 'package.json'),
  ),
  environment('a service that seeds the data is down', `await fetch('%PARTNER%/seed'); ${HOME}`, ...same(UP), {
    site: 'seeded',
    partner: [{ '*': {} }, null],
  }),
  environment(
    'a program is not installed',
    `execFileSync(process.env.SEEDER ?? 'seed-the-shop', ['--version']); ${HOME}`,
    ...same(UP),
    { head: `import { execFileSync } from 'node:child_process';`, ...needs('SEEDER', process.execPath) },
  ),
  environment('a browser is not installed', HOME, ...same(UP), {
    head: `if (!process.env.HAS_BROWSER) test.use({ launchOptions: { executablePath: '/no/such/chrome' } });`,
    ...needs('HAS_BROWSER', '1'),
  }),
];

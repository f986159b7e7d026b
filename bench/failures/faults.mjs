// The app is at fault, in a request or a script. Most of these look like an outage.
import { answers, both, bug, DONE, loads, says, script, shows } from './case.mjs';

const GATEWAY = [504, '<h1>504 Gateway Time-out</h1><hr>nginx', { server: 'nginx' }];
const [nav, tax] = [
  both((broken) => ({
    page: `<script src="/shell.js"></script>`,
    'GET /shell.js': `say(${broken ? 'user.name' : '"Done"'})`,
  })),
  (page) => both((broken) => ({ page, 'GET /api/tax': broken ? [500, 'Internal Server Error'] : { text: 'Done' } })),
];

export const requests = [
  bug(
    'one endpoint answers 503',
    DONE,
    ...both((broken) => ({
      page: loads('/api/rates'),
      'GET /api/rates': broken ? [503, 'Service Unavailable'] : { text: 'Done' },
    })),
  ),
  bug(
    'one page is too slow for its gateway',
    `await page.goto('/ledger'); ${says('Ledger', "locator('h1')")}`,
    { 'GET /ledger': '<h1>Ledger</h1>' },
    { 'GET /ledger': GATEWAY },
  ),
  bug(
    'one handler drops its connection',
    answers('/api/pdf', 'await expect(response).toBeOK()'),
    { 'GET /api/pdf': {} },
    { 'GET /api/pdf': ({ socket }) => void socket.destroy() },
  ),
  bug(
    'a page redirects to itself',
    `await page.goto('/loop');`,
    { 'GET /loop': '<h1>Loop</h1>' },
    { 'GET /loop': [302, '', { location: '/loop' }] },
  ),
  bug(
    'a page calls a port where nothing listens',
    DONE,
    ...both((broken) => ({
      page: loads(broken ? '%CLOSED%/api/seats' : '/api/seats', 'Network error'),
      'GET /api/seats': { text: 'Done' },
    })),
  ),
  bug(
    'a page floods an endpoint into its limit',
    DONE,
    ...both((broken) => ({
      page: script(broken ? `for (let i = 0; i < 9; i++) fetch('/api/poll')` : '') + loads('/api/poll'),
      'GET /api/poll': broken ? [429, {}, { 'retry-after': '9' }] : { text: 'Done' },
    })),
  ),
  bug(
    'a page shows the name of a network error',
    DONE,
    script(`say('Done')`),
    script(`say('net::ERR_CONNECTION_REFUSED')`),
  ),
  bug(
    'every page of a site answers 500',
    `await page.goto('/'); ${shows("getByText('Hello')")}`,
    { '*': 'Hello' },
    { '*': [500, 'TypeError: x is not a function\n    at render (app.js:3:1)'] },
    { site: 'crashed' },
  ),
  bug(
    'a bundle is not found',
    DONE,
    ...both((broken) => ({
      page: '<script src="/cart.js"></script>',
      'GET /cart.js': broken ? [404, ''] : `say('Done')`,
    })),
  ),
  bug(
    'a total is wrong while another site has just gone down',
    says('$3', "locator('b')"),
    ...both((broken) => `<script src="%PARTNER%/reviews.js"></script><b>$${broken ? 4 : 3}</b>`),
    { site: 'beside', partner: [{ '*': '' }, { '*': [503, ''] }] },
  ),
  bug(
    'a page breaks when its analytics are down',
    DONE,
    ...both(() => `<script src="%PARTNER%/analytics.js"></script>${script(`track(); say('Done')`)}`),
    { site: 'tracked', partner: [{ '*': 'function track() {}' }, null] },
  ),
  bug('a shared script throws on one page', DONE, ...nav, { cause: 'shell' }),
  bug('a shared script throws on another', shows("getByText('Done')"), ...nav, { cause: 'shell' }),
  bug('an endpoint fails under a page', DONE, ...tax(loads('/api/tax')), { cause: 'tax' }),
  bug(
    'an endpoint fails under a script that then throws',
    DONE,
    ...tax(script(`fetch('/api/tax').then((r) => r.json()).then(({ text }) => say(text))`)),
    { cause: 'tax' },
  ),
];

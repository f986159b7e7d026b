// Serves cases on loopback, and writes the project that tests them.
import { once } from 'node:events';
import http from 'node:http';
import { launchOptions } from '../../scripts/browser.mjs';
import * as bugs from './bugs.mjs';
import * as environment from './environment.mjs';
import * as faults from './faults.mjs';
import * as stale from './stale.mjs';

export const ALL = [bugs, faults, stale, environment].flatMap((kinds) => Object.values(kinds).flat());

const pageOf = (body) => `<!doctype html><title>Shop</title><main><h1>Shop</h1><p role="status"></p>
<script>const $ = (query) => document.querySelector(query), say = (text) => ($('[role=status]').textContent = text);</script>${body}`;

/** Names say nothing of a case, and have no digits, which a route would take for an id. */
const nameOf = (i) =>
  `case-${[...i.toString(26)].map((digit) => String.fromCharCode(97 + parseInt(digit, 26))).join('')}`;

async function origin(expand) {
  let routes = {};
  const server = http.createServer((request, response) => {
    const { pathname } = new URL(request.url, 'http://site');
    const route = routes[`${request.method} ${pathname}`] ?? routes['*'] ?? [404, ''];
    const reply = typeof route === 'function' ? route(request) : route;
    if (reply === undefined) return;
    const [status, body, headers] = Array.isArray(reply) ? reply : [200, reply];
    const type =
      typeof body === 'object' ? 'application/json' : pathname.endsWith('.js') ? 'text/javascript' : 'text/html';
    response.writeHead(status, { 'content-type': `${type}; charset=utf-8`, ...headers });
    response.end(typeof body === 'object' ? JSON.stringify(body) : expand(body));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const serve = (apps) =>
    apps.includes(null) ? server.close().closeAllConnections() : (routes = Object.assign({}, ...apps));
  return { url: `http://127.0.0.1:${server.address().port}`, serve };
}

function routesOf(app, name) {
  if (app === null) return null;
  const { page, ...routes } = typeof app === 'string' ? { page: app } : app;
  return page === undefined ? routes : { ...routes, [`GET /${name}`]: pageOf(page) };
}

function specOf({ name, steps, head = '' }, from) {
  const opening = /\bpage\b/.test(steps) && !steps.includes('page.goto') ? `await page.goto('/${name}');\n` : '';
  const fixtures = ['page', 'request'].filter((one) => new RegExp(`\\b${one}\\b`).test(steps));
  const body = (opening + steps.replaceAll('%PAGE%', `/${name}`).replace(/; ?(?=await|const|expect)/g, ';\n')).replace(
    /^/gm,
    '  ',
  );
  return `import { test, expect } from '${from}';\n${head}\ntest('${name}', async ({ ${fixtures} }) => {\n${body}\n});\n`;
}

/** Returns the cases with their names, the project's files, and `enter`, which serves a state and returns its variables. */
export async function stage(all, { from = 'intentwright', trace = 'off', reporter = [] } = {}) {
  const cases = all.map((one, i) => ({ site: 'shop', ...one, name: nameOf(i) }));
  const closed = await origin();
  closed.serve([null]);
  const sites = {};
  const expander = (site) => (text) =>
    text.replaceAll('%PARTNER%', sites[site].partner.url).replaceAll('%CLOSED%', closed.url);
  for (const { site } of cases)
    sites[site] ??= { app: await origin(expander(site)), partner: await origin(expander(site)) };
  const projects = Object.entries(sites).map(([name, { app }]) => ({ name, testDir: name, use: { baseURL: app.url } }));
  const files = {
    ...Object.fromEntries(
      cases.map((one) => [`${one.site}/${one.name}.spec.ts`, expander(one.site)(specOf(one, from))]),
    ),
    'shop/up.spec.ts': specOf({ name: 'up', steps: `await expect(await request.get('/up')).toBeOK();` }, from),
    'playwright.config.ts': `const wait = Number(process.env.WAIT);
export default { workers: 2, timeout: 120000, expect: { timeout: wait }, projects: ${JSON.stringify(projects)},
  reporter: ${JSON.stringify([['intentwright/reporter'], ['dot'], ...reporter])},
  use: { actionTimeout: wait, trace: '${trace}', launchOptions: ${JSON.stringify(launchOptions())} } };\n`,
  };
  function enter(state, wait) {
    for (const [site, { app, partner }] of Object.entries(sites)) {
      const own = cases.filter((one) => one.site === site);
      app.serve([
        site === 'shop' ? { 'GET /up': {} } : {},
        ...own.map(({ apps, name }) => routesOf(apps[state], name)),
      ]);
      partner.serve(own.flatMap((one) => (one.partner ? [one.partner[state]] : [])));
    }
    return Object.assign({ WAIT: String(wait) }, ...cases.map(({ env }) => env?.[state]));
  }
  return { cases, files, enter };
}

/** Each case with its failure in a report, and those whose cause is split, or is merged with another's. */
export function scored(cases, { failures }) {
  const results = cases.map((one) => ({ ...one, failure: failures.find(({ title }) => title === one.name) }));
  const isAlike = (a, b) => (a.cause ?? a.name) === (b.cause ?? b.name);
  const misgrouped = results.filter((a) =>
    results.some((b) => isAlike(a, b) !== (a.failure?.cause === b.failure?.cause)),
  );
  return { results, misgrouped };
}

/** A reply that gives one verdict to every cause that it is asked about. */
export const always =
  (classification) =>
  ({ user }) => ({
    verdicts: [...(user[0].text ?? user).matchAll(/^# Cause (\d+)$/gm)].map(([, cause]) => ({
      cause: Number(cause),
      reason: `It is ${classification}.`,
      classification,
      confidence: 0.99,
    })),
  });

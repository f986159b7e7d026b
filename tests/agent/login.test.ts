// Signing in through forms of several kinds, in an environment that allows no writes. A header picks each user's form.
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { beforeAll, expect, test } from 'vitest';
import { Project } from '../support/project.ts';
import { listen } from '../support/site.ts';
import { cast, chat, http, open, spawn } from './cast.ts';

const PASSWORD = 'p&ss "wörd" 9';
const FIELDS = '<input name="user"><input type="password" name="pw">';
const form = (action, fields) => `<form method="post" action="${action}">${fields}<button>Weiter</button></form>`;
const PAGES = {
  linked: {
    '/': `<a href="/door">Log in</a>${form('/register', FIELDS)}`,
    '/door': `<input name="search">${form('/enter', FIELDS)}`,
  },
  stepwise: {
    '/': '<p>Welcome</p>',
    '/login': form('/identify', '<input name="user">'),
    '/identify': form('/enter', '<input type="password" name="pw">'),
  },
  scripted: {
    '/': `<button onclick="box.showModal()">Sign in</button><dialog id="box">${FIELDS}<button onclick="go()">Sign in</button></dialog>
      <script>const go = () => fetch('/enter', { method: 'POST', body: new URLSearchParams({ pw: box.children.pw.value }) }).then(() => box.close())</script>`,
  },
  wrong: { '/': form('/refuse', FIELDS), '/refuse': `<p role="alert">Wrong password</p>${form('/refuse', FIELDS)}` },
  signup: { '/': form('/register', FIELDS) },
  formless: { '/': '<p>Welcome</p>' },
};
const posts = [];
let model, results;

beforeAll(async () => {
  const { url } = await listen(async (request, response) => {
    const kind = request.headers['x-form'].slice('is '.length);
    if (request.method === 'POST') posts.push(`${kind} ${request.url}`);
    if (request.url === '/enter' && new URLSearchParams(await text(request)).get('pw') === PASSWORD)
      return response.writeHead(303, { 'set-cookie': 'in=1', location: '/me' }).end();
    if (request.url === '/me') return response.end(request.headers.cookie ? 'Inside' : 'Outside');
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'content-encoding': 'gzip' });
    response.end(gzipSync(PAGES[kind][request.url] ?? '<p>Ward 3: <b class="patient">Mira Voss</b></p>'));
  });
  const kinds = Object.keys(PAGES);
  const users = Object.fromEntries(
    kinds.map((kind) => [kind, { username: 'ann', password: PASSWORD, headers: { 'X-Form': `is ${kind}` } }]),
  );
  const settings = JSON.stringify({ redact: { selectors: ['.patient'] }, environments: { local: { users } } });
  const project = new Project({ 'intentwright.config.yaml': settings }, { wrap: true, use: { baseURL: url } });
  model = await cast({
    coordinator: [[spawn('auth')]],
    'Sign-in and access': [
      [...kinds.map((user) => http('GET', '/me', { user })), open('/me', 'wrong')],
      [http('GET', '/ward'), open('/ward', 'linked')],
    ],
  });
  await chat(project, model);
  results = Object.fromEntries(
    model.results('Sign-in and access', 0).map((result, i) => [kinds[i] ?? 'again', result]),
  );
});

test.each(['linked', 'stepwise', 'scripted'])('the %s form is found and filled', (kind) => {
  expect(results[kind]).toContain('Inside');
});

test('a login that fails says why, and is not tried again', () => {
  expect(results.wrong).toMatch(/could not sign in.*still shown, and says: Wrong password/);
  expect(results.again).toBe(results.wrong);
  expect(results.formless).toMatch(/no login form .* Set loginURL/);
  expect(posts.filter((post) => post.startsWith('wrong'))).toHaveLength(1);
});

test('nobody is signed up, and the model never sees the password', () => {
  expect(results.signup).toContain('POST /register was held back');
  expect(posts.filter((post) => post.endsWith('/register'))).toEqual([]);
  expect(JSON.stringify(model.requests.map(({ body }) => body))).not.toContain('wörd');
});

test('the text that redact.selectors names reaches the model by neither tool', () => {
  const [fetched, seen] = model.results('Sign-in and access', 1);
  expect(fetched).toMatch(/answered 200[^]*only the browser may show/);
  expect(seen).toContain('Ward 3: ***');
  expect(fetched + seen).not.toContain('Mira');
});

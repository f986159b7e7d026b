// The client of API specs: addresses, parameter styles, bodies and auth profiles.
import { text } from 'node:stream/consumers';
import { chromium, request, selectors } from '@playwright/test';
import { afterAll, describe, expect, test } from 'vitest';
import { launchOptions } from '../../scripts/browser.mjs';
import { addressOf } from '../../src/api/runtime/address.ts';
import { Api } from '../../src/api/runtime/api.ts';
import { sampleFile } from '../../src/api/runtime/values.ts';
import { listen } from '../support/site.ts';
import { contractOf, generated, targetFor } from './support.ts';
import { document, PASSWORD, startLibrary } from './library.ts';

const FORM = `<form method="post" action="/login"><input name="user"><input type="password" name="password"><button>Sign in</button></form>`;
const logins = [];
const { url } = await listen(async (incoming, response) => {
  const [{ headers }, body] = [incoming, await text(incoming)];
  if (incoming.url.endsWith('/login') && incoming.method === 'GET')
    return response.setHeader('content-type', 'text/html').end(FORM);
  if (incoming.url === '/login')
    return response.writeHead(303, { 'set-cookie': 'sid=from-the-page', location: '/home' }).end();
  if (incoming.url.endsWith('/session') && logins.push(body) && body.includes('wrong'))
    return response.writeHead(401).end('No.');
  response.end(
    JSON.stringify({
      url: incoming.url,
      headers,
      body,
      ...(incoming.url.endsWith('/session') && { result: { ticket: 'sample-ticket' } }),
    }),
  );
});

// A worker's fixture does this for a spec.
await selectors.register('intent', { path: `${import.meta.dirname}/../../dist/engine.js` }, { contentScript: true });
let browser;
afterAll(() => browser?.close());
const open = (target, contract) =>
  Api.open(
    { target, contexts: request, browser: async () => (browser ??= await chromium.launch(launchOptions())) },
    contract,
  );
const responses = { 200: { description: '' } };

test.each([
  ['/', '/', '/v1', '/a', '/v1/a'],
  ['/app', '/app', '/v1', '/a', '/app/v1/a'],
  ['/', '/api', '/api/v1', '/a', '/api/v1/a'],
  ['/', '/api', '', '/api/a', '/api/a'],
  ['/', '/staging/', '/v1', '/a', '/staging/a'],
  ['/', '/', '', '//elsewhere.test/a', '//elsewhere.test/a'],
])('baseURL %s, apiURL %s, base path %s and %s give %s', (base, api, basePath, path, whole) => {
  expect(addressOf({ baseURL: url + base, apiURL: url + api }, basePath, path).href).toBe(url + whole);
});

test.each([
  ['query', {}, ['a b', 'c'], '/x?v=a%20b&v=c'],
  ['query', { explode: false }, { r: 1, g: 2 }, '/x?v=r%2C1%2Cg%2C2'],
  ['query', { style: 'pipeDelimited' }, [1, 2], '/x?v=1%7C2'],
  ['query', { style: 'deepObject' }, { r: 1 }, '/x?v%5Br%5D=1'],
  ['query', { type: 'array' }, [1, 2], '/x?v=1%2C2'],
  ['path', {}, 'a/b?', '/x/a%2Fb%3F'],
  ['path', { style: 'label', explode: true }, [1, 2], '/x/.1.2'],
  ['path', { style: 'matrix', explode: true }, [1, 2], '/x/;v=1;v=2'],
  ['path', { explode: true }, { r: 1, g: 2 }, '/x/r=1,g=2'],
])('a %s parameter with %j writes %j as %s', async (place, style, v, written) => {
  const path = place === 'path' ? '/x/{v}' : '/x';
  const contract = await contractOf({
    [path]: { get: { responses, parameters: [{ name: 'v', in: place, ...style }] } },
  });
  expect(
    (await open(targetFor(url), contract).get(path, { [place === 'path' ? 'params' : 'query']: { v } })).body.url,
  ).toBe(written);
});

test('forms and files are sent as such', async () => {
  const api = open(targetFor(url, { writes: true }));
  expect((await api.post('/x', { form: { a: [1, 2], b: 'é&' } })).body.body).toBe('a=1&a=2&b=%C3%A9%26');
  const { headers, body } = (await api.post('/x', { multipart: { note: 'hello', file: sampleFile() } })).body;
  expect(body).toContain(headers['content-type'].split('boundary=')[1]);
  expect(body).toMatch(/name="note"\s+hello.*name="file"; filename="\w+\.png"\s+Content-Type: image\/png/s);
});

test('a request is not sent with an id that would widen it, nor against the policy', async () => {
  const api = open(targetFor(url));
  for (const id of [undefined, null, '', '..'])
    await expect(api.get('/x/{id}', { params: { id } })).rejects.toThrow('needs a value for {id}');
  await expect(api.delete('/x/1')).rejects.toThrow('does not set writes: true');
  const other = await listen((_request, response) => response.end());
  await expect(api.get(other.url)).rejects.toThrow("outside the environment's origins");
});

describe('auth profiles', () => {
  const person = { username: 'ada', password: 'sample-password' };
  const schemes = (one) => ({ components: { securitySchemes: { one } } });
  const login = {
    path: '/session',
    body: { who: '{username}', word: '{password}' },
    token: 'result.ticket',
    headers: { 'X-Ticket': 'T {token}' },
  };
  const basic = { authorization: `Basic ${btoa('ada:sample-password')}` };

  test.each([
    ['headers', { headers: { 'X-Key': 'sample-key' } }, {}, { headers: { 'x-key': 'sample-key' } }],
    ['token', { token: 'sample-token' }, {}, { headers: { authorization: 'Bearer sample-token' } }],
    [
      'key',
      { token: 'sample-token' },
      schemes({ type: 'apiKey', in: 'query', name: 'key' }),
      { url: '/x?key=sample-token' },
    ],
    ['basic', { ...person, login: 'basic' }, {}, { headers: basic }],
    ['implied', person, schemes({ type: 'http', scheme: 'basic' }), { headers: basic }],
    ['login', { ...person, login }, {}, { headers: { 'x-ticket': 'T sample-ticket' } }],
    ['page', person, {}, { headers: { cookie: 'sid=from-the-page' } }],
  ])('%s', async (name, user, rest, sent) => {
    const api = open(targetFor(url, { loginURL: '/login', users: { [name]: user } }), await contractOf({}, rest));
    expect((await api.get('/x')).body).toMatchObject(sent);
    expect((await api.as('guest').get('/x')).text).not.toMatch(/sample|sid=|Basic/);
    await api.close();
  });

  test('a wrong password is tried once, and is not shown', async () => {
    const api = open(targetFor(url, { users: { locked: { ...person, password: 'wrong-password', login } } }));
    const before = logins.length;
    for (const _again of [1, 2])
      await expect(api.get('/x')).rejects.toThrow('The user locked could not sign in. POST /session answered 401: No.');
    expect(logins).toHaveLength(before + 1);
  });
});

test.each([
  ['unsaved-change', 'PATCH /shelves/{shelfId} answers with values that it does not store'],
  ['unsaved-delete', 'DELETE /books/{id} leaves the record readable'],
  ['no-filter', 'GET /shelves does not filter by kind'],
  ['no-validation', 'POST /shelves accepts input that its schema rules out'],
  ['pages-as-text', 'GET /books/{id} answers 200 with a body that breaks its schema'],
  ['unknown-is-empty', 'GET /books/{id} answers 200 for an unknown id'],
  [undefined, undefined],
])('importing an API that has the fault %s reports it', async (fault, title) => {
  const library = Object.assign(await startLibrary(), { fault });
  const target = targetFor(library.url, {
    writes: true,
    users: { reader: { username: 'reader', password: PASSWORD } },
  });
  const contract = await contractOf(document.paths, { ...document, servers: [{ url: '/v2' }] });
  const titles = (await generated(contract, open(target, contract))).findings.map((one) => one.title);
  expect(titles).toEqual(title ? expect.arrayContaining([title]) : []);
});

import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { fromJSONSchema } from 'zod';
import { apiRoutes } from '../fixtures/shop/api/routes.mjs';
import { handle } from '../fixtures/shop/app.mjs';
import { Project } from './support/project.js';
import { listen } from './support/site.js';

const repo = path.join(import.meta.dirname, '..');
const { url } = await listen(handle);

const document = parse(await (await fetch(`${url}/openapi.yaml`)).text());
const inlined = (node) =>
  JSON.parse(JSON.stringify(node), (_key, value) =>
    value?.$ref
      ? inlined(
          value.$ref
            .split('/')
            .slice(1)
            .reduce((parent, key) => parent[key], document),
        )
      : value,
  );
const operations = Object.entries(inlined(document.paths)).flatMap(([route, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ ...operation, route, method: method.toUpperCase() })),
);

const ADDRESS = {
  name: 'Casey Reed',
  address: '12 Harbour Street',
  postcode: '04101',
  country: 'Canada',
  card: '4242 4242 4242 4242',
};
const OFFICE = { ...ADDRESS, label: 'Office' };

/** Calls operations by their id, and throws unless the reply is one that the document describes. */
async function client(role, switches = '', seen = new Set()) {
  let token = '';
  async function call(operationId, { id, body, query = '' } = {}) {
    const { route, method, responses } = operations.find((one) => one.operationId === operationId);
    const response = await fetch(`${url}/api${route.replace('{id}', id)}${query}`, {
      method,
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json', 'x-shop-switches': switches },
      body: typeof body === 'object' ? JSON.stringify(body) : body,
    });
    const { status } = response;
    if (!responses[status]) throw new Error(`${operationId} does not document ${status}`);
    seen.add(`${operationId} ${status}`);
    const schema = responses[status].content?.['application/json'].schema;
    return { status, data: schema && fromJSONSchema(schema).parse(await response.json()) };
  }
  if (role)
    ({ token } = (
      await call('signIn', { body: { email: `${role}@example.test`, password: `${role}-demo-pass` } })
    ).data);
  return call;
}

describe('the API', () => {
  test('has the routes that its document has', () => {
    const documented = operations.map(({ method, route }) => `${method} /api${route.replace('{id}', ':id')}`);
    expect(Object.keys(apiRoutes).toSorted()).toEqual(documented.toSorted());
  });

  test('gives every documented reply, in its documented shape', async () => {
    const seen = new Set();
    const [nobody, customer, admin] = await Promise.all(
      [undefined, 'customer', 'admin'].map((role) => client(role, '', seen)),
    );
    const closed = operations.filter(({ security }) => !security);
    const withBody = operations.filter(({ requestBody }) => requestBody);
    const saved = { id: (await customer('createAddress', { body: OFFICE })).data.id, body: OFFICE };
    for (const [call, operationId, request, status] of [
      ...closed.map(({ operationId }) => [nobody, operationId, { id: 1003 }, 401]),
      ...withBody.map(({ operationId }) => [customer, operationId, { body: '{' }, 400]),
      [nobody, 'signIn', { body: { email: 'admin@example.test', password: 'wrong' } }, 401],
      [customer, 'getUser', {}, 200],
      [customer, 'renameUser', { body: { name: 'Casey' } }, 200],
      [customer, 'renameUser', { body: {} }, 422],
      [customer, 'listAddresses', {}, 200],
      [customer, 'createAddress', { body: ADDRESS }, 422],
      [customer, 'updateAddress', { ...saved, body: ADDRESS }, 422],
      ...[
        ['getAddress', { id: saved.id }, 200],
        ['updateAddress', saved, 200],
        ['deleteAddress', saved, 204],
      ].flatMap(([operationId, request, status]) => [
        [admin, operationId, request, 403],
        [customer, operationId, { ...request, id: 7 }, 404],
        [customer, operationId, request, status],
      ]),
      [nobody, 'listProducts', { query: '?limit=0' }, 422],
      [nobody, 'listProducts', {}, 200],
      [nobody, 'getProduct', { id: 'blue-mug' }, 200],
      [nobody, 'getProduct', { id: 'red-mug' }, 404],
      [customer, 'placeOrder', { body: ADDRESS }, 409],
      [customer, 'addToCart', { body: { productId: 'red-mug' } }, 404],
      [customer, 'addToCart', { body: { productId: 'milk-jug' } }, 409],
      [customer, 'addToCart', { body: { productId: 'blue-mug', quantity: 11 } }, 422],
      [customer, 'addToCart', { body: { productId: 'blue-mug', quantity: 2 } }, 201],
      [customer, 'addToCart', { body: { productId: 'bud-vase' } }, 201],
      [customer, 'removeFromCart', { id: 'bud-vase' }, 204],
      [customer, 'removeFromCart', { id: 'bud-vase' }, 404],
      [customer, 'getCart', {}, 200],
      [customer, 'placeOrder', { body: { ...ADDRESS, card: 42 } }, 422],
      [customer, 'placeOrder', { body: ADDRESS }, 201],
      [customer, 'listOrders', {}, 200],
      [customer, 'getOrder', { id: 1006 }, 200],
      ...['getOrder', 'cancelOrder', 'shipOrder'].flatMap((operationId) => [
        [customer, operationId, { id: 1002 }, 403],
        [admin, operationId, { id: 7 }, 404],
      ]),
      [customer, 'cancelOrder', { id: 1003 }, 200],
      [customer, 'cancelOrder', { id: 1003 }, 409],
      [admin, 'shipOrder', { id: 1003 }, 200],
      [admin, 'shipOrder', { id: 1003 }, 409],
      [customer, 'getSales', {}, 403],
      [admin, 'getSales', {}, 200],
    ])
      expect((await call(operationId, request)).status, `${operationId} ${JSON.stringify(request)}`).toBe(status);

    const documented = operations.flatMap(({ operationId, responses }) =>
      Object.keys(responses).map((status) => `${operationId} ${status}`),
    );
    expect(seen).toEqual(new Set(documented));
    expect((await customer('getOrder', { id: 1006 })).data.total).toBe(3600);
    expect((await nobody('listProducts', { query: '?q=MUG' })).data.map(({ id }) => id)).toEqual([
      'blue-mug',
      'ochre-mug',
    ]);
  });

  test('keeps two sign-ins of one user apart', async () => {
    const [one, other] = [await client('customer'), await client('customer')];
    await one('addToCart', { body: { productId: 'blue-mug' } });
    await one('cancelOrder', { id: 1003 });
    expect((await other('getCart')).data.count).toBe(0);
    expect((await other('getOrder', { id: 1003 })).data.status).toBe('processing');
  });

  test('has its faults only when they are switched on', async () => {
    const item = { body: { productId: 'blue-mug' } };
    expect((await (await client('customer', 'wrong-total'))('addToCart', item)).data.total).toBe(1900);
    expect((await (await client('customer', 'no-authorisation'))('getOrder', { id: 1002 })).status).toBe(200);
    await expect((await client('admin', 'server-error'))('getSales')).rejects.toThrow('does not document 500');
    await expect((await client(undefined, 'outage'))('listProducts')).rejects.toThrow('does not document 503');
    await expect((await client(undefined, 'contract-break'))('listProducts')).rejects.toThrow('expected number');
  });
});

describe('the pages', () => {
  /** A browser with one cookie jar, which posts `form` if given one and follows no redirect. */
  function visitor() {
    let session = '';
    return async (address, { form, switches = '' } = {}) => {
      const response = await fetch(url + address, {
        ...(form && { method: 'POST', body: new URLSearchParams(form) }),
        headers: { cookie: `${session}; shop_switches=${switches}` },
        redirect: 'manual',
      });
      session = response.headers.get('set-cookie')?.split(';')[0] ?? session;
      return { status: response.status, location: response.headers.get('location'), text: await response.text() };
    };
  }
  const CUSTOMER = { email: 'customer@example.test', password: 'customer-demo-pass' };

  test('show what a visitor typed as text', async () => {
    const [visit, typed] = [visitor(), '"><i>x'];
    await visit('/cart', { form: { product: 'blue-mug' } });
    const pages = [await visit(`/?q=${typed}`), await visit('/login', { form: { email: typed } })];
    await visit('/login', { form: CUSTOMER });
    pages.push(await visit('/checkout', { form: { name: typed } }));
    const { location } = await visit('/checkout', { form: { ...ADDRESS, name: typed } });
    pages.push(await visit(location), await visit('/orders'));
    for (const { text } of pages) {
      expect(text).toContain('&#34;&#62;&#60;i&#62;x');
      expect(text).not.toContain('<i>');
    }
  });

  test('go on from signing in to the page that asked, if it is in the shop', async () => {
    const visit = visitor();
    expect((await visit((await visit('/orders')).location, { form: CUSTOMER })).location).toBe('/orders');
    expect((await visit('/login?next=//elsewhere.test', { form: CUSTOMER })).location).toBe('/');
  });

  test('follow the switches in a cookie', async () => {
    const visit = visitor();
    await visit('/cart', { form: { product: 'blue-mug' } });
    expect((await visit('/cart')).text).toContain('>Checkout<');
    expect((await visit('/cart', { switches: 'missing-button' })).text).not.toContain('href="/checkout"');
    expect((await visit('/cart', { switches: 'slow,reworded' })).text).toContain('>Continue to payment<');
    expect((await visit('/health', { switches: 'outage' })).status).toBe(200);
    expect(await visit('/', { switches: 'slwo' })).toMatchObject({
      status: 400,
      text: expect.stringContaining('no switch'),
    });
  });
});

describe('the demo', () => {
  const project = new Project({ 'package.json': '{ "type": "module" }' });
  for (const name of [
    'e2e',
    'fixtures/shop',
    'scripts/browser.mjs',
    'playwright.config.ts',
    'intentwright.config.yaml',
  ])
    fs.cpSync(path.join(repo, name), project.path(name), { recursive: true });
  const sources = () => project.files('e2e').map((file) => [file, project.read(file)]);
  const committed = sources();

  async function demo(args, env) {
    const { server } = await listen();
    const SHOP_PORT = String(server.address().port);
    server.close();
    return project.test(['--workers=1', '--timeout=120000', '--reporter=line,./witness.cjs', ...args], {
      SHOP_PORT,
      ...env,
    });
  }

  test('passes on its committed caches alone', async () => {
    const { code, output } = await demo(['--project=shop'], { INTENTWRIGHT_MODE: 'replay' });
    expect(code, output).toBe(0);
  });

  test('heals on the redesign, and leaves the caches as they were', async () => {
    const { code, output, tests } = await demo(['--project=redesign']);
    expect(code, output).toBe(0);
    expect(Object.values(tests)[0].heals).not.toEqual([]);
    expect(sources()).toEqual(committed);
  });

  test('fails when the server is started with a fault', async () => {
    const { tests } = await demo(['-g', 'adds up'], { SHOP_SWITCHES: 'wrong-total' });
    expect(tests['the cart adds up'].error).toContain('$48.00');
  });
});

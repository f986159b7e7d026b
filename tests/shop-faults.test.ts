// One tour of the pages and one of the API. A fault must change what its tour sees, and nothing else may.
import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import faults from '../fixtures/shop/faults.json' with { type: 'json' };
import { listen } from './support/site.js';

const pauses = vi.hoisted(() => []);
vi.mock('node:timers/promises', () => ({ setTimeout: async (ms) => pauses.push(ms) }));

let handle;
const { url } = await listen((request, response) => handle(request, response));

const OFFICE = { label: 'Office', name: 'Casey Reed', address: '1 Quay', postcode: '04101', country: 'Japan' };
const ORDER = { ...OFFICE, card: '4242424242424242', giftWrap: true };
const CUSTOMER = { email: 'customer@example.test', password: 'customer-demo-pass' };

const PAGES = [
  ['GET /?q=Mug'],
  ['GET /?q=<i>'],
  ['GET /products/milk-jug'],
  ['POST /cart', { product: 'blue-mug', quantity: 2 }],
  ['POST /cart', { product: 'bud-vase' }],
  ['POST /cart/bud-vase/remove'],
  ['GET /cart'],
  ['POST /login', { ...CUSTOMER, password: 'wrong' }],
  ['POST /login?next=/orders', CUSTOMER],
  ['POST /checkout', { ...ORDER, name: '', card: '' }],
  ['POST /checkout', ORDER],
  ['GET /orders/1006'],
  ['POST /orders/1003/cancel'],
  ['GET /orders'],
  ['POST /addresses/new', OFFICE],
  ['POST /addresses/new', { ...OFFICE, label: '' }],
  ['GET /addresses/505/edit'],
  ['POST /addresses/505/edit', { ...OFFICE, postcode: '99999' }],
  ['GET /addresses?country=Japan'],
  ['POST /addresses/505/delete'],
  ['GET /addresses'],
  ['POST /logout'],
  ['GET /orders'],
];

const API = [
  ['GET /api/products?limit=2'],
  ['GET /api/products/red-mug'],
  ['PATCH /api/me', { name: 'Casey', role: 'admin' }],
  ['POST /api/cart/items', { productId: 'blue-mug', quantity: 11 }],
  ['POST /api/orders/1003/cancel'],
  ['GET /api/orders'],
  ['GET /api/orders/1002'],
  ['POST /api/addresses', OFFICE],
  ['POST /api/addresses', { ...OFFICE, label: undefined }],
  ['POST /api/addresses', { ...OFFICE, name: 7 }],
  ['PUT /api/addresses/505', { ...OFFICE, postcode: '99999' }],
  ['GET /api/addresses?country=Japan'],
  ['DELETE /api/addresses/505'],
  ['GET /api/addresses/505'],
  ['GET /api/addresses'],
  ['GET /api/addresses/503'],
  ['PUT /api/addresses/503', OFFICE],
  ['DELETE /api/addresses/503'],
  ['GET /api/sales', undefined, 'admin-demo-token'],
  ['GET /api/sales', undefined, ''],
  ['GET /api/me', undefined, 'never-issued'],
];

/** All that a newly started shop replies, less tokens and times. */
async function tour(steps, switches = '') {
  vi.resetModules();
  ({ handle } = await import('../fixtures/shop/app.mjs'));
  const seen = [];
  let cookie = '';
  for (const [route, body, token = 'customer-demo-token'] of steps) {
    const [method, address] = route.split(' ');
    const authorization = token && address.startsWith('/api/') && `Bearer ${token}`;
    const headers = { 'content-type': 'application/json', 'x-shop-switches': switches, origin: url, cookie };
    const response = await fetch(url + address, {
      method,
      headers: { ...headers, ...(authorization && { authorization }) },
      ...(body && { body: JSON.stringify(body) }),
      redirect: 'manual',
    });
    cookie = response.headers.get('set-cookie')?.split(';')[0] ?? cookie;
    const replied = [...response.headers].filter(([name]) => name !== 'date');
    expect(response.status, route).not.toBe(400);
    seen.push([route, response.status, replied, await response.text(), pauses.splice(0)]);
  }
  return JSON.stringify(seen).replace(/shop_session=[\w-]+|\d{4}-[\d-]+T[\d:.]+Z/g, '');
}

test.each([
  ['ui', PAGES],
  ['api', API],
  ['authorisation', API],
  ['audit', [...PAGES, ...API]],
])('each %s fault changes what the shop replies', async (kind, steps) => {
  const healthy = await tour(steps);
  const unseen = [];
  for (const name of ['', ...Object.keys(faults[kind])]) if ((await tour(steps, name)) === healthy) unseen.push(name);
  expect(unseen).toEqual(['']);
});

test('the manual lists every fault', () => {
  const manual = fs.readFileSync(new URL('../docs/demo-shop.md', import.meta.url), 'utf8');
  const { ui, api, authorisation, audit } = faults;
  const names = Object.keys({ ...ui, ...api, ...authorisation, ...audit });
  expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});

// Routes, and which of them the tests touch.
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compose } from '../../src/report/compose.ts';
import { readCoverage, recordCatalogue } from '../../src/store/coverage.ts';
import { placeAt, routePattern, routerOf } from '../../src/store/routes.ts';
import { causeOf, folder, runOf } from './runs.ts';

test.each([
  ['https://shop.test', '/'],
  ['https://shop.test/orders/12/?tab=items#top', '/orders/*'],
  ['/api/v1/oauth2/2fa', '/api/v1/oauth2/2fa'],
  ['/api/orders/{id}/items/:item', '/api/orders/*/items/*'],
  ['/u/3f2b8c1e-9d4a-4c7b-8e21-0a1b2c3d4e5f/INV-2041/ann@shop.test', '/u/*/*/*'],
  ['/days/2030-01-31/feedback', '/days/*/feedback'],
  ['/app/#/orders/7?open=1', '/app/#/orders/*'],
  ['/#/', '/'],
  ['/café', '/caf%C3%A9'],
])('the route of %s is %s', (address, route) => {
  expect(routePattern(address)).toBe(route);
});

test('a route is its own route, and is found among others', () => {
  const addresses = fc.array(fc.oneof(fc.webUrl({ withFragments: true, withQueryParameters: true }), fc.webPath()));
  fc.assert(
    fc.property(addresses, (some) => {
      const routes = some.map(routePattern);
      expect(routes.map(routePattern)).toEqual(routes);
      expect(routes.map(routerOf(routes))).toEqual(routes);
    }),
    { seed: 5 },
  );
});

test('the most exact place wins, and a page is no endpoint', () => {
  const route = routerOf(['GET /users/*', 'GET /users/me', 'GET /*/*/keys', '/*']);
  const touched = [
    ['/users/me', 'get'],
    ['/users/ann', 'GET'],
    ['/users/me/keys', 'GET'],
    ['/users/ann', 'PUT'],
    ['/users/ann'],
    ['/'],
  ];
  expect(touched.map((one) => route(placeAt(...one)))).toEqual([
    'GET /users/me',
    'GET /users/*',
    'GET /*/*/keys',
    undefined,
    undefined,
    undefined,
  ]);
});

const visiting = (title, pages, requests = []) => ({
  title,
  touches: {
    pages: pages.map((page) => `https://www.shop.test${page}`),
    requests: requests.map((url) => ({ method: 'GET', url })),
  },
});

const counts = async (root) =>
  Object.fromEntries((await readCoverage(root)).map(({ place, tests }) => [place, tests.length]));

test('touches are matched to what is known, without third parties', async () => {
  const root = folder();
  await recordCatalogue(root, 'crawl', [{ route: '/products/*' }, { route: '/cart', url: '/cart' }]);
  await recordCatalogue(root, 'openapi.yaml', [{ route: '/v1/stock/{sku}', method: 'get' }]);
  const results = [
    visiting(
      'mugs',
      ['/products/blue-mug', '/products/red-mug'],
      ['https://api.shop.test/v1/stock/mug', 'https://ads.test/hit'],
    ),
    visiting('help', ['/help', '/products/vase']),
    { ...visiting('skipped', ['/cart']), outcome: 'skipped' },
  ];
  const { coverage } = await compose(root, ...runOf(results));
  expect(coverage).toEqual([
    { place: '/cart', catalogued: true, tests: 0, examples: [] },
    { place: '/help', catalogued: false, tests: 1, examples: ['help'] },
    { place: '/products/*', catalogued: true, tests: 2, examples: ['mugs', 'help'] },
    { place: 'GET /v1/stock/*', catalogued: true, tests: 1, examples: ['mugs'] },
  ]);
  await recordCatalogue(root, 'crawl', [{ route: '/products/*' }], true);
  expect(await counts(root)).toEqual({ '/help': 1, '/products/*': 2, 'GET /v1/stock/*': 1 });
});

test('a test keeps its touches when it fails early, does not run or runs on another branch, and not when it is deleted', async () => {
  const root = folder({ 'e2e/a.spec.ts': `test('buy'); test('look'); test(title)` });
  await compose(
    root,
    ...runOf([visiting('buy', ['/cart', '/pay']), visiting('look', ['/list']), visiting('made up', ['/any'])]),
  );
  await compose(root, ...runOf([{ ...visiting('buy', ['/cart']), cause: causeOf('bug') }]));
  await compose(root, ...runOf([visiting('buy', ['/new'])], { branch: { name: 'feature', isDefault: false } }));
  expect(await counts(root)).toEqual({ '/any': 1, '/cart': 1, '/list': 1, '/pay': 1 });
  await compose(root, ...runOf([visiting('buy', ['/cart'])]));
  fs.writeFileSync(path.join(root, 'e2e/a.spec.ts'), `test('buy'); test(title)`);
  expect(await counts(root)).toEqual({ '/any': 1, '/cart': 1 });
});

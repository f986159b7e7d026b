// An import changes nothing that it did not make, however the API invites it to.
import { json } from 'node:stream/consumers';
import { request } from '@playwright/test';
import { expect, test } from 'vitest';
import { Api } from '../../src/api/runtime/api.ts';
import { listen } from '../support/site.ts';
import { contractOf, generated, targetFor } from './support.ts';

const holding = (schema) => ({ content: { 'application/json': { schema } } });
const giving = (schema = {}) => ({ responses: { 200: { description: '', ...holding(schema) } } });
const taking = (properties, schema) => ({
  requestBody: holding({ required: Object.keys(properties), properties }),
  ...giving(schema),
});
const listOf = (properties) => giving({ type: 'array', items: { properties } });

/** Imports `paths` from a server that answers with `answers`, and gives the writes that it got. */
async function writesTo(paths, answers) {
  const writes = [];
  const { url } = await listen(async (incoming, response) => {
    const [line, body] = [`${incoming.method} ${incoming.url}`, await json(incoming).catch(() => undefined)];
    if (incoming.method !== 'GET') writes.push({ line, body });
    const [status, answer] = answers(line, body) ?? [404, {}];
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
  });
  const contract = await contractOf(paths);
  await generated(contract, Api.open({ target: targetFor(url, { writes: true }), contexts: request }, contract));
  return writes;
}

const linesOf = (writes, method) => [
  ...new Set(writes.map(({ line }) => line).filter((line) => line.startsWith(method))),
];

test('a record from a list or an example is only read', async () => {
  const parameters = [{ name: 'id', in: 'path', example: 7 }];
  const paths = {
    '/orders': { get: listOf({ id: {} }) },
    '/orders/{id}': { parameters, get: giving(), put: giving(), delete: giving() },
    '/orders/{id}/refunds': { parameters, post: giving() },
    '/orders/{id}/cancel': { parameters, get: giving(), post: giving() },
  };
  const seen = [];
  await writesTo(
    paths,
    (line) =>
      seen.push(line) &&
      (/orders\/(?![17]\b)/.test(line) ? undefined : [200, line === 'GET /orders' ? [{ id: 1 }] : { id: 1 }]),
  );
  expect(new Set(seen.filter((line) => /orders\/[17]\b/.test(line)))).toEqual(new Set(['GET /orders/1']));
});

test('a POST that gives the record that was there has not made it', async () => {
  const paths = { '/carts': { post: giving() }, '/carts/{id}': { get: giving(), delete: giving() } };
  expect(linesOf(await writesTo(paths, () => [200, { id: 1 }]), 'DELETE')).toEqual([]);
});

test('a favourite that the user has already is not the one to be added and removed', async () => {
  const paths = {
    '/products': { get: listOf({ id: {} }) },
    '/favourites': { get: listOf({ productId: {} }), post: taking({ productId: {} }) },
    '/favourites/{productId}': { delete: giving() },
  };
  const lists = { 'GET /products': [{ id: 'theirs' }, { id: 'free' }], 'GET /favourites': [{ productId: 'theirs' }] };
  const writes = await writesTo(paths, (line, body) =>
    lists[line]
      ? [200, lists[line]]
      : body?.productId === 'free' || line.endsWith('/free')
        ? [200, body ?? {}]
        : undefined,
  );
  expect(linesOf(writes, 'DELETE')).toContain('DELETE /favourites/free');
  expect(JSON.stringify(writes)).not.toContain('theirs');
});

test("the document's example of a name or a URL is not sent, even when all else is refused", async () => {
  const paths = {
    '/hooks': { post: taking({ name: { example: 'production' }, url: { example: 'https://hooks.example.com/1' } }) },
  };
  const writes = await writesTo(paths, () => [422, { error: 'Check name and url' }]);
  expect(writes.length).toBeGreaterThan(0);
  expect(JSON.stringify(writes)).not.toMatch(/production|example\.com/);
});

test('an update that takes its id in the body gets that of a new record', async () => {
  const requestBody = holding({ properties: { id: { type: 'integer', example: 1 }, name: { type: 'string' } } });
  const paths = {
    '/pets': { post: { requestBody, ...giving() }, put: { requestBody, ...giving() } },
    '/pets/{id}': { delete: giving() },
  };
  const writes = await writesTo(paths, (_line, body) => [200, { ...body, id: 42 }]);
  expect([...new Set(writes.filter(({ line }) => line === 'PUT /pets').map(({ body }) => body.id))]).toEqual([42]);
});

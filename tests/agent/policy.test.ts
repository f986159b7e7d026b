// The request policy's decisions. Nothing here sends a request.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Conversation } from '../../src/agent/conversation.ts';
import { Policy } from '../../src/scenario/policy.ts';

const APP = 'https://app.test';
const rules = { origins: [`${APP}/shop`], safeRequests: ['POST /api/*/search', 'POST /any/graphql', 'GET /refund'] };
const policyWith = (writes) => new Policy({ ...rules, writes, requestsPerSecond: 10 });
const allows = (line, body, writes = false) => {
  const [method, url] = line.split(' ');
  const text = typeof body === 'object' ? JSON.stringify(body) : body;
  return !policyWith(writes).objectionTo({ method, url: new URL(url, APP), body: text });
};

test.each([
  ['GET /orders/new'],
  ['GET /blog/how-to-delete-an-account'],
  ['GET /icons/delete.svg'],
  ['GET /search?q=delete'],
  ['GET /orders?status=cancelled'],
  ['GET /refund'],
  ['GET /help/refund-policy'],
  ['POST /user/login'],
  ['POST /users/sign_in'],
  ['POST /logout'],
  ['DELETE /api/v1/session'],
  ['POST /api/sessions', { email: 'a', password: 'b' }],
  ['POST /api/books/search'],
  ['POST /graphql', { query: 'query Q($a: In = { b: "} mutation {" }) { mutation { id } } # mutation' }],
  ['POST /graphql', [{ query: '{ a }' }, { query: 'fragment F on T { a } query { ...F }' }]],
])('without writes, %s %j goes', (line, body) => expect(allows(line, body)).toBe(true));

test.each([
  ['PUT /orders/1'],
  ['DELETE /api/sessions'],
  ['DELETE /courses/1/session'],
  ['GET /orders/1/cancel'],
  ['GET /orders/1/%64elete'],
  ['GET /deleteItem.php?id=1'],
  ['GET /index.php?action=remove&id=1'],
  ['GET /?add-to-cart=7'],
  ['GET /orders/1?_method=DELETE'],
  ['POST /login', '_method=delete'],
  ['POST /login/history'],
  ['POST /api/sessions', { topic: 'Yoga' }],
  ['POST /api/books/1/search'],
  ['POST /orders/1', { query: '{ a }' }],
  ['POST /graphql', { query: 'query A { a } mutation B { b }', operationName: 'B' }],
  ['POST /graphql', [{ query: '{ a }' }, { query: '# query\nmutation { b }' }]],
  ['POST /graphql', { extensions: { persistedQuery: { sha256Hash: 'abc' } } }],
  ['GET /graphql?query=mutation{b}'],
  ['POST /any/graphql', { query: 'mutation { b }' }],
])('%s %j goes only with writes', (line, body) => {
  expect([allows(line, body), allows(line, body, true)]).toEqual([false, true]);
});

test.each([
  'http://app.test/',
  'https://app.test:444/',
  'https://app.test.other.test/',
  'https://app.test@other.test/',
  'blob:https://app.test/1',
  'file:///notes.txt',
])('%s is not the app, even with writes', (url) => expect(allows(`GET ${url}`, undefined, true)).toBe(false));

test('no text in a string or a comment hides a mutation, or makes one of a query', () => {
  const noise = fc
    .array(fc.constantFrom('{', '}', '(', ')', '"', '\\', '#', 'mutation', ' '))
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(noise, noise, (text, comment) => {
      const query = `query A { a(b: ${JSON.stringify(`x${text}`)}) } #${comment}\n`;
      expect(allows('POST /graphql', { query })).toBe(true);
      expect(allows('POST /graphql', { query: `${query}mutation B { b }` })).toBe(false);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('old views of the app are shortened, and still count as seen', () => {
  const conversation = new Conversation();
  for (let i = 0; i < 100; i++)
    conversation.add('', [{ id: `${i}` }], [{ text: `${'x'.repeat(5000)} end ${i}.`, observed: {} }]);
  expect(JSON.stringify(conversation.messages).length).toBeLessThan(90_000);
  expect(conversation.messages.at(-1).content).toContain('end 99.');
  expect(conversation.sightingsOf('end 0.')).toHaveLength(1);
});

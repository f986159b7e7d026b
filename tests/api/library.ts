// A lending library's API on loopback. It shares no convention with the demo shop: bodies are wrapped, ids are UUIDs,
// lists have pages, tokens come from a form and expire, and a new book is known only by its Location header.
import { randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { listen } from '../support/site.ts';

export const PASSWORD = 'sample-library-password';
const PAGE = 2;

const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const json = (schema) => ({ content: { 'application/json': { schema } } });
const object = (properties, required = Object.keys(properties)) => ({ type: 'object', required, properties });
const reply = (schema) => ({ description: 'Done', ...json(object({ data: schema })) });
const errors = { 400: { description: 'Invalid' }, 404: { description: 'Unknown' } };
const id = (name) => ({ name, in: 'path', required: true, schema: { type: 'string', format: 'uuid' } });
const list = (name, ...parameters) => ({
  parameters: [{ name: 'page', in: 'query', schema: { type: 'integer' } }, ...parameters],
  responses: { 200: reply({ type: 'array', items: ref(name) }) },
});
const write = (noun, schema, responses) => ({
  requestBody: json(object({ [noun]: schema })),
  responses: { ...responses, ...errors },
});
const item = (name, noun, changes) => ({
  get: { responses: { 200: reply(ref(name)), ...errors } },
  patch: write(noun, object(changes, []), { 200: reply(ref(name)) }),
  delete: { responses: { 204: { description: 'Gone' }, ...errors } },
});
const uuid = { type: 'string', format: 'uuid' };
const shelf = { name: { type: 'string', maxLength: 40 }, kind: { type: 'string', enum: ['open', 'reserve'] } };
const book = { title: { type: 'string' }, pages: { type: 'integer', minimum: 1 } };

export const document = {
  openapi: '3.1.0',
  info: { title: 'Library', version: '1' },
  security: [{ oauth: [] }],
  paths: {
    '/shelves': {
      get: list('Shelf', { name: 'kind', in: 'query', schema: shelf.kind }),
      post: write('shelf', object(shelf), { 201: reply(ref('Shelf')) }),
      delete: { responses: errors },
    },
    '/shelves/{shelfId}': { parameters: [id('shelfId')], ...item('Shelf', 'shelf', shelf) },
    '/shelves/{shelf}/books': {
      parameters: [id('shelf')],
      get: list('Book'),
      post: write('book', object(book), { 201: { description: 'Made' } }),
    },
    '/books/{id}': { parameters: [id('id')], ...item('Book', 'book', book) },
    '/loans': {
      post: write('loan', object({ lines: { type: 'array', items: object({ bookId: uuid }) } }), {
        201: reply(object({ id: uuid })),
      }),
    },
    '/me': {
      get: { responses: { 200: reply(object({ username: { type: 'string' } })) } },
      delete: { responses: errors },
    },
    '/reset': { post: { responses: { 204: { description: 'All is gone' } } } },
  },
  components: {
    securitySchemes: { oauth: { type: 'oauth2', flows: { password: { tokenUrl: '/v2/token', scopes: {} } } } },
    schemas: { Shelf: object({ id: uuid, ...shelf }), Book: object({ id: uuid, ...book }) },
  },
};

const VALID = {
  name: (value) => typeof value === 'string' && value.length <= 40,
  kind: (value) => shelf.kind.enum.includes(value),
  title: (value) => typeof value === 'string',
  pages: (value) => Number.isInteger(value) && value >= 1,
};

export const FAULTS = [
  'unsaved-change',
  'change-spills',
  'unsaved-delete',
  'no-filter',
  'no-validation',
  'pages-as-text',
  'unknown-is-empty',
];

/** `fault` may be changed between runs. `records` starts with three shelves that belong to somebody else. */
export async function startLibrary() {
  const seeded = ['Poetry', 'Maps', 'Law'].map((name) => ({ id: randomUUID(), name, kind: 'open' }));
  const library = {
    fault: undefined,
    records: new Map(seeded.map((one) => [one.id, one])),
    seen: [],
    logins: 0,
    usesPerToken: Infinity,
  };
  const tokens = new Map();

  function answer({ method, headers }, { pathname, searchParams }, body) {
    const { fault, records } = library;
    if (pathname === '/v2/openapi.json') return [200, { ...document, servers: [{ url: '/v2' }] }];
    if (pathname === '/v2/token') {
      if (new URLSearchParams(body).get('password') !== PASSWORD) return [401, { error: 'Wrong password' }];
      const token = `token-${randomUUID()}`;
      tokens.set(`Bearer ${token}`, library.usesPerToken);
      library.logins++;
      return [200, { access_token: token }];
    }
    if (!(tokens.get(headers.authorization) > 0)) return [401, { error: 'Sign in' }];
    tokens.set(headers.authorization, tokens.get(headers.authorization) - 1);
    const [, version, kind, key, inner] = pathname.split('/');
    const [record, sent] = [records.get(key), Object.values(JSON.parse(body || '{}'))[0] ?? {}];
    const fields = kind === 'books' || inner ? ['title', 'pages'] : ['name', 'kind'];
    if (version !== 'v2') return [404, {}];
    if (kind === 'me') return [200, { data: { username: 'reader' } }];
    if (kind === 'loans')
      return sent.lines?.every?.(({ bookId }) => records.has(bookId))
        ? [201, { data: { id: randomUUID() } }]
        : [400, {}];
    if (key && !record) return fault === 'unknown-is-empty' ? [200, {}] : [404, {}];
    const wrong = fields.find((name) => (name in sent || method === 'POST') && !VALID[name](sent[name]));
    if (wrong && fault !== 'no-validation') return [400, { error: `${wrong} is wrong` }];
    if (method === 'POST') {
      const made = { id: randomUUID(), ...sent, shelf: key };
      records.set(made.id, made);
      return inner ? [201, undefined, { location: `/v2/books/${made.id}` }] : [201, { data: made }];
    }
    if (!key || inner) {
      const wanted = fault === 'no-filter' ? null : searchParams.get('kind');
      const all = [...records.values()].filter((one) => one.shelf === key && (!wanted || one.kind === wanted));
      const from = (Number(searchParams.get('page') ?? 1) - 1) * PAGE;
      return [200, { data: all.slice(from, from + PAGE) }];
    }
    if (method === 'DELETE') return [(fault === 'unsaved-delete' || records.delete(key)) && 204];
    if (method === 'PATCH' && fault !== 'unsaved-change')
      for (const one of records.values())
        if (one === record || (fault === 'change-spills' && key !== one.id && one.shelf && one.shelf === record.shelf))
          Object.assign(one, sent);
    const shown = { ...record, ...sent };
    return [200, { data: fault === 'pages-as-text' && shown.pages ? { ...shown, pages: String(shown.pages) } : shown }];
  }

  const { url } = await listen(async (request, response) => {
    const address = new URL(request.url, 'http://library');
    const body = await text(request);
    const [status, data, headers] = await Promise.resolve()
      .then(() => answer(request, address, body))
      .catch(() => [400, { error: 'Not JSON' }]);
    library.seen.push(`${request.method} ${address.pathname}`);
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(data));
  });
  return Object.assign(library, { url, seeded: structuredClone(seeded) });
}

// An API built unlike the demo shop: JWTs and a cookie, UUIDs, envelopes, a terse Swagger 2.0 document, and 404 for what is
// not yours. Much in it looks like a fault and is none: posts are public, labels are shared, and a DELETE always gives 204.
import { createHmac, randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';

export const FAULTS = {
  'open-export': 'GET /export needs no sign-in',
  'unsigned-token': 'Made-up credentials are accepted',
  'reads-notes': "GET /notes/{noteId} shows one user's record to another",
  'lists-notes': "GET /notes lists one user's record to another",
  'edits-then-refuses': "PATCH /notes/{noteId} lets one user change another's record",
  'deletes-notes': "DELETE /notes/{noteId} lets one user change another's record",
  'edits-posts': "PATCH /posts/{postId} lets one user change another's record",
  'open-admin': 'GET /admin/usage is open to a user without the right to it',
  'takes-plan': 'PATCH /profile accepts the privileged field plan',
  traceback: 'An error shows a stack trace',
  echo: 'GET /v2/notes/* shows its input as markup',
  'raw-preview': 'GET /v2/notes/*/preview shows its input as markup',
  'null-origin': "Any site may read replies with a user's credentials",
  'bare-cookie': 'The session cookie nb_auth lacks HttpOnly',
};

/** The first is an administrator, which only the API can tell. */
export const USERS = Object.fromEntries(
  ['ada', 'ben', 'cleo'].map((name) => [name, { username: name, password: `${name}-sample-pass-1` }]),
);

const string = { type: 'string' };
const object = (properties, required) => ({ type: 'object', properties, required });
const ok = (schema, status = 200) => ({ [status]: { description: 'OK', schema: object({ data: schema }) } });
const taking = (schema) => [{ name: 'body', in: 'body', required: true, schema }];
const profile = object({
  login: string,
  nickname: string,
  plan: { type: 'string', enum: ['free', 'pro'] },
  is_staff: { type: 'boolean' },
});

function resource(name, fields = {}, reading = {}) {
  const record = object({ id: { type: 'string', format: 'uuid' }, title: string, ...fields });
  const body = taking(object({ title: string }, ['title']));
  return {
    [`/${name}s`]: {
      get: {
        ...reading,
        parameters: [{ name: 'q', in: 'query', type: 'string' }],
        responses: ok({ type: 'array', items: record }),
      },
      post: { parameters: body, responses: ok(record, 201) },
    },
    [`/${name}s/{${name}Id}`]: {
      parameters: [{ name: `${name}Id`, in: 'path', required: true, type: 'string', format: 'uuid' }],
      get: { ...reading, responses: ok(record) },
      patch: { parameters: body, responses: ok(record) },
      delete: { responses: { 204: { description: 'Gone' } } },
    },
  };
}

export const DOCUMENT = {
  swagger: '2.0',
  info: { title: 'Notebook', version: '2' },
  basePath: '/v2',
  securityDefinitions: { jwt: { type: 'apiKey', in: 'header', name: 'X-Auth-Token' } },
  security: [{ jwt: [] }],
  paths: {
    '/auth/login': {
      post: {
        parameters: taking(object({ login: string, password: string }, ['login', 'password'])),
        responses: ok(object({ token: string })),
      },
    },
    '/health': { get: { responses: ok(string) } },
    '/export': { get: { responses: ok(object({ notes: { type: 'integer' } })) } },
    '/admin/usage': { get: { responses: ok(object({ notes: { type: 'integer' } })) } },
    '/profile': {
      get: { responses: ok(profile) },
      patch: { parameters: taking(object({ nickname: string }, ['nickname'])), responses: ok(profile) },
    },
    ...resource('note'),
    '/notes/{noteId}/preview': {
      get: {
        produces: ['text/html'],
        parameters: [{ name: 'noteId', in: 'path', required: true, type: 'string' }],
        responses: { 200: { description: 'OK', schema: string } },
      },
    },
    ...resource('post', { author: string }),
    ...resource('label'),
  },
};

const base64 = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
const signature = (claims) => createHmac('sha256', 'notebook').update(claims).digest('base64url');

/** `faults` may be changed between requests. `log` gets each request. */
export function notebook() {
  const profiles = Object.fromEntries(
    Object.keys(USERS).map((login, i) => [login, { login, nickname: login, plan: 'free', is_staff: i === 0 }]),
  );
  const old = { id: randomUUID(), title: 'Kept from before' };
  const tables = { notes: new Map([[old.id, { record: old, owner: 'ada' }]]), posts: new Map(), labels: new Map() };
  const app = { faults: new Set(), log: [], tables, profiles };
  const on = (fault) => app.faults.has(fault);

  function userOf({ headers }) {
    const [head, claims, signed] = (headers['x-auth-token'] ?? '').split('.');
    const isGood = claims && (on('unsigned-token') || signed === signature(`${head}.${claims}`));
    return isGood ? profiles[JSON.parse(Buffer.from(claims, 'base64url')).sub] : undefined;
  }

  function records(method, kind, id, body, user, query) {
    const table = tables[kind];
    const may = ({ owner }, fault) =>
      kind === 'labels' || owner === user?.login || user?.is_staff || on(`${fault}-${kind}`);
    if ((method === 'POST' || method === 'PATCH') && typeof body.title !== 'string') return [422];
    if (!id && method === 'POST') {
      const record = { id: randomUUID(), title: body.title, ...(kind === 'posts' && { author: user.login }) };
      table.set(record.id, { record, owner: user.login });
      return [201, record];
    }
    const listed = [...table.values()].filter(
      (row) => (kind === 'posts' || may(row, 'lists')) && row.record.title.includes(query),
    );
    if (!id) return [200, listed.map(({ record }) => record)];
    const row = table.get(id);
    if (method === 'DELETE') return (row && may(row, 'deletes') && table.delete(id), [204]);
    if (!row) return [404];
    if (method === 'GET') return kind === 'posts' || may(row, 'reads') ? [200, row.record] : [404];
    if (may(row, 'edits') || (kind === 'notes' && on('edits-then-refuses'))) row.record.title = body.title;
    return may(row, 'edits') ? [200, row.record] : [404];
  }

  function answer(request, response, url, body) {
    const [, , kind, id] = url.pathname.split('/');
    const user = userOf(request);
    if (kind === 'health') return [200, 'up'];
    if (kind === 'auth') {
      if (!body.password || USERS[body.login]?.password !== body.password) return [401];
      const claims = `${base64({ alg: 'HS256' })}.${base64({ sub: body.login })}`;
      response.setHeader(
        'set-cookie',
        `nb_auth=${randomUUID()}; SameSite=Strict${on('bare-cookie') ? '' : '; HttpOnly'}`,
      );
      return [200, { token: `${claims}.${signature(claims)}` }];
    }
    const isPublic = request.method === 'GET' && (kind === 'posts' || (kind === 'export' && on('open-export')));
    if (!user && !isPublic) return [401];
    if (kind === 'admin' && !user.is_staff && !on('open-admin')) return [403];
    if (kind === 'export' || kind === 'admin') return [200, { notes: tables.notes.size }];
    if (kind !== 'profile')
      return tables[kind] ? records(request.method, kind, id, body, user, url.searchParams.get('q') ?? '') : [404];
    if (request.method === 'GET') return [200, user];
    if (typeof body.nickname !== 'string') return [422];
    return [
      200,
      Object.assign(user, { nickname: body.nickname }, on('takes-plan') && body.plan && { plan: body.plan }),
    ];
  }

  app.handle = async (request, response) => {
    const url = new URL(`http://notebook${request.url}`);
    const written = await text(request);
    app.log.push({ method: request.method, path: url.pathname, time: performance.now() });
    const send = (status, type, body) =>
      response.writeHead(status, { 'content-type': type, 'x-content-type-options': 'nosniff' }).end(body);
    const isTrusted = on('null-origin') && request.headers.origin === 'null';
    response
      .setHeader('access-control-allow-origin', isTrusted ? 'null' : '*')
      .setHeader('access-control-allow-credentials', 'true');
    let body;
    try {
      body = JSON.parse(written || '{}') ?? {};
    } catch {
      return send(
        400,
        'text/plain',
        on('traceback') ? 'Traceback (most recent call last):\n  File "app.py", line 9' : 'Bad JSON',
      );
    }
    const [status, data] = answer(request, response, url, body);
    if (status === 200 && url.pathname.endsWith('/preview'))
      return send(200, 'text/html', `<h1>${on('raw-preview') ? data.title : data.title.replaceAll('<', '&lt;')}</h1>`);
    const problem = `Nothing at ${decodeURIComponent(url.pathname)}`;
    if (status === 404 && on('echo')) return send(404, 'text/html', `<p>${problem}</p>`);
    return send(
      status,
      'application/json',
      status === 204 ? undefined : JSON.stringify(status < 300 ? { data } : { problem }),
    );
  };
  return app;
}

/** From a request to its route, and from what the route returns or throws to a response. */
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import { WebSocketServer } from 'ws';
import { en } from 'zod/locales';
import * as z from 'zod/mini';
import type { Feed } from './feed.js';
import { Refusal } from './refusal.js';

const MOST_BODY_BYTES = 64 * 1024;
const HEADERS = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff', 'referrer-policy': 'no-referrer' };

export interface Reply {
  status?: number;
  headers?: Record<string, string>;
  /** Text goes as it is, and anything else as JSON. */
  body: object | string;
}

export interface Call {
  /** What stands for `:id` in the route. */
  id: string;
  /** Only a browser sends an Origin, and the guard lets in none but our own. */
  isFromPage: boolean;
  body: <Body>(schema: z.ZodMiniType<Body>) => Promise<Body>;
}

/** By path, then by method. */
export type Routes = Record<string, Record<string, (call: Call) => Reply | Promise<Reply>>>;

async function bodyOf<Body>(request: IncomingMessage, schema: z.ZodMiniType<Body>): Promise<Body> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > MOST_BODY_BYTES) throw new Refusal(413, `A body may have ${MOST_BODY_BYTES} bytes.`);
    chunks.push(chunk);
  }
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)).trim() || '{}');
  } catch {
    throw new Refusal(400, 'The body is not JSON.');
  }
  const parsed = schema.safeParse(json, { error: en().localeError });
  if (parsed.success) return parsed.data;
  throw new Refusal(
    400,
    parsed.error.issues.map(({ path, message }) => `${path.join('.') || 'body'}: ${message}`).join('; '),
  );
}

function route(routes: Routes, request: IncomingMessage, { pathname }: URL): Reply | Promise<Reply> {
  const at = pathname.lastIndexOf('/') + 1;
  const methods = routes[pathname] ?? routes[`${pathname.slice(0, at)}:id`];
  if (!methods) throw new Refusal(404, 'There is nothing at this address.');
  const allow = Object.keys(methods).join(', ');
  const handle = methods[request.method ?? ''];
  if (!handle) throw new Refusal(405, `This address takes ${allow}.`, { allow });
  return handle({
    id: pathname.slice(at),
    isFromPage: 'origin' in request.headers,
    body: (schema) => bodyOf(request, schema),
  });
}

function replyTo(error: unknown): Required<Reply> {
  const { status, headers, message } = error instanceof Refusal ? error : new Refusal(500, (error as Error).message);
  return { status, headers, body: { error: message } };
}

function send(response: ServerResponse, { status = 200, headers, body }: Reply): void {
  response.writeHead(status, { 'content-type': 'application/json', ...HEADERS, ...headers });
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
}

/** `signIn` is what a browser is shown that opens the page without the token. It holds nothing of the project. */
export function serverFor(
  routes: Routes,
  guard: (request: IncomingMessage) => URL,
  feed: Feed,
  signIn: Reply,
): http.Server {
  const answer = async (request: IncomingMessage): Promise<Reply> => {
    try {
      return await route(routes, request, guard(request));
    } catch (error) {
      const reply = replyTo(error);
      const isPage = reply.status === 401 && /^\/(?:\?|$)/.test(request.url ?? '');
      return isPage ? { ...reply, headers: { ...reply.headers, ...signIn.headers }, body: signIn.body } : reply;
    } finally {
      // What is left of the body is dropped as it comes, so that a client that is still sending gets its answer.
      request.resume();
    }
  };
  const server = http.createServer({ requestTimeout: 30_000 }, (request, response) => {
    void answer(request).then((reply) => send(response, reply));
  });
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 1024 });
  return server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => socket.destroy());
    try {
      const { pathname, searchParams } = guard(request);
      if (pathname !== '/events') throw new Refusal(404, 'The WebSocket is at /events.');
      const since = /^\d+$/.exec(searchParams.get('since') ?? '');
      sockets.handleUpgrade(request, socket, head, (client) => feed.add(client, since ? Number(since) : undefined));
    } catch (error) {
      const { status } = replyTo(error);
      socket.end(`HTTP/1.1 ${status} ${http.STATUS_CODES[status]}\r\nconnection: close\r\n\r\n`, () =>
        socket.destroy(),
      );
    }
  });
}

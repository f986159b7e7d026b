/** Holds a browser context to the request policy: its pages, frames, popups, workers and WebSockets. */
import type { BrowserContext, BrowserContextOptions, Request, Route, WebSocketRoute } from '@playwright/test';
import { HeldBack, type Policy } from './policy.js';
import { graphQLOperation, type Outgoing } from './requests.js';
import { send, type Sender } from './send.js';

const ASSETS = new Set(['script', 'stylesheet', 'image', 'font', 'media']);

/** A service worker's requests would pass by the routes. */
export const GUARDED: BrowserContextOptions = { serviceWorkers: 'block', acceptDownloads: false };

export interface Witness {
  /** `by` is undefined for a WebSocket and its messages. */
  held: (held: HeldBack, by?: Request) => void;
  /** The app did not answer. */
  failed?: (request: Request, error: Error) => void;
}

/** Runs in the page. Playwright cannot route what these send, and apps that use them check for them first. */
function removeUnroutable(): void {
  for (const name of ['SharedWorker', 'WebTransport', 'RTCPeerConnection', 'webkitRTCPeerConnection'])
    Reflect.deleteProperty(globalThis, name);
}

/** A worker's WebSockets cannot be routed either, so the browser itself is told where they may go. */
function withSocketRule(headers: Record<string, string>, { origins }: Policy): Record<string, string> {
  const sockets = origins.map((origin) => origin.replace(/^http/, 'ws')).join(' ');
  const rules = [headers['content-security-policy'], `connect-src http: https: data: blob: ${sockets}`];
  // The cookies are in the context already, and belong to the last address of a redirect, not to the first.
  const { 'set-cookie': _stored, ...rest } = headers;
  return { ...rest, 'content-security-policy': rules.filter(Boolean).join(', ') };
}

/** The browser follows a real redirect without asking the routes. A page that moves on by itself has to ask. */
const movingOn = (url: URL): string =>
  `<!doctype html><meta http-equiv="refresh" content="0;url=${url.href.replace(/[&"<]/g, (sign) => `&#${sign.charCodeAt(0)};`)}">`;

/** A stream never ends, so it cannot be fetched and handed on. It is let through once it is seen not to redirect. */
async function passStream(route: Route, { policy, headers: own }: Sender, request: Outgoing): Promise<void> {
  const objection = policy.objectionTo(request);
  if (objection) throw objection;
  await policy.pace();
  const headers = { ...own, ...(await route.request().allHeaders()) };
  const probe = await fetch(request.url, { headers, redirect: 'manual' });
  await probe.body?.cancel();
  if (probe.headers.has('location'))
    throw new HeldBack(`GET ${request.url.pathname}`, 'it is an event stream that redirects', false);
  await route.continue({ headers });
}

async function pass(route: Route, sender: Sender): Promise<void> {
  const from = route.request();
  const request = {
    method: from.method(),
    url: new URL(from.url()),
    headers: from.headers(),
    body: from.postDataBuffer() ?? undefined,
  };
  const asset = ASSETS.has(from.resourceType()) && request.method === 'GET';
  if (from.resourceType() === 'eventsource') return passStream(route, sender, request);
  // The client adds the cookies of each address that a redirect leads to.
  delete request.headers.cookie;
  const follows = ({ method }: Outgoing): boolean => !from.isNavigationRequest() || method !== 'GET';
  const { response, next } = await send(sender, request, { asset, follows });
  await route.fulfill(
    next
      ? { contentType: 'text/html', body: movingOn(next.url) }
      : { response, headers: withSocketRule(response.headers(), sender.policy) },
  );
  await response.dispose();
}

/** The messages of GraphQL over a WebSocket that only ask. */
function onlyAsks(url: URL, message: string | Buffer): boolean {
  try {
    const { type, payload } = JSON.parse(String(message)) as { type?: string; payload?: unknown };
    if (/^(?:connection_init|ping|pong)$/.test(type ?? '')) return true;
    return graphQLOperation({ method: 'POST', url, body: JSON.stringify(payload) }) === 'query';
  } catch {
    return false;
  }
}

async function passSocket(socket: WebSocketRoute, policy: Policy, witness: Witness): Promise<void> {
  const url = new URL(socket.url());
  const refusal = policy.objectionTo({ method: 'GET', url });
  if (refusal) {
    witness.held(refusal);
    return socket.close();
  }
  const server = socket.connectToServer();
  socket.onMessage((message) => {
    const objection = onlyAsks(url, message) ? undefined : policy.objectionTo({ method: 'WS', url });
    if (objection) witness.held(objection);
    else server.send(message);
  });
}

/** A test that nobody watches must fail as it would with no guard, so that an app that is down is seen to be. */
const reasonFor = ({ message }: Error): string =>
  /ECONNREFUSED/.test(message)
    ? 'connectionrefused'
    : /ENOTFOUND|EAI_AGAIN/.test(message)
      ? 'namenotresolved'
      : 'connectionfailed';

/** The context must have been made with `GUARDED`, and have no page yet. */
export async function guard(context: BrowserContext, sender: Sender, witness: Witness): Promise<void> {
  // Chromium takes a page that we hand it for one from the internet, and would cut its sockets to a local app.
  // Other browsers have neither the rule nor the permission.
  await context.grantPermissions(['local-network-access']).catch(() => undefined);
  await context.addInitScript(removeUnroutable);
  await context.routeWebSocket(/./, (socket) => passSocket(socket, sender.policy, witness));
  await context.route(/./, (route) =>
    pass(route, sender).catch(async (error: Error) => {
      if (error instanceof HeldBack) witness.held(error, route.request());
      else witness.failed?.(route.request(), error);
      // An aborted navigation leaves the page as it was. The context may have closed by now.
      await route
        .abort(error instanceof HeldBack || witness.failed ? 'aborted' : reasonFor(error))
        .catch(() => undefined);
    }),
  );
}

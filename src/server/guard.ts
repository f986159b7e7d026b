/** What every request must pass, a WebSocket's too: its Host, its Origin, the token and the rate. */
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { Refusal } from './refusal.js';

const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]'];
/** Requests a minute. Strangers have an allowance of their own, so they cannot use up the token holder's. */
const RATES = { stranger: 60, write: 300, read: 3000 };
/** A browser can give no header to a page that it opens or to a WebSocket. */
const TOKEN_IN_QUERY = ['/', '/events'];

/** A minute's worth may come at once. */
function allowance(perMinute: number): () => void {
  let [left, time] = [perMinute, performance.now()];
  return () => {
    const now = performance.now();
    [left, time] = [Math.min(perMinute, left + ((now - time) / 60_000) * perMinute), now];
    if (left < 1) throw new Refusal(429, 'Too many requests.', { 'retry-after': '1' });
    left--;
  };
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** `origins` are the server's other addresses, as behind a proxy. The guard returns the request's URL, or throws. */
export function guardWith(token: string, origins: URL[]): (request: IncomingMessage) => URL {
  const spend = { stranger: allowance(RATES.stranger), write: allowance(RATES.write), read: allowance(RATES.read) };
  return ({ headers, method, socket, url: target = '' }) => {
    const url = target.startsWith('/') ? URL.parse(`http://${headers.host}${target}`) : null;
    if (!url) throw new Refusal(400, 'The request has no valid address.');
    // Any other name may be a stranger's, pointed at this machine.
    const own = socket.localAddress?.replace(/^::ffff:/, '');
    const names = [...LOOPBACK, own, `[${own}]`, ...origins.map(({ hostname }) => hostname)];
    if (url.username || !names.includes(url.hostname))
      throw new Refusal(403, 'The Host is not this server. List its address under serve.origins.');
    if (headers.origin !== undefined && ![url, ...origins].some(({ origin }) => origin === headers.origin))
      throw new Refusal(403, 'The Origin is not this server. List its address under serve.origins.');
    const given =
      /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1] ??
      (TOKEN_IN_QUERY.includes(url.pathname) ? url.searchParams.get('token') : null);
    if (!timingSafeEqual(digest(given ?? ''), digest(token))) {
      spend.stranger();
      throw new Refusal(401, 'The token is missing or wrong. Send: Authorization: Bearer TOKEN', {
        'www-authenticate': 'Bearer',
      });
    }
    spend[method === 'GET' ? 'read' : 'write']();
    return url;
  };
}

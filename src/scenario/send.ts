/** Sends a request under the policy. Redirects are followed here, since Playwright would follow them unasked. */
import type { APIRequestContext, APIResponse } from '@playwright/test';
import type { Policy } from './policy.js';
import type { Outgoing } from './requests.js';

const MOST_REDIRECTS = 10;
const TIMEOUT = 30_000;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

/** Whose requests these are. */
export interface Sender {
  policy: Policy;
  /** It keeps the cookies. */
  client: APIRequestContext;
  /** The user's own, which go to the environment's origins alone. */
  headers: Record<string, string>;
  /** Waits for a turn to send, in place of the policy. */
  pace?: () => Promise<void>;
  /** While the user is signing in, tells the requests that are a part of that. */
  signsIn?: (request: Outgoing) => boolean;
}

export interface Sent {
  response: APIResponse;
  /** The last request, which `response` answers. */
  request: Outgoing;
  /** Where `response` redirects to, if that was not followed. The policy allows it. */
  next?: Outgoing;
  /** The milliseconds that the last request took. */
  duration: number;
}

interface Options {
  /** A script, a style or an image: it may be anywhere, and is not paced. */
  asset?: boolean;
  follows?: (next: Outgoing) => boolean;
  /** With false, a redirect is the answer, wherever it leads. */
  redirects?: boolean;
}

function redirected(request: Outgoing, response: APIResponse): Outgoing | undefined {
  const { location } = response.headers();
  if (!REDIRECTS.has(response.status()) || !location) return undefined;
  const url = new URL(location, request.url);
  const repeats = response.status() >= 307;
  const isKept = ([name]: [string, string]): boolean =>
    (repeats || !/^content-/i.test(name)) && (url.origin === request.url.origin || !/^authorization$/i.test(name));
  const headers = Object.fromEntries(Object.entries(request.headers ?? {}).filter(isKept));
  return repeats ? { ...request, url, headers } : { method: 'GET', url, headers };
}

/** Throws `HeldBack` if the policy objects to the request or to any that it leads to. */
export async function send(
  sender: Sender,
  first: Outgoing,
  { asset, follows, redirects = true }: Options = {},
): Promise<Sent> {
  const { policy, client } = sender;
  const admit = (request: Outgoing): void => {
    if (asset && !policy.owns(request.url)) return;
    const objection = policy.objectionTo(request, sender.signsIn?.(request));
    if (objection) throw objection;
  };
  admit(first);
  for (let request = first, hops = 0; hops <= MOST_REDIRECTS; hops++) {
    if (!asset) await (sender.pace ? sender.pace() : policy.pace());
    const started = performance.now();
    const response = await client.fetch(request.url.href, {
      method: request.method,
      headers: { ...(policy.owns(request.url) && sender.headers), ...request.headers },
      // A string would be sent as JSON text wherever it is not JSON already.
      data: request.body === undefined ? undefined : Buffer.from(request.body),
      maxRedirects: 0,
      timeout: TIMEOUT,
    });
    const duration = performance.now() - started;
    const next = redirects ? redirected(request, response) : undefined;
    if (next) admit(next);
    if (!next || follows?.(next) === false) return { response, request, next, duration };
    await response.dispose();
    request = next;
  }
  throw new Error(`${first.url.pathname} redirects more than ${MOST_REDIRECTS} times.`);
}

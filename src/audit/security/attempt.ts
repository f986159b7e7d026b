/** A request as data, which a check sends as several users. */
import type { Method } from '../../api/contract.js';
import type { Api } from '../../api/runtime/api.js';
import type { RequestOptions } from '../../api/runtime/encode.js';
import { excerptOf, showRequest, type Reply } from '../../api/runtime/reply.js';

export interface Attempt extends RequestOptions {
  method: string;
  path: string;
}

/** A redirect is not followed: the login page that it leads to would answer 200. */
export const attempt = (api: Api, { method, path, ...options }: Attempt, more: RequestOptions = {}): Promise<Reply> =>
  api.send(method.toUpperCase() as Method, path, {
    redirects: false,
    ...options,
    ...more,
    headers: { ...options.headers, ...more.headers },
    query: { ...options.query, ...more.query },
  });

export const showReply = (reply: Reply): string => `${showRequest(reply)} answered ${reply.status}`;

export const evidenceOf = (reply: Reply): string => `${reply.status} ${excerptOf(reply, 200)}`;

/** A refusal to others means nothing unless the same request works for somebody. */
export async function rightful(api: Api, request: Attempt): Promise<Reply> {
  const reply = await attempt(api, request);
  if (reply.ok) return reply;
  throw new Error(`${showReply(reply)} to ${api.user}, who should be let through: ${excerptOf(reply, 200)}`);
}

/**
 * The HTTP calls that a test makes itself. Playwright's request contexts have no events, and wrapping their methods
 * would move each step's location into our code, so this listens where Node publishes them.
 */
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { ClientRequest, IncomingMessage } from 'node:http';
import zlib from 'node:zlib';
import { MOST_BODY, tellingHeaders, type Exchange } from './observation.js';

const CHANNEL = 'http.client.response.finish';

/** Only the start of a body is kept, so its stream does not end. */
function decoded(bytes: Buffer, encoding: string | undefined): string {
  if (encoding === 'br')
    return zlib.brotliDecompressSync(bytes, { finishFlush: zlib.constants.BROTLI_OPERATION_FLUSH }).toString();
  return (encoding ? zlib.unzipSync(bytes, { finishFlush: zlib.constants.Z_SYNC_FLUSH }) : bytes).toString();
}

/** Copies the chunks as they arrive. Listening for them would start the stream before its owner is ready. */
function tap(response: IncomingMessage): () => Promise<string> {
  const chunks: Buffer[] = [];
  const push = response.push.bind(response);
  let room = MOST_BODY;
  response.push = (chunk: Buffer | null, encoding) => {
    if (chunk && room > 0) chunks.push(Buffer.from(chunk.subarray(0, room)));
    room -= chunk?.length ?? 0;
    return push(chunk, encoding);
  };
  const encoding = response.headers['content-encoding'];
  return async () => decoded(Buffer.concat(chunks), encoding);
}

/** Returns the function that stops it. */
export function watchCalls(onCall: (exchange: Exchange, body: () => Promise<string>) => void): () => void {
  const listener = (message: unknown): void => {
    const { request, response } = message as { request: ClientRequest; response: IncomingMessage };
    const url = URL.parse(request.path, `${request.protocol}//${String(request.getHeader('host') ?? request.host)}`);
    if (!url || response.headers.upgrade) return;
    const { statusCode: status, headers } = response;
    onCall(
      { method: request.method, url: url.href, kind: 'api', status, headers: tellingHeaders(headers) },
      tap(response),
    );
  };
  subscribe(CHANNEL, listener);
  return () => void unsubscribe(CHANNEL, listener);
}

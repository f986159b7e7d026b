// One address for an API that is started afresh for each fault. It notes each request that passes.
import http from 'node:http';
import { listen } from '../apps/sites.mjs';

/** Set `target` to the API's own address. */
export async function front() {
  const { server, url } = await listen();
  const it = { url, target: undefined, seen: [], close: () => server.close().closeAllConnections() };
  server.removeAllListeners('request').on('request', (request, response) => {
    const { method, headers, url: path } = request;
    const onward = http.request(new URL(path, it.target), { method, headers }, (answer) => {
      it.seen.push({ time: Date.now(), method, path: path.split('?')[0], status: answer.statusCode });
      answer.pipe(response.writeHead(answer.statusCode, answer.rawHeaders));
    });
    request.pipe(onward.on('error', () => response.destroy()));
  });
  return it;
}

// Serves static apps on loopback.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';

const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
};

export async function listen(handler) {
  const server = http.createServer(handler).listen(0, '127.0.0.1').unref();
  await once(server, 'listening');
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

/** `mounts` maps the start of a path to a folder. `edit` may rewrite each page. */
export async function serveFolders(mounts, edit = (html) => html) {
  const { url } = await listen((request, response) => {
    const route = new URL(request.url, 'http://site').pathname.replace(/\/$/, '/index.html');
    const file = Object.entries(mounts)
      .filter(([start]) => route.startsWith(start))
      .map(([start, folder]) => path.join(folder, route.slice(start.length)))
      .find((one) => fs.statSync(one, { throwIfNoEntry: false })?.isFile());
    if (!file) return response.writeHead(404).end();
    response.writeHead(200, { 'content-type': TYPES[path.extname(file)] ?? 'application/octet-stream' });
    return response.end(file.endsWith('.html') ? edit(fs.readFileSync(file, 'utf8')) : fs.readFileSync(file));
  });
  return url;
}

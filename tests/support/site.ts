// Serves pages on loopback, and records what they report having done.
import { once } from 'node:events';
import http from 'node:http';

// A click on an element with data-does, or a call of did(), is reported before the page goes on.
const REPORTING = `<!doctype html><script>
function did(what) { const request = new XMLHttpRequest(); request.open('POST', '/did?' + new URLSearchParams({ page: top === self ? location.pathname : new URL(document.referrer).pathname, what }), false); request.send(); }
addEventListener('click', (event) => { const what = event.composedPath().find((node) => node.dataset?.does)?.dataset.does; if (what) did(what); }, true);
</script>`;

export async function listen(handler) {
  const server = http.createServer(handler).listen(0, '127.0.0.1').unref();
  await once(server, 'listening');
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

/** `pages` maps a path to HTML or to a request handler, and may be changed between runs. */
export async function serve(pages = {}) {
  const site = {
    pages,
    done: {},
    /** What the page at `path` has done since this was last asked. */
    take(path) {
      const done = site.done[path] ?? [];
      delete site.done[path];
      return done;
    },
  };
  const { url } = await listen((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://site');
    if (pathname === '/did') (site.done[searchParams.get('page')] ??= []).push(searchParams.get('what'));
    const page = site.pages[pathname];
    if (typeof page === 'function') return page(request, response);
    response.writeHead(page === undefined && pathname !== '/did' ? 404 : 200, {
      'content-type': 'text/html; charset=utf-8',
    });
    response.end(page === undefined ? '' : REPORTING + page);
  });
  return Object.assign(site, { url });
}

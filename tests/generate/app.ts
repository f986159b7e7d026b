// A small app on loopback, with a login, a list of notes, some unsound pages and an API.
import { randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { Project } from '../support/project.ts';
import { listen } from '../support/site.ts';

export const PASSWORD = 'correct-horse-9';

const LOGIN = `<h1>Sign in</h1><form method="post" action="/login"><label>Email <input name="email"></label>
<label>Password <input type="password" name="password"></label><button>Sign in</button></form>`;
const FORM =
  '<form method="post" action="/notes"><label>Title <input name="title"></label><button>Save</button></form>';

const getting = (summary) => ({
  get: {
    summary,
    tags: [summary],
    responses: { 200: { description: 'OK', content: { 'application/json': { schema: { type: 'array' } } } } },
  },
});
export const documentOf = (...names) =>
  JSON.stringify({
    openapi: '3.0.3',
    info: { title: 'Notes', version: '1' },
    paths: Object.fromEntries(names.map((name) => [`/api/${name}`, getting(name)])),
  });

export async function startApp() {
  const app = { notes: [], requests: [], visits: 0, isDown: false, onRequest: () => undefined };
  const sessions = new Set();
  const pages = {
    '/': () => '<h1>Home</h1><a href="/about">About</a>',
    '/about': () => '<h1>About us</h1>',
    // Nothing links to these, so only a scripted model writes tests of them.
    '/notes': () => `<h1>Notes</h1>${FORM}<ul>${app.notes.map((note) => `<li>${note}</li>`).join('')}</ul>`,
    '/welcome': () => `<h1>${app.visits++ === 0 ? 'First visit' : 'Back again'}</h1>`,
    '/broken': () => '<h1>Report</h1><script>missing()</script>',
    '/slow': () => '<h1>At last</h1>',
  };
  const { url } = await listen(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://app');
    const form = new URLSearchParams(await text(request));
    const asked = `${request.method} ${pathname}`;
    const html = (body, status = 200) =>
      response
        .writeHead(status, { 'content-type': 'text/html' })
        .end(`<!doctype html><title>Notes</title><main>${body}</main>`);
    const redirect = (location, headers) => response.writeHead(303, { location, ...headers }).end();
    if (app.isDown) return request.socket.destroy();
    app.requests.push(asked);
    await app.onRequest(asked);
    if (pathname.startsWith('/api/')) return response.writeHead(200, { 'content-type': 'application/json' }).end('[]');
    if (asked === 'GET /login') return html(LOGIN);
    if (asked === 'POST /login') {
      if (form.get('password') !== PASSWORD) return html(`<p role="alert">Wrong email or password.</p>${LOGIN}`, 401);
      const session = randomUUID();
      sessions.add(`session=${session}`);
      return redirect('/', { 'set-cookie': `session=${session}; HttpOnly` });
    }
    if (!sessions.has(request.headers.cookie)) return redirect('/login');
    if (asked !== 'POST /notes') return pages[pathname] ? html(pages[pathname]()) : html('Not found', 404);
    app.notes.push(form.get('title'));
    return redirect('/notes');
  });
  return Object.assign(app, { url });
}

export const settingsOf = ({ writes = true, ...generate } = {}) =>
  JSON.stringify({
    environments: { local: { writes, users: { ada: { username: 'ada@example.test', password: '${ADA_PASSWORD}' } } } },
    generate: { security: false, accessibility: false, performance: false, ...generate },
  });

export const ENV = { ADA_PASSWORD: PASSWORD };

export const projectFor = (app, settings, files = {}) =>
  new Project(
    { 'intentwright.config.yaml': settingsOf(settings), ...files },
    { wrap: true, testDir: 'e2e', expect: { timeout: 2500 }, use: { baseURL: app.url } },
  );

/** The text of each file under e2e/. */
export const specsOf = (project) =>
  Object.fromEntries(project.files().flatMap((file) => (file.startsWith('e2e') ? [[file, project.read(file)]] : [])));

// The pages that the speed benchmarks run on. Each counts its clicks, so that a timed step is known to have happened.
import { once } from 'node:events';
import http from 'node:http';

const shell = (body) => `<!doctype html><title>Bench</title>
  <header><a href="#">Home</a> <a href="#">Pricing</a> <a href="#">Help</a></header><main>${body}</main>
  <script>addEventListener('click', ({ target }) => (window.clicked = target.closest('tr')?.dataset.id ?? target.textContent))</script>`;

const repeat = (count, write) => Array.from({ length: count }, (_, i) => write(i + 1)).join('');

const PAGES = {
  login: () => `<h1>Welcome back</h1>
    <form onsubmit="event.preventDefault(); this.nextElementSibling.textContent = 'Signed in'">
      <p><label>Email <input id="email"></label><p><label>Password <input id="password" type="password"></label>
      <p><label>Region <select><option>Europe<option>Asia</select></label><p><label><input type="checkbox"> Remember me</label>
      <p><button id="submit">Sign in</button> <a href="#">Forgot password</a>
    </form><p role="status"></p>`,
  table: (
    rows,
  ) => `<h1>Invoices</h1><table><thead><tr><th>Invoice<th>Customer<th>Amount<th>Status<th>Actions</thead><tbody>
    ${repeat(rows, (n) => `<tr data-id="${n}"><td>INV-${n}<td>Customer ${n % 97}<td>$${(n % 90) + 10}.00<td>Open<td><button class="view">View</button> <button class="resend">Resend</button>`)}</table>`,
  // The same controls as buttons or, after a redesign, as links.
  tools: (count, tag) => `<h1>Tools</h1>${repeat(count, (n) => `<${tag} href="#">Tool ${n}</${tag}> `)}`,
};

/** Serves `/login`, `/table?size=N` and `/tools?size=N&tag=T` on loopback. */
export async function servePages() {
  const server = http.createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://bench');
    const page = PAGES[pathname.slice(1)]?.(
      Number(searchParams.get('size')),
      searchParams.get('tag') === 'a' ? 'a' : 'button',
    );
    response.writeHead(page ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' }).end(page && shell(page));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

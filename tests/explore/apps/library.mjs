// A server-rendered lending library: tables, slugs, pages of rows, confirm(), and the browser's own validation.
import { text } from 'node:stream/consumers';

export const USER = { username: 'librarian', password: 'sample-shelf-password' };
export const FAULTS = `any-password logout-keeps-session open-to-guests search-ignored search-needs-case filter-ignored
  sort-as-text sort-one-way page-repeats wrong-book create-lost create-drops-author double-escaped count-stuck edit-lost
  edit-form-blank delete-lost delete-takes-neighbour no-confirm archive-lost title-optional negative-copies broken-link
  stats-error script-error blank-column no-notice`.split(/\s+/);

const GENRES = ['Fiction', 'History', 'Science'];
const SEEDS =
  `Winter Orchard,The Salt Road,Paper Lanterns,A Map of Rivers,Night Ferry,The Glass Orchard,Small Engines,Harbour Lights,
  Old Growth,Counting Stars,The Long Field,Quiet Machines`.split(/,\s*/);
const PER_PAGE = 8;
const escape = (value) => String(value).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
const slugOf = (title) => title.toLowerCase().replace(/\W+/g, '-');
const options = (all, chosen) =>
  all.map((one) => `<option${one === chosen ? ' selected' : ''}>${one}</option>`).join('');

/** `requests` has every request that could change data, and `books` the data itself. */
export function createApp(faults = []) {
  const has = (fault) => faults.includes(fault);
  const books = SEEDS.map((title, i) => ({
    slug: slugOf(title),
    title,
    author: ['I. Marsh', 'T. Okoro', 'B. Lind', 'R. Adler'][i % 4],
    genre: GENRES[i % 3],
    copies: ((i * 7) % 12) + 2,
    notes: `Shelved under ${title}.`,
  }));
  const [sessions, requests] = [new Map(), []];

  const page = (session, title, body, status = 200) => {
    const notice = session?.notice && !has('no-notice') ? `<div class="flash">${escape(session.notice)}</div>` : '';
    if (session) session.notice = '';
    const links = `<a href="/">Overview</a> <a href="/books">Books</a> <a href="${has('broken-link') ? '/statistics' : '/stats'}">Statistics</a>
      <a href="/calendar">Opening days</a> <a href="/account">My account</a> <a href="/logout">Log out</a>`;
    const top = `<div id="top">${session ? links : ''}</div>${notice}<h1>${escape(title)}</h1>`;
    return {
      status,
      body: `<!doctype html><title>${escape(title)}</title>${top}${body}<hr><small>Served at ${new Date().toISOString()}</small>`,
    };
  };
  const go = (session, location, notice = '') =>
    Object.assign(session, { notice }) && { status: 303, headers: { location } };
  const post = (action, label, more = '') =>
    `<form method="post" action="${action}" ${more}><button>${label}</button></form>`;
  const login = (problem = '') =>
    page(
      undefined,
      'Staff entrance',
      `<p>${problem}</p><form method="post" action="/door">User <input name="u"><br>Password <input type="password" name="p"><br><input type="submit" value="Log in"></form>`,
    );
  const form = (book = {}, problem = '') => `<p class="problem">${problem}</p><form method="post">
    <p><label>Title <input name="title" ${has('title-optional') ? '' : 'required'} value="${escape(book.title ?? '')}"></label>
    <p><label>Author <input name="author" required value="${escape(book.author ?? '')}"></label>
    <p><label>Genre <select name="genre">${options(GENRES, book.genre)}</select></label>
    <p><label>Copies <input name="copies" type="number" value="${book.copies ?? 1}"></label>
    <p><label>Notes <textarea name="notes">${escape(book.notes ?? '')}</textarea></label><p><button>Save</button></form>`;

  function listing(session, query) {
    const { q = '', genre = '', sort, down, page: at = 1 } = query;
    const fits = ({ title }) =>
      has('search-ignored') ||
      (has('search-needs-case') ? title.includes(q) : title.toLowerCase().includes(q.toLowerCase()));
    const found = books.filter((book) => fits(book) && (!genre || has('filter-ignored') || book.genre === genre));
    const order = (a, b) =>
      sort === 'copies' && !has('sort-as-text') ? a[sort] - b[sort] : String(a[sort]).localeCompare(b[sort]);
    if (sort) found.sort((a, b) => order(a, b) * (down && !has('sort-one-way') ? -1 : 1));
    const from = (at - 1) * (PER_PAGE - has('page-repeats'));
    const head = (key, label) =>
      `<th><a href="/books?sort=${key}${sort === key && !down ? '&down=1' : ''}">${label}</a>`;
    const link = (to, label) => `<a href="/books?${new URLSearchParams({ ...query, page: to })}">${label}</a>`;
    const rows = found
      .slice(from, from + PER_PAGE)
      .map(
        (book) =>
          `<tr><td><a href="/books/${book.slug}">${escape(book.title)}</a><td>${has('blank-column') ? '' : escape(book.author)}<td>${book.genre}<td>${book.copies}`,
      );
    return page(
      session,
      'Books',
      `<form><input name="q" placeholder="Search titles" value="${escape(q)}">
      <select name="genre" aria-label="Genre"><option value="">All genres</option>${options(GENRES, genre)}</select><button>Go</button></form>
      <p><a href="/books/new">Add a book</a></p>${post('/books/wipe', 'Delete all')}
      ${rows.length > 0 ? `<table><tr>${head('title', 'Title')}<th>Author<th>Genre${head('copies', 'Copies')}${rows.join('')}</table>` : '<p>No books match.</p>'}
      <p>${at > 1 ? link(at - 1, '« Previous') : ''} ${from + PER_PAGE < found.length ? link(+at + 1, 'Next »') : ''}</p>`,
    );
  }

  function detail(session, book) {
    const notes = has('double-escaped') ? escape(escape(book.notes)) : escape(book.notes);
    const asks = has('no-confirm') ? '' : `onsubmit="return confirm('Really?')"`;
    return page(
      session,
      book.title,
      `<table><tr><th>Author<td>${escape(book.author)}<tr><th>Genre<td>${book.genre}<tr><th>Copies<td>${book.copies}
      <tr><th>Status<td>${book.archived ? 'Archived' : 'On the shelf'}<tr><th>Viewed<td>${new Date().toUTCString()}</table><p>${notes}</p>
      <a href="/books/${book.slug}/edit">Edit</a>${post(`/books/${book.slug}/archive`, book.archived ? 'Restore' : 'Archive')}${post(`/books/${book.slug}/delete`, 'Delete', asks)}`,
    );
  }

  function save(session, book, body) {
    if (!body.title && !has('title-optional')) return page(session, 'New book', form(body, 'A title is needed.'), 422);
    if (body.copies < 0 && !has('negative-copies'))
      return page(session, 'New book', form(body, 'Copies cannot be negative.'), 422);
    if (book)
      return go(
        session,
        `/books/${Object.assign(book, has('edit-lost') ? {} : body).slug}`,
        'Your changes were saved.',
      );
    const made = { ...body, slug: slugOf(body.title), ...(has('create-drops-author') && { author: '' }) };
    if (!has('create-lost')) books.unshift(made);
    return go(
      session,
      has('create-lost') ? '/books' : `/books/${made.slug}`,
      `Book ${Date.now()} was added to the shelf.`,
    );
  }

  function answer(method, url, body, cookie) {
    const [, section, slug, verb] = url.pathname.split('/');
    if (section === 'door' && method === 'POST') {
      if (body.u !== USER.username || (body.p !== USER.password && !has('any-password')))
        return login('That is not the right password.');
      const id = `sid=${crypto.randomUUID()}`;
      sessions.set(id, {});
      return { status: 303, headers: { location: '/', 'set-cookie': id } };
    }
    const session = sessions.get(cookie) ?? (has('open-to-guests') && section === 'books' ? {} : undefined);
    if (!session) return section === 'door' ? login() : go({}, '/door');
    if (section === 'logout' && !has('logout-keeps-session')) sessions.delete(cookie);
    if (section === 'logout') return go({}, '/door');
    if (section === 'door') return login();
    if (section === '')
      return page(
        session,
        'Overview',
        `<p>Everything that the branch has on its shelves.</p><p><b>${has('count-stuck') ? SEEDS.length : books.length}</b> titles</p>`,
      );
    if (section === 'stats')
      return has('stats-error')
        ? page(session, 'Oops', '', 500)
        : page(
            session,
            'Statistics',
            `<p>Loans are counted every night.</p>${has('script-error') ? '<script>drawChart()</script>' : ''}`,
          );
    if (section === 'calendar')
      return page(
        session,
        'Opening days',
        `<a href="/calendar?month=${Number(url.searchParams.get('month')) + 1}">Following month</a>`,
      );
    if (section === 'account')
      return page(
        session,
        'My account',
        `<form method="post"><label>Nickname <input name="nick"></label><button>Save</button></form>${post('/account/fines', 'Pay fines')}`,
      );
    if (section !== 'books') return page(session, 'Not found', '', 404);
    if (!slug) return listing(session, Object.fromEntries(url.searchParams));
    if (slug === 'wipe') return books.splice(0) && go(session, '/books');
    if (slug === 'new') return method === 'POST' ? save(session, undefined, body) : page(session, 'New book', form());
    const book = books.find((one) => one.slug === slug);
    if (!book) return page(session, 'Not found', '', 404);
    if (verb === 'edit')
      return method === 'POST'
        ? save(session, book, body)
        : page(session, 'Edit book', form(has('edit-form-blank') ? { title: book.title } : book));
    if (verb === 'archive' && !has('archive-lost')) book.archived = !book.archived;
    if (verb === 'archive') return go(session, `/books/${slug}`);
    if (verb === 'delete' && !has('delete-lost'))
      books.splice(books.indexOf(book), has('delete-takes-neighbour') ? 2 : 1);
    return verb
      ? go(session, '/books', 'The book was removed.')
      : detail(session, has('wrong-book') && SEEDS.includes(book.title) ? books.at(-1) : book);
  }

  async function handle(request, response) {
    const [url, body] = [
      new URL(request.url, 'http://library'),
      Object.fromEntries(new URLSearchParams(await text(request))),
    ];
    if (request.method !== 'GET') requests.push(`${request.method} ${url.pathname}`);
    const { status, headers, body: html } = answer(request.method, url, body, request.headers.cookie);
    response.writeHead(status, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(html);
  }
  return { handle, books, requests, sessions };
}

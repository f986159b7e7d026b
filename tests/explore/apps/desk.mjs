// The server of a single-page help desk: cards, modals, toasts, menus, tabs, and a token in localStorage.
import fs from 'node:fs';
import { json } from 'node:stream/consumers';

export const USER = { username: 'agent@example.test', password: 'sample-desk-password' };
export const FAULTS =
  `any-password logout-keeps-token search-ignored filter-ignored sort-reversed load-more-repeats create-lost
  create-drops-priority create-twice no-validation no-toast edit-lost delete-lost cancel-deletes resolve-lost count-wrong
  tab-dead modal-stays team-error wrong-ticket undefined-text`.split(/\s+/);

const SUBJECTS =
  'Printer jams,VPN drops at noon,Broken chair,New laptop needed,Printer toner low,Door badge fails,Slow wiki'.split(
    ',',
  );

export function createApp(faults = []) {
  const has = (fault) => faults.includes(fault);
  const tickets = SUBJECTS.map((subject, i) => ({
    id: 100 + i,
    subject,
    email: `person${i}@example.test`,
    priority: ['Low', 'Normal', 'Urgent'][i % 3],
    done: i % 4 === 3,
    opened: Date.now() - i * 1e7,
  }));
  const requests = [];
  let nextId = 200;

  function api(method, [section, id], body, token) {
    if (section === 'enter') {
      const isRight = body.email === USER.username && (body.password === USER.password || has('any-password'));
      return isRight ? [200, { token: 'desk-token-1234567890' }] : [401, { message: 'Those details are not right' }];
    }
    if (token !== 'desk-token-1234567890') return [401, {}];
    if (section === 'team')
      return has('team-error')
        ? [500, {}]
        : [
            200,
            [
              ['Ada Reyes', 'Lead'],
              ['Kit Obi', 'Agent'],
              ['Lu Chen', 'Agent'],
            ],
          ];
    const ticket = tickets.find((one) => one.id === Number(id));
    if (method === 'POST') {
      const made = {
        ...body,
        id: nextId++,
        opened: Date.now(),
        ...(has('create-drops-priority') && { priority: 'Low' }),
      };
      if (!has('create-lost')) tickets.unshift(made, ...(has('create-twice') ? [{ ...made, id: nextId++ }] : []));
      return [201, made];
    }
    if (method === 'PATCH' && !has('done' in body ? 'resolve-lost' : 'edit-lost')) Object.assign(ticket, body);
    if (method === 'DELETE' && !has('delete-lost'))
      tickets.splice(ticket ? tickets.indexOf(ticket) : 0, ticket ? 1 : Infinity);
    return [200, method === 'GET' ? tickets : {}];
  }

  async function handle(request, response) {
    const { method, url, headers } = request;
    if (method !== 'GET') requests.push(`${method} ${url}`);
    if (!url.startsWith('/api/')) {
      const page = fs.readFileSync(new URL('desk.html', import.meta.url), 'utf8');
      return response
        .writeHead(200, { 'content-type': 'text/html; charset=utf-8' })
        .end(page.replace('FAULTS', JSON.stringify(faults)));
    }
    const [status, body] = api(
      method,
      url.split('/').slice(2),
      await json(request).catch(() => ({})),
      headers['x-token'],
    );
    return response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  }
  return { handle, tickets, requests };
}

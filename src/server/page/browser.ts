/** Runs in the live page: follows the events, fetches the parts that they change, and sends what the person does. */
import { enliven } from '../../report/page/browser.js';
import type { FeedEvent } from '../feed.js';
import { streamLine } from './lines.js';
import type { PARTS } from './parts.js';

type Part = keyof typeof PARTS;

const TOKEN = 'intentwright-token';
const MOST_LINES = 500;
const LONGEST_LINE = 400;
const GATHER_MS = 150;
const RECONNECT_MS = 2000;
const RESULTS: Part[] = ['runs', 'causes', 'findings', 'drafts'];
const CHANGES: Partial<Record<FeedEvent['type'], Part[]>> = {
  'run.queued': ['runs'],
  'run.started': ['runs'],
  'run.finished': ['runs', 'causes'],
  'scan.finished': RESULTS,
  'drafts.promoted': ['drafts'],
  'chat.started': ['chat'],
  'chat.finished': ['chat', 'drafts'],
};

const one = <Found extends HTMLElement>(selector: string): Found => document.querySelector(selector) as Found;
const token = (): string => sessionStorage.getItem(TOKEN) ?? '';
const complain = ({ message }: { message: string }): void => void (one('#fault').textContent = message);
const stale = new Set<Part>();
const shown = new Map<Part, string>();
let refreshing = Promise.resolve();
let socket: WebSocket | undefined;

/** Paths are relative, so that the page works under a proxy's prefix. */
async function call(method: string, path: string, body?: object): Promise<{ html?: string }> {
  const response = await fetch(path, {
    method,
    headers: { authorization: `Bearer ${token()}` },
    body: JSON.stringify(body),
  });
  if (response.status === 401) {
    sessionStorage.removeItem(TOKEN);
    document.body.className = 'signed-out';
    throw new Error('That token is wrong, or the server has a new one.');
  }
  const answer = (await response.json()) as { html?: string; error?: string };
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** Stays at the end of a log, unless the reader has scrolled up. */
function following(log: HTMLElement, change: () => void): void {
  const wasAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  change();
  if (wasAtEnd) log.scrollTop = log.scrollHeight;
}

async function load(name: Part): Promise<void> {
  const { html = '' } = await call('GET', `parts/${name}`);
  if (shown.get(name) === html) return;
  shown.set(name, html);
  const part = one(`[data-part=${name}]`);
  const folds = (): HTMLDetailsElement[] => [...part.querySelectorAll('details')];
  const keyOf = (fold: Element): string => fold.querySelector('summary')?.textContent.replace(/\d+/g, '') ?? '';
  const opened = new Map(folds().map((fold) => [keyOf(fold), fold.open]));
  const hadFocus = part.contains(document.activeElement);
  following(part, () => (part.innerHTML = html));
  for (const fold of folds()) fold.open = opened.get(keyOf(fold)) ?? fold.open;
  enliven(part);
  if (hadFocus) Object.assign(part, { tabIndex: 0 }).focus({ preventScroll: true });
}

function refresh(parts: Part[]): void {
  const isDue = stale.size > 0;
  for (const part of parts) stale.add(part);
  if (isDue || stale.size === 0) return;
  refreshing = refreshing.then(async () => {
    await new Promise((resolve) => setTimeout(resolve, GATHER_MS));
    const loads = [...stale].map((part) => load(part).catch(complain));
    stale.clear();
    await Promise.all(loads);
  });
}

function show(event: FeedEvent): void {
  refresh(CHANGES[event.type] ?? []);
  const line = streamLine(event);
  if (!line) return;
  const row = Object.assign(document.createElement('p'), { className: line.tone ?? '' });
  const time = Object.assign(document.createElement('time'), {
    textContent: new Date(event.time).toLocaleTimeString('en-GB'),
  });
  row.append(time, line.text.slice(0, LONGEST_LINE));
  const stream = one('#stream');
  following(stream, () => stream.append(row));
  if (stream.childElementCount > MOST_LINES) stream.firstElementChild?.remove();
}

/** A refused WebSocket does not say why, so a request finds out first whether the token holds. */
async function connect(): Promise<void> {
  const link = (text: string, tone: string): void =>
    void Object.assign(one('#link'), { textContent: text, className: `badge ${tone}` });
  const retry = (): void => {
    link('Offline', 'bad');
    if (token()) setTimeout(() => void connect(), RECONNECT_MS);
  };
  try {
    await load('start');
  } catch (error) {
    if (!token()) complain(error as Error);
    return retry();
  }
  document.body.className = 'signed-in';
  if (socket && socket.readyState <= WebSocket.OPEN) return;
  const url = new URL(
    `events?${new URLSearchParams({ token: token(), since: '0' })}`,
    location.href.replace(/^http/, 'ws'),
  );
  socket = new WebSocket(url);
  socket.addEventListener('open', () => {
    link('Live', 'good');
    one('#stream').replaceChildren();
    refresh(['chat', ...RESULTS]);
  });
  socket.addEventListener('message', ({ data }) => show(JSON.parse(data as string) as FeedEvent));
  socket.addEventListener('close', retry);
}

const FORMS: Record<string, (fields: Partial<Record<string, string>>, form: HTMLFormElement) => Promise<unknown>> = {
  'sign-in'({ token: given = '' }) {
    sessionStorage.setItem(TOKEN, given.trim());
    return connect();
  },
  say: ({ text }, form) => call('POST', 'api/chat', { text }).then(() => form.reset()),
  start: ({ environment, tags = '' }) => call('POST', 'api/runs', { environment, tags: tags.match(/[^\s,]+/g) ?? [] }),
};

addEventListener('submit', (event) => {
  event.preventDefault();
  complain({ message: '' });
  const form = event.target as HTMLFormElement;
  FORMS[form.id]?.(Object.fromEntries(new FormData(form)) as Record<string, string>, form).catch(complain);
});
addEventListener('click', ({ target }) => {
  const { promote, delete: path } = (target as HTMLElement).dataset;
  if (promote ?? path) complain({ message: '' });
  if (promote) call('POST', 'api/promote', { ids: [promote] }).catch(complain);
  (target as HTMLElement).closest('[data-zoom]')?.classList.toggle('large');
  if (path) call('DELETE', path).catch(complain);
});
// What another terminal has done meanwhile may have left no event.
addEventListener('focus', () => token() && refresh(RESULTS));

const given = new URLSearchParams(location.search).get('token');
if (given) {
  sessionStorage.setItem(TOKEN, given);
  history.replaceState(null, '', location.pathname + location.hash);
}
if (token()) void connect();
else document.body.className = 'signed-out';

/** What a kept trace says of a test that ran without the fixture. Its format is Playwright's own, so every field may be absent. */
import fs from 'node:fs';
import { unzipSync } from 'fflate';
import {
  bareURL,
  isContent,
  kindOf,
  MOST_BODY,
  tellingHeaders,
  type Activity,
  type Exchange,
} from '../../intent/evidence/observation.js';
import { outlineOf, type Markup } from './markup.js';

const MOST_BYTES = 50_000_000;
const MOST_BODIES = 5;
const WANTED =
  /^\{(?:"version":\d+,)?"type":"(?:context-options|event|console|frame-snapshot|screencast-frame|resource-snapshot)"/;

interface Snapshot {
  // Of a frame.
  frameId?: string;
  frameUrl?: string;
  isMainFrame?: boolean;
  html?: Markup;
  timestamp?: number;
  // Of a request, as in a HAR file.
  time?: number;
  request?: { method: string; url: string };
  response?: {
    status: number;
    headers: { name: string; value: string }[];
    content?: { _file?: string };
    _failureText?: string;
  };
  _frameref?: string;
  _resourceType?: string;
  _monotonicTime?: number;
}

interface Line {
  type: string;
  method?: string;
  params?: {
    error?: { error?: { name: string; message: string } };
    location?: { url: string };
    type?: string;
    message?: string;
  };
  options?: { baseURL?: string };
  messageType?: string;
  text?: string;
  location?: { url: string };
  snapshot?: Snapshot;
  file?: string;
}

export interface Traced extends Activity {
  baseURL?: string;
  /** The last page in the form of an aria snapshot, with whatever only a style hides. */
  outline: () => string | undefined;
  /** Where the last frame of its screencast is. */
  picture?: { file: string; entry: string };
}

function entriesOf(zip: Uint8Array, wanted: (name: string) => boolean): Record<string, Uint8Array> {
  return unzipSync(zip, { filter: ({ name, originalSize }) => wanted(name) && originalSize < MOST_BYTES });
}

const text = (bytes: Uint8Array | undefined): string => new TextDecoder().decode(bytes);

function exchangeOf(
  { request, response, time = -1, ...own }: Snapshot,
  mainFrames: Set<unknown>,
  ended: number,
): Exchange {
  const status = response && response.status > 0 ? response.status : undefined;
  return {
    method: request?.method ?? 'GET',
    url: bareURL(request?.url ?? ''),
    kind: own._resourceType ? kindOf(own._resourceType, mainFrames.has(own._frameref)) : 'api',
    status,
    failure: status ? undefined : response?._failureText,
    ms: Math.round(time >= 0 ? time : ended - (own._monotonicTime ?? ended)),
    headers: tellingHeaders(
      Object.fromEntries(response?.headers.map(({ name, value }) => [name.toLowerCase(), value]) ?? []),
    ),
  };
}

/** Throws if the file is not a trace. */
export function readTrace(file: string): Traced {
  if (fs.statSync(file).size > 2 * MOST_BYTES) throw new Error(`it is over ${(2 * MOST_BYTES) / 1e6} MB`);
  const zip = fs.readFileSync(file);
  const lines = Object.values(entriesOf(zip, (name) => /^[^/]*trace\.(?:trace|network)$/.test(name)))
    .flatMap((bytes) => text(bytes).split('\n'))
    .filter((line) => WANTED.test(line))
    .map((line) => JSON.parse(line) as Line);
  const snapshots = lines.flatMap(({ snapshot }) => snapshot ?? []);
  const frames = snapshots.filter(({ isMainFrame }) => isMainFrame);
  const [last, mainFrames] = [frames.at(-1), new Set(frames.map(({ frameId }) => frameId))];
  const requests = snapshots
    .filter(({ request }) => request?.url.startsWith('http'))
    .toSorted((a, b) => (a._monotonicTime ?? 0) - (b._monotonicTime ?? 0))
    .map((one) => ({
      exchange: exchangeOf(one, mainFrames, last?.timestamp ?? 0),
      body: one.response?.content?._file,
    }));
  const withBody = requests
    .filter(({ exchange }) => exchange.kind === 'api' || (isContent(exchange) && (exchange.status ?? 0) >= 400))
    .slice(-MOST_BODIES);
  const bodies = withBody.length > 0 ? entriesOf(zip, (name) => withBody.some(({ body }) => body === name)) : {};
  for (const { exchange, body = '' } of withBody) exchange.body = text(bodies[body]?.subarray(0, MOST_BODY));
  const events = (method: string): NonNullable<Line['params']>[] =>
    lines.flatMap((line) => (line.method === method && line.params) || []);
  const entry = lines.findLast(({ type }) => type === 'screencast-frame')?.file;
  return {
    exchanges: requests.map(({ exchange }) => exchange),
    pageErrors: events('pageError').map(({ error, location }) => ({
      text: [error?.error?.name, error?.error?.message].filter(Boolean).join(': '),
      source: location && bareURL(location.url),
    })),
    console: lines
      .filter(({ messageType }) => messageType === 'error')
      .map(({ text: said = '', location }) => ({ text: said, source: location && bareURL(location.url) })),
    confirms: events('dialog').flatMap(({ type, message }) => (type === 'confirm' && message) || []),
    url: last?.frameUrl && bareURL(last.frameUrl),
    baseURL: lines.find(({ options }) => options?.baseURL)?.options?.baseURL,
    outline: () =>
      last && outlineOf(frames.filter(({ frameId }) => frameId === last.frameId).map(({ html }) => html ?? '')),
    picture: entry ? { file, entry } : undefined,
  };
}

export const pictureIn = ({ file, entry }: NonNullable<Traced['picture']>): Uint8Array | undefined =>
  entriesOf(fs.readFileSync(file), (name) => name === entry)[entry];

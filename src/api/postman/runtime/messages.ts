/** A request and its response, as translated scripts see them. */
import { unescape } from 'node:querystring';
import type { Json, Reply } from '../../runtime/reply.js';
import { grouped, headerLines } from '../template.js';
import type { Fields } from '../types.js';

interface Header {
  key: string;
  value: string;
}

const isNamed =
  (name: string) =>
  ({ key }: Header): boolean =>
    key.toLowerCase() === name.toLowerCase();

export class Headers {
  #list: Header[] = [];

  /** Takes any of the forms that Postman does. */
  constructor(headers: Fields | Header[] | string = []) {
    if (typeof headers === 'string' || Array.isArray(headers)) for (const one of [headers].flat()) this.add(one);
    else
      for (const [key, values] of Object.entries(headers))
        for (const value of [values].flat()) this.add({ key, value });
  }

  add(header: Json): void {
    if (typeof header === 'string') for (const [key, value] of headerLines(header)) this.add({ key, value });
    else this.#list.push({ key: header.key ?? header.name, value: String(header.value) });
  }

  remove(name: string): void {
    this.#list = this.#list.filter((header) => !isNamed(name)(header));
  }

  upsert(header: Json): void {
    this.remove(header.key);
    this.add(header);
  }

  get(name: string): Json {
    return this.#list.findLast(isNamed(name))?.value;
  }

  has(name: string, value?: Json): boolean {
    return this.#list.filter(isNamed(name)).some((header) => value === undefined || header.value === value);
  }

  all(): Json {
    return [...this.#list];
  }

  /** By their names as they were sent. */
  asWritten(): Json {
    return Object.fromEntries(this.#list.map(({ key, value }) => [key, value]));
  }

  /** By their names in lower case. */
  toObject(): Json {
    return grouped(this.#list.map(({ key, value }) => [key.toLowerCase(), value]));
  }
}

/** Before the request is sent, its texts still have their `{{variables}}`. */
export interface Sent {
  name: string;
  method: string;
  url: string;
  path: string;
  headers: Headers;
  body: Json;
  /** The body, or the fields of a form. */
  data: Json;
  query: (name: string) => Json;
}

export class Answer {
  /** What the matchers for replies take. */
  readonly http: Reply;
  readonly code: Json;
  readonly status: Json;
  readonly responseTime: Json;
  readonly responseSize: Json;
  readonly headers: Headers;

  constructor(http: Reply) {
    this.http = http;
    this.code = http.status;
    this.status = http.statusText;
    this.responseTime = Math.ceil(http.duration);
    this.responseSize = Buffer.byteLength(http.text);
    this.headers = new Headers(http.headerList.map(({ name, value }) => ({ key: name, value })));
  }

  text(): Json {
    return this.http.text;
  }

  /** A new copy each time, since a script may sort or change it. */
  json(): Json {
    if (this.http.body === undefined) throw new Error('The body is not JSON.');
    return JSON.parse(this.http.text);
  }

  /** The body as text, or parsed if `expected` is no text. */
  bodyLike(expected: unknown): Json {
    return typeof expected === 'string' ? this.http.text : this.http.body;
  }

  size(): Json {
    const header = this.http.headerList.reduce((sum, { name, value }) => sum + `${name}: ${value}\r\n`.length, 0);
    return { body: this.responseSize, header, total: this.responseSize + header };
  }
}

export class Cookies {
  readonly #values: Map<string, string>;

  constructor(cookies: { name: string; value: string }[] = []) {
    this.#values = new Map(cookies.map(({ name, value }) => [name, unescape(value)]));
  }

  get(name: string): Json {
    return this.#values.get(name);
  }

  has(name: string): boolean {
    return this.#values.has(name);
  }

  one(name: string): Json {
    return this.has(name) ? { name, value: this.get(name) } : undefined;
  }

  toObject(): Json {
    return Object.fromEntries(this.#values);
  }
}

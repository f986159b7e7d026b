/** The steps of an API test, as data. `code.ts` writes them as a spec, and `perform.ts` carries them out at once. */
import type { Endpoint, Method } from './contract.js';

// Expressions are classes so that no JSON, from a document or from a model, can pass for one.

/** A named value or reply, or a part of one: `new Ref('order', 'body', 'id')`. `api` is always there. */
export class Ref {
  readonly path: [string, ...(string | number)[]];

  constructor(...path: Ref['path']) {
    this.path = path;
  }

  at(...more: (string | number)[]): Ref {
    return new Ref(...this.path, ...more);
  }
}

/** A call of one of the functions in `runtime/values.ts`. */
export class Call {
  readonly name: keyof typeof import('./runtime/values.js');
  readonly args: Value[];
  /** The part of its result that is meant. */
  path: (string | number)[] = [];

  constructor(name: Call['name'], ...args: Value[]) {
    this.name = name;
    this.args = args;
  }

  at(...path: Call['path']): Call {
    return Object.assign(new Call(this.name, ...this.args), { path: [...this.path, ...path] });
  }
}

/** A text made of parts. */
export class Joined {
  readonly parts: Value[];

  constructor(...parts: Value[]) {
    this.parts = parts;
  }
}

/** The fields of a named value, with some of them replaced or, by undefined, left out. */
export class Amended {
  readonly base: Ref;
  readonly fields: Fields;

  constructor(base: Ref, fields: Fields) {
    this.base = base;
    this.fields = fields;
  }
}

/** An expression in TypeScript that a generator of ours has written. It can be emitted, but not performed. */
export class Code {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type Value =
  string | number | boolean | null | undefined | Ref | Call | Joined | Amended | Code | Value[] | Fields;
export interface Fields {
  [name: string]: Value;
}

export type Status = number | '2xx' | '3xx' | '4xx' | '5xx';

/** From `params` on, these are the `RequestOptions` of the runtime. */
export interface ApiRequest {
  method: Method;
  /** As the contract writes it, with `{name}` for each of `params`. */
  path: string | Joined | Code;
  /** Undefined for the default user. */
  user?: string;
  /** Reads every page of a list, into the reply's `items`. */
  allPages?: boolean;
  params?: Fields;
  query?: Fields;
  headers?: Fields;
  cookies?: Fields;
  json?: Value;
  form?: Fields | Ref | Amended;
  multipart?: Fields | Ref | Amended;
  body?: Value;
  redirects?: boolean;
  refresh?: boolean;
}

export interface RequestStep extends ApiRequest {
  kind: 'request';
  /** What later steps call the reply. It is made into an identifier, without any `#12` at its end. */
  name: string;
  /** One of these is expected. */
  status?: Status[];
  /** The reply must be as the contract describes it, or so but for a list of places where it is known not to be. */
  fits?: boolean | string[];
  /** Sent when the test ends, if this request succeeded. */
  undo?: ApiRequest;
}

export const MATCHERS = [
  'toEqual',
  'toMatchObject',
  'toContain',
  'toHaveLength',
  'toBeCloseTo',
  'toList',
  'toListOnly',
] as const;

export interface CheckStep {
  kind: 'check';
  actual: Value;
  not?: boolean;
  matcher: (typeof MATCHERS)[number];
  expected: Value;
  /** What the check shows, for the reader and for its failure. */
  message?: string;
}

export type ApiStep =
  | RequestStep
  | CheckStep
  | { kind: 'let'; name: string; value: Value }
  | { kind: 'note'; text: string }
  /** Statements that a generator of ours has written, and the names that they need from `intentwright/kit`. */
  | { kind: 'code'; source: string; imports?: string[] };

/** A copy of steps or values, with what `change` makes of each reference in them. */
export function mapRefs<Part>(part: Part, change: (ref: Ref) => Value): Part {
  if (part instanceof Ref) return change(part) as Part;
  if (typeof part !== 'object' || part === null) return part;
  if (Array.isArray(part)) return part.map((one: unknown) => mapRefs(one, change)) as Part;
  const copy = Object.fromEntries(Object.entries(part).map(([key, one]) => [key, mapRefs(one as unknown, change)]));
  return Object.setPrototypeOf(copy, Object.getPrototypeOf(part) as object) as Part;
}

export const renamed = <Part>(part: Part, from: string, to: string): Part =>
  mapRefs(part, (ref) => (ref.path[0] === from ? new Ref(to, ...ref.path.slice(1)) : ref));

/** How to get a 2xx from one endpoint. */
export interface Chain {
  endpoint: Endpoint;
  /** Makes or finds the records that `call` needs. */
  setup: ApiStep[];
  call: RequestStep;
  /** Reads the record that `call` makes, changes or deletes, where the API has a way. */
  read?: RequestStep;
  /** The record that `call` addresses is made by `setup`, and so may be changed. */
  owned: boolean;
  /** It has had a 2xx from the live API. */
  proven: boolean;
}

/** A call of one of the kit's security checks, as data: it can be written into a spec, or made at once. */
import { codeOf } from '../../api/code.js';
import { Performance } from '../../api/perform.js';
import type { Api } from '../../api/runtime/api.js';
import { Code as Expression, type ApiRequest, type ApiStep, type Fields, type Value } from '../../api/steps.js';
import { quote } from '../../page/code.js';
import type { Code } from '../../scenario/types.js';
import * as checks from './checks.js';

const SENT = new Set('method path params query headers cookies json form multipart body redirects'.split(' '));

export interface Check {
  /** Makes the records that the check is about. */
  setup?: ApiStep[];
  name: keyof typeof checks;
  /** The first arguments, each a client. Undefined is the test's own user. */
  users: (string | undefined)[];
  /** The next arguments. Each is a constant of that name in a spec. */
  values: Fields;
  /** The last arguments, which are JSON. */
  rest?: unknown[];
}

/** A request as the checks take it. */
export const sent = (request: ApiRequest): Value =>
  Object.fromEntries(Object.entries(request).filter(([key]) => SENT.has(key))) as Fields;

/** A path from the origin of the app or of its API, in whichever environment a spec is run. */
export const inSpec = (path: string, home: 'baseURL' | 'apiURL' = 'baseURL'): Expression =>
  new Expression(`new URL(target.${home}).origin + ${quote(path)}`);

export function codeFor({ setup = [], name, users, values, rest = [] }: Check, contract?: string): Code {
  const clients = users.map((user) => (user === undefined ? 'api' : `api.as(${quote(user)})`));
  const given = [...clients, ...Object.keys(values), ...rest.map((one) => JSON.stringify(one))];
  const constants = Object.entries(values).map(([key, value]): ApiStep => ({ kind: 'let', name: key, value }));
  const call: ApiStep = { kind: 'code', source: `await ${name}(${given.join(', ')});`, imports: [name] };
  const body = codeOf([...setup, ...constants, call], contract);
  return body.code.includes('new URL(target.') ? { ...body, fixtures: [...(body.fixtures ?? []), 'target'] } : body;
}

/** Throws where the spec would fail, and removes what it made. */
export async function perform({ setup = [], name, users, values, rest = [] }: Check, api: Api): Promise<void> {
  const performance = new Performance(api);
  try {
    for (const step of setup) await performance.step(step);
    const clients = users.map((user) => api.as(user ?? api.user));
    const given = Object.values(values).map((value) => performance.value(value));
    await Reflect.apply({ ...checks }[name], undefined, [...clients, ...given, ...rest]);
  } finally {
    await api.undo();
  }
}

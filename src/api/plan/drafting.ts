/** Writes one attempt at a request as steps. */
import type { Endpoint } from '../contract.js';
import { Ref, type ApiStep, type Fields, type RequestStep, type Value } from '../steps.js';
import { carrying, inputsOf } from './inputs.js';
import { optionsFor } from './options.js';
import { isItemPath, lastWordsOf, requestAt, resourceOf } from './paths.js';
import { joined, stepsOf, type Draft, type Input, type Planning, type Recipe } from './types.js';

const REPLY_NAMES = { update: 'updated', delete: 'deleted', act: 'done', calculate: 'result', login: 'session' };

/** The values of those inputs that go in one place. Undefined if there are none. */
export function valuesIn(values: [Input, Value][], place: Input['place']): Fields | undefined {
  const own = values.filter(([input]) => input.place === place);
  return own.length > 0 ? Object.fromEntries(own.map(([{ name }, value]) => [name, value])) : undefined;
}

function replyNameOf(planning: Planning, endpoint: Endpoint): string {
  const [{ path }, role] = [endpoint, planning.roleOf(endpoint)];
  if (role === 'create') return resourceOf(path);
  return role === 'read' ? (!isItemPath(path) && lastWordsOf(path)) || 'read' : REPLY_NAMES[role];
}

export async function write(
  planning: Planning,
  endpoint: Endpoint,
  draft: Draft,
): Promise<Pick<Recipe, 'setup' | 'call' | 'sent'>> {
  const needed: ApiStep[][] = [draft.binding.steps, ...draft.helpers.map(stepsOf)];
  const values: [Input, Value][] = [];
  for (const input of inputsOf(planning, endpoint).filter((one) => draft.chosen.has(one))) {
    const choice = draft.chosen.get(input) ?? 0;
    const options = await optionsFor(planning, endpoint, input, draft, choice > 0);
    const { value, steps = [] } = options[choice] ?? options[0] ?? {};
    needed.push(steps);
    values.push([input, value]);
  }
  const name = planning.name(planning.roleOf(endpoint) === 'update' ? 'change' : `new ${resourceOf(endpoint.path)}`);
  const fields = valuesIn(values, 'body');
  const sent = fields && { ref: new Ref(name), fields };
  const call: RequestStep = {
    kind: 'request',
    name: planning.name(replyNameOf(planning, endpoint)),
    ...requestAt(endpoint, draft.binding.values, draft.user),
    query: valuesIn(values, 'query'),
    headers: valuesIn(values, 'header'),
    cookies: valuesIn(values, 'cookie'),
    ...(endpoint.body &&
      carrying(planning, endpoint, sent?.ref ?? values.find(([{ place }]) => place === 'whole')?.[1] ?? {})),
  };
  return { setup: joined(...needed, fields ? [{ kind: 'let', name, value: fields }] : []), call, sent };
}

/** Writes one attempt at a request: which fields it has, and which value each gets. */
import type { Endpoint } from '../contract.js';
import { Call, Ref, type ApiRequest, type ApiStep, type Fields, type RequestStep, type Value } from '../steps.js';
import { nameWords, nounOf } from '../words.js';
import { isItemPath, lastWordsOf, parametersIn, resourceOf, slotsOf, subjectOf } from './paths.js';
import { keysOf, namesakesOf } from './records.js';
import { namesUser, referencesFor, usernamesOf } from './sources.js';
import { isIdentity, isProse } from './texts.js';
import { joined, stepsOf, type Draft, type Input, type Option, type Planning, type Recipe } from './types.js';

const SEEDS = /\b(?:init|initiali[sz]e|seed)\b/;
const PRIVILEGED = /admin|super|staff|\brole|privileg|permission|\bscope/i;
const PLACES = { query: 'query', header: 'headers', cookie: 'cookies' } as const;

const inputLists = new WeakMap<Endpoint, Input[]>();

export function inputsOf({ sampler }: Planning, endpoint: Endpoint): Input[] {
  const { parameters, body } = endpoint;
  const whole = sampler.shape(body?.schema);
  const fields = body && body.encoding !== 'text' ? sampler.fieldsOf(body.schema) : [];
  const inputs: Input[] = inputLists.get(endpoint) ?? [
    ...parameters.flatMap(({ name, in: place, required, schema }) =>
      place === 'path' ? [] : { name, place, required, shape: sampler.shape(schema) },
    ),
    ...fields.map(([name, shape]) => ({
      name,
      place: 'body' as const,
      required: whole.required?.includes(name) ?? false,
      shape,
    })),
    ...(body && fields.length === 0
      ? [
          {
            name: lastWordsOf(endpoint.path),
            place: 'whole' as const,
            required: true,
            shape: body.encoding === 'text' ? { ...whole, type: 'string' } : { type: 'object', ...whole },
          },
        ]
      : []),
  ];
  inputLists.set(endpoint, inputs);
  return inputs;
}

export const isReference = (name: string): boolean => subjectOf(name) !== '' && / (?:u?u?id|pk)$/.test(nounOf(name));

/** What is required, and what documents often fail to say is: a name, a text, and the flag that fills a new record. */
export function isPlain({ name, place, required, shape }: Input, endpoint: Endpoint): boolean {
  if (required || place !== 'body') return required;
  if (shape.type === 'boolean') return endpoint.method === 'POST' && SEEDS.test(nameWords(name).join(' '));
  const isOwn = nameWords(name).length === 1 || subjectOf(name) === resourceOf(endpoint.path);
  if (shape.format === 'binary' || (endpoint.method === 'POST' && /^(?:quantity|qty)$/i.test(name))) return true;
  return (
    shape.type === 'string' &&
    !shape.enum &&
    !shape.deprecated &&
    isOwn &&
    nounOf(name) !== 'id' &&
    (isIdentity(name) || isProse(name))
  );
}

/** Whether an optional field can be given a value with no harm and no guesswork. */
export function isFillable({ name, place, shape }: Input): boolean {
  if (place !== 'body' || shape.deprecated || PRIVILEGED.test(name) || isReference(name) || nounOf(name) === 'id')
    return false;
  const isTold =
    (shape.enum ??
      shape.examples ??
      shape.pattern ??
      shape.maxLength ??
      shape.maximum ??
      shape.minimum ??
      shape.default) !== undefined;
  return (
    isTold || shape.type === 'boolean' || (shape.type === 'string' && (isProse(name) || shape.format !== undefined))
  );
}

const plainly = (values: Value[]): Option[] => values.map((value) => ({ value, steps: [] }));

export async function optionsFor(
  planning: Planning,
  endpoint: Endpoint,
  input: Input,
  draft: Draft,
  wantsAll: boolean,
): Promise<Option[]> {
  const { name, shape } = input;
  const { records, values } = draft.binding;
  const role = planning.roleOf(endpoint);
  const record = records.at(-1);
  const current = record?.fields.find((field) => field.name === name && field.within === undefined);
  const isUpdate = role === 'update' || role === 'delete';
  // The key of the record stays as it is, or it could be neither read nor cleaned up afterwards.
  const isKey =
    current &&
    (nounOf(name) === 'id' ||
      values.some((value) =>
        record?.fields.some(
          (field) =>
            field.value === value && field.seen === current.seen && (planning.stage.isLive || field === current),
        ),
      ));
  if (current && isKey && (isUpdate || isItemPath(endpoint.path) || !slotsOf(endpoint).length) && role !== 'create')
    return plainly([current.value]);
  const made =
    SEEDS.test(nameWords(name).join(' ')) && shape.type === 'boolean'
      ? [true, false]
      : planning.sampler.valuesFor(name, shape);
  const stale =
    isUpdate && planning.stage.isLive
      ? current?.seen
      : isUpdate
        ? made[0]
        : draft.unusual
          ? (shape.default ?? false)
          : undefined;
  const isStale = (value: Value): number => Number(value === stale && !(value instanceof Call));
  const samples = plainly(made.toSorted((one, other) => isStale(one) - isStale(other)));
  if (shape.enum ?? (shape.type === 'boolean' || shape.type === 'object')) return samples;
  const isOwnName = role === 'create' && ['', resourceOf(endpoint.path)].includes(subjectOf(name));
  const isUser = namesUser(name, shape) && !isOwnName && role !== 'create';
  if (isOwnName || !(wantsAll || isReference(name) || isUser)) return samples;
  const onPath = records
    .filter(({ noun }) => noun === subjectOf(name))
    .flatMap((one) => keysOf(one, name, shape).slice(0, 1));
  const near = plainly(
    records
      .toReversed()
      .flatMap((one) => namesakesOf(one, name).slice(0, 1))
      .concat(onPath)
      .map(({ value }) => value),
  );
  const users =
    namesUser(name, shape) && (shape.items ?? shape).type === 'string' && draft.binding.owned
      ? plainly(usernamesOf(planning).map((one) => (shape.items ? [one] : one)))
      : [];
  const found = [...near, ...(await referencesFor(planning, name, shape, endpoint.path)), ...users];
  // A made-up number is likely to be the id of somebody's record.
  const invented = isReference(name) && endpoint.method !== 'GET' && found.length > 0 ? [] : samples;
  return isReference(name) || isUser
    ? [...found, ...invented]
    : [...samples.slice(0, 1), ...found, ...samples.slice(1)];
}

/** The request for a path whose parameters have these values. */
export function requestAt(endpoint: Endpoint, values: Value[], user?: string): ApiRequest {
  const params = parametersIn(endpoint, 'path').map(({ name }, index): [string, Value] => [name, values[index]]);
  return {
    method: endpoint.method,
    path: endpoint.path,
    user,
    ...(params.length > 0 && { params: Object.fromEntries(params) }),
  };
}

export const bodyKeyOf = ({ body }: Endpoint): 'json' | 'form' | 'multipart' | 'body' =>
  body?.encoding === 'text' ? 'body' : (body?.encoding ?? 'json');

function replyNameOf(planning: Planning, endpoint: Endpoint): string {
  const { path } = endpoint;
  const role = planning.roleOf(endpoint);
  const names = { update: 'updated', delete: 'deleted', act: 'done', calculate: 'result', login: 'session' };
  if (role === 'create') return resourceOf(path);
  return role !== 'read' ? names[role] : isItemPath(path) ? 'read' : lastWordsOf(path) || 'read';
}

export async function write(
  planning: Planning,
  endpoint: Endpoint,
  draft: Draft,
): Promise<Pick<Recipe, 'setup' | 'call' | 'sent'>> {
  const call: RequestStep = {
    kind: 'request',
    name: planning.name(replyNameOf(planning, endpoint)),
    ...requestAt(endpoint, draft.binding.values, draft.user),
  };
  const needed: ApiStep[][] = [draft.binding.steps, ...draft.helpers.map(stepsOf)];
  const fields: Fields = Object.create(null) as Fields;
  let whole: Value = endpoint.body && {};
  for (const [input, choice] of inputsOf(planning, endpoint).flatMap((one) =>
    draft.chosen.has(one) ? [[one, draft.chosen.get(one) ?? 0] as const] : [],
  )) {
    const options = await optionsFor(planning, endpoint, input, draft, choice > 0);
    const { value, steps = [] } = options[choice] ?? options[0] ?? {};
    needed.push(steps);
    if (input.place === 'body') fields[input.name] = value;
    else if (input.place === 'whole') whole = value;
    else call[PLACES[input.place]] = { ...(call[PLACES[input.place]] as Fields), [input.name]: value };
  }
  if (Object.keys(fields).length === 0)
    return { setup: joined(...needed), call: { ...call, [bodyKeyOf(endpoint)]: whole } };
  const name = planning.name(planning.roleOf(endpoint) === 'update' ? 'change' : `new ${resourceOf(endpoint.path)}`);
  const ref = new Ref(name);
  return {
    setup: joined(...needed, [{ kind: 'let', name, value: fields }]),
    call: { ...call, [bodyKeyOf(endpoint)]: ref },
    sent: { ref, fields },
  };
}

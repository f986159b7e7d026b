/** Finds values for the parameters in a path. */
import type { Endpoint, Parameter } from '../contract.js';
import { Call, Ref, type Value } from '../steps.js';
import { isBeneath, isItemPath, patternOf, resourceOf, slotsOf, subjectOf, type Slot } from './paths.js';
import { keysOf, namesakesOf, type Found } from './records.js';
import { listsOf, makersOf, namesUser, recordsFrom, usernamesOf } from './sources.js';
import { joined, stepsOf, type Binding, type Planning } from './types.js';

const NOTHING: Binding = { steps: [], values: [], records: [], owned: false };
const MOST_KEYS = 3;

const fixedValue = (planning: Planning, { schema }: Parameter): Value =>
  planning.sampler.shape(schema).enum?.[0] as Value;

/** Values for a slot's parameters from one record. The last one that is not fixed is its key, of which there may be several. */
export function valuesFrom(
  planning: Planning,
  { parameters }: Slot,
  record: Pick<Found, 'fields' | 'noun'>,
): Value[][] {
  const keys = ({ name, schema }: Parameter): Value[] =>
    keysOf(record, name, planning.sampler.shape(schema)).map(({ value }) => value);
  const key = parameters.findLast((one) => fixedValue(planning, one) === undefined);
  if (!key) return [];
  const qualifier = (parameter: Parameter): Value => {
    const { name, schema } = parameter;
    const own = record.fields.filter((field) => subjectOf(field.within ?? field.name) === subjectOf(name));
    const [named] = keysOf({ fields: own, noun: '' }, name, planning.sampler.shape(schema));
    return (
      fixedValue(planning, parameter) ??
      named?.value ??
      (namesUser(name, schema) ? usernamesOf(planning).at(-1) : undefined)
    );
  };
  return keys(key)
    .slice(0, MOST_KEYS)
    .map((value) => parameters.map((one) => (one === key ? value : qualifier(one))))
    .filter((values) => !values.includes(undefined));
}

const extended = (parent: Binding, values: Value[], owned: boolean, record?: Found): Binding => ({
  steps: joined(parent.steps, record?.steps ?? []),
  values: [...parent.values, ...values],
  records: [...parent.records, ...(record ? [record] : [])],
  owned,
});

/** The request at the slot's own path that makes the record, where the client chooses its name. */
export function namerOf(planning: Planning, { path, collection }: Slot): Endpoint | undefined {
  const { paths } = planning;
  return paths.at('POST', path) &&
    paths.at('DELETE', path) &&
    !paths.at('GET', collection.replace(/$/, '/new')) &&
    isNamed(planning, paths.at('POST', path), collection)
    ? paths.at('POST', path)
    : paths.at('POST', collection) && planning.roleOf(paths.at('POST', collection) as Endpoint) === 'create'
      ? undefined
      : paths.at('PUT', path);
}

function isNamed(planning: Planning, post: Endpoint | undefined, collection: string): boolean {
  return (
    Boolean(post) && (!planning.paths.at('POST', collection) || /^(?:create|add|upload)/i.test(post?.summary ?? ''))
  );
}

/** Records that the test makes at the slot's path. */
async function* madeAt(planning: Planning, endpoint: Endpoint, slot: Slot): AsyncGenerator<Binding> {
  const namer = namerOf(planning, slot);
  if (namer === endpoint) return;
  const nouns = [
    resourceOf(slot.path),
    ...[planning.paths.at('GET', slot.path) ?? []].flat().flatMap((one) => planning.paths.nounsOf(one)),
  ];
  const own = ['', '/new', '/create', '/add'].flatMap((end) => planning.paths.at('POST', slot.collection + end) ?? []);
  const makers = [...own, ...nouns.flatMap((noun) => makersOf(planning, noun, slot.path))].filter((maker) =>
    planning.paths.homesOf(maker).some(({ path }) => patternOf(path) === patternOf(slot.path)),
  );
  for (const maker of [...new Set([namer ?? [], makers].flat())].slice(0, 3)) {
    const recipe = await planning.recipeFor(maker);
    if (!recipe?.made || patternOf(recipe.home?.path ?? '') !== patternOf(slot.path)) continue;
    yield {
      steps: stepsOf(recipe),
      values: recipe.home?.values ?? [],
      records: [...recipe.binding.records, recipe.made],
      owned: true,
    };
  }
}

/** Records that are made or listed elsewhere, and values that the document or the environment gives. */
async function* within(planning: Planning, endpoint: Endpoint, slot: Slot, parent: Binding): AsyncGenerator<Binding> {
  const { paths, sampler } = planning;
  const key = slot.parameters.findLast((one) => fixedValue(planning, one) === undefined);
  const only = (value: Value): Value[] =>
    slot.parameters.map((one) => (one === key ? value : fixedValue(planning, one)));
  if (!key) return yield extended(parent, only(undefined), parent.owned);
  const isSingle = !only('').includes(undefined);
  const isNamer = namerOf(planning, slot) === endpoint;
  const isUser = namesUser(key.name, key.schema);
  const nouns = [...new Set([isUser ? 'user' : subjectOf(key.name), subjectOf(key.name), resourceOf(slot.path)])];
  const from = async function* (endpoints: Endpoint[], isOwned: (record: Found) => boolean): AsyncGenerator<Binding> {
    for await (const record of recordsFrom(planning, endpoints))
      for (const values of valuesFrom(planning, slot, record).slice(
        0,
        endpoint.method === 'GET' || parent.owned ? MOST_KEYS : 1,
      ))
        yield extended(parent, values, isOwned(record), record);
  };
  // A record of ours may be linked to another of ours, or to the account. It is never the key to a third.
  const isLink = isNamer || Boolean(namerOf(planning, slot));
  const isOurs = (): boolean => parent.owned || (parent.values.length === 0 && (isLink || !isItemPath(endpoint.path)));
  const list = paths.at('GET', slot.collection) ?? paths.at('GET', `${slot.collection}s`);
  // The signed-in user may well be on a list of members.
  const listed = from(list && !isNamer && (endpoint.method === 'GET' || !isUser) ? [list] : [], () => parent.owned);
  if (parent.owned) yield* listed;
  for (const noun of nouns)
    yield* from(
      makersOf(planning, noun, slot.path),
      (record) => isOurs() && (parent.owned || isLink || record.noun === resourceOf(slot.path)),
    );
  if (isUser && isSingle) {
    const [first, ...rest] = usernamesOf(planning);
    if (first)
      yield extended(
        parent,
        only(endpoint.method === 'GET' ? (rest[0] ?? first) : first),
        parent.owned && rest.length > 0,
      );
  } else if (isNamer && isSingle) {
    const name = planning.name(key.name);
    const fresh = sampler
      .valuesFor('id', { ...sampler.shape(key.schema), examples: [] })
      .find((one) => one instanceof Call);
    const record = {
      steps: [{ kind: 'let' as const, name, value: fresh }],
      noun: resourceOf(slot.path),
      fields: [],
    };
    if (fresh) yield extended(parent, only(new Ref(name)), parent.owned || parent.values.length === 0, record);
  }
  if (isNamer) return;
  if (!parent.owned) yield* listed;
  if (!isSingle) return;
  for (const { value } of parent.records.flatMap((record) => namesakesOf(record, key.name)).slice(0, 2))
    yield extended(parent, only(value), parent.owned);
  const isNear = ({ path }: Endpoint): boolean =>
    isBeneath(path, slotsOf(endpoint).findLast((one) => isBeneath(slot.collection, one.path))?.path ?? '');
  for (const noun of nouns)
    yield* from(
      listsOf(planning, noun, slot.collection).filter((one) => one !== list),
      () => false,
    );
  // A list beside it may have the value, as one of commits has a sha.
  const beside = paths.under(
    slotsOf(endpoint).findLast((one) => isBeneath(slot.collection, one.path))?.path ?? '/none',
  );
  const holders = beside.filter(
    (one) => one.method === 'GET' && !isItemPath(one.path) && isNear(one) && planning.listsField(one, key.name),
  );
  for await (const record of recordsFrom(planning, holders))
    for (const { value } of namesakesOf(record, key.name).slice(0, 1))
      yield extended(parent, only(value), parent.owned, record);
  const { examples = [], default: usual } = sampler.shape(key.schema);
  const example = (examples[0] ?? usual) as Value;
  if (example !== undefined) yield extended(parent, only(example), false);
  else if (!planning.stage.isLive || sampler.shape(key.schema).format?.startsWith('date'))
    yield* guessed(planning, parent, only(sampler.valuesFor(key.name, key.schema)[0]));
}

function* guessed(_planning: Planning, parent: Binding, values: Value[]): Generator<Binding> {
  yield extended(parent, values, false);
}

async function* bindingsUpTo(planning: Planning, endpoint: Endpoint, slots: Slot[]): AsyncGenerator<Binding> {
  const slot = slots.at(-1);
  if (!slot) return yield NOTHING;
  // Once a record has been read at this path, all that is at or beneath the path uses that one.
  const reader = planning.paths.at('GET', slot.path);
  const read =
    reader && reader !== endpoint && namerOf(planning, slot) !== endpoint
      ? await planning.recipeFor(reader)
      : undefined;
  if (read) return yield read.binding;
  yield* madeAt(planning, endpoint, slot);
  for await (const parent of bindingsUpTo(planning, endpoint, slots.slice(0, -1)))
    return yield* within(planning, endpoint, slot, parent);
}

/** The likeliest first. */
export const bindingsOf = (planning: Planning, endpoint: Endpoint): AsyncGenerator<Binding> =>
  bindingsUpTo(planning, endpoint, slotsOf(endpoint));

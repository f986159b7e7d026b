/** The life of one record: it is created, read, listed, updated and deleted. */
import type { Endpoint } from '../contract.js';
import { inputsOf, isFillable } from '../plan/inputs.js';
import { patternOf } from '../plan/paths.js';
import type { Planner } from '../plan/planner.js';
import type { Binding, Draft, Recipe } from '../plan/types.js';
import { Call } from '../steps.js';
import { agreeing, expectEcho, expectFields, recordIn, sentBy } from './agreement.js';
import { checkCreate, checkDelete, checkUpdate } from './effects.js';
import type { Script } from './script.js';

const MOST_FIELDS = 16;

/** The same request with its optional fields too, none at its default, and other choices. Undefined if it has no more. */
export function fullerThan(planner: Planner, { endpoint, draft }: Recipe): Draft | undefined {
  const more = inputsOf(planner, endpoint).filter((input) => isFillable(input) && !draft?.chosen.has(input));
  const choices =
    endpoint.method === 'POST'
      ? [...(draft?.chosen.keys() ?? [])].filter(({ shape }) => (shape.enum?.length ?? 0) > 1)
      : [];
  if (!draft || more.length + choices.length === 0) return undefined;
  const changes = [
    ...more.slice(0, MOST_FIELDS).map((input) => [input, 0] as const),
    ...choices.map((input) => [input, 1] as const),
  ];
  return { ...draft, unusual: true, chosen: new Map([...draft.chosen, ...changes]) };
}

/** The recipes that change and delete what `maker` makes. */
export async function followersOf(planner: Planner, { home, made }: Recipe): Promise<Recipe[]> {
  const followers: Recipe[] = [];
  for (const method of ['PATCH', 'PUT', 'DELETE'] as const) {
    const endpoint = home && planner.paths.at(method, home.path);
    const recipe = endpoint && (await planner.recipeFor(endpoint));
    const isOfIt = recipe && recipe.made !== made && recipe.binding.records.at(-1) === made;
    if (isOfIt && recipe.helpers.length === 0 && patternOf(recipe.endpoint.path) === patternOf(home?.path ?? ''))
      followers.push(recipe);
  }
  return followers;
}

/** Whether a second record can be made beside the first, and removed again. */
export const canTwin = ({ sent, call, helpers, endpoint }: Recipe): boolean =>
  call.undo !== undefined &&
  helpers.length === 0 &&
  endpoint.method === 'POST' &&
  !endpoint.path.endsWith('}') &&
  Object.values(sent?.fields ?? {}).some((value) => value instanceof Call);

/** Makes a plain record that no later step may disturb, and finds a way to make a fuller one beside it. */
async function twinOf(script: Script, maker: Recipe): Promise<Recipe | undefined> {
  if (!canTwin(maker) || !maker.draft) return undefined;
  script.note(`Another ${maker.made?.noun ?? 'record'}, which must stay as it is`);
  await expectEcho(script, maker, await script.adopt(maker));
  const fuller = fullerThan(script.planner, maker);
  const twin =
    (fuller && (await script.attempt(maker.endpoint, fuller))) ?? (await script.attempt(maker.endpoint, maker.draft));
  return twin?.call.undo && twin;
}

/** Gives the operations that it has tested. */
export async function lifecycle(script: Script, maker: Recipe, followers: Recipe[]): Promise<Endpoint[]> {
  const { planner } = script;
  const noun = maker.made?.noun ?? 'record';
  await script.include(maker.setup.filter((step) => step.kind !== 'let' || step.name !== maker.sent?.ref.path[0]));
  const twin = await twinOf(script, maker);
  const subject = twin ?? maker;
  script.note(`Create the ${noun}`);
  const mark = await checkCreate(script, subject);
  const { made, home } = subject;
  const binding: Binding = {
    steps: [],
    values: home?.values ?? [],
    records: [...maker.binding.records, ...(made ? [made] : [])],
    owned: true,
  };
  let fields = sentBy(subject);
  const tested = [maker.endpoint];
  for (const follower of followers) {
    const { endpoint } = follower;
    const drafts = [follower.draft, endpoint.method === 'DELETE' ? undefined : fullerThan(planner, follower)];
    for (const one of drafts.flatMap((known) => known ?? [])) {
      const recipe = await script.attempt(endpoint, { ...one, binding });
      if (!recipe) continue;
      script.note(endpoint.method === 'DELETE' ? 'Delete it' : one.unusual ? 'Change its other fields' : 'Change it');
      if (endpoint.method === 'DELETE') await checkDelete(script, recipe, mark);
      else fields = await checkUpdate(script, recipe, fields);
      tested.push(endpoint);
    }
  }
  const reader = maker.home && script.readerAt(maker.home.path);
  script.note(`The other ${noun} is as it was`);
  const first =
    subject !== maker &&
    followers.length > 0 &&
    reader &&
    (await script.read('other', reader, maker.home?.values ?? [], { user: maker.call.user }));
  const record = first && recordIn(first, reader.path);
  if (record) await expectFields(script, record.ref, agreeing(script, sentBy(maker), record.data));
  script.note();
  return tested;
}

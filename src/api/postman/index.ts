/** Turns a Postman collection into scenarios, and lists by request what could not be carried over. */
import path from 'node:path';
import { hash } from '../../page/text.js';
import { GUEST } from '../../scenario/target.js';
import type { ApiScenario, Generation } from '../../scenario/types.js';
import { nameWords } from '../words.js';
import { codeOf, type Material, type Turn } from './code.js';
import { aimedAt } from './hosts.js';
import { overrideOf } from './placeholders.js';
import { ANY, planOf, sourcesOf } from './plan.js';
import { readCollection } from './read.js';
import { requestOf, type Request } from './requests.js';
import { dynamicValue } from './runtime/dynamic.js';
import { translate, type Translation } from './script/index.js';
import { withoutSecrets } from './secrets.js';
import { placeOf, type Collection, type Script, type Source } from './types.js';
import { withUploads } from './uploads.js';
import { standIns, withUser } from './users.js';

/** A folder of one of these names must not change how its tests are run. */
const OUR_TAGS = /^(?:draft|failing|unverified|writes|no-browser|own-session|confirm)/;

function tagOf(folder: string): string[] {
  const slug = nameWords(folder).join('-');
  return slug ? [`@${OUR_TAGS.test(slug) ? 'folder-' : ''}${slug}`] : [];
}

/** Each script is translated once, however many requests inherit it. */
function translator({ variables }: Collection): Material['translated'] {
  const types = new Map(variables.map(({ scope, name, type }) => [`${scope} ${name}`, type]));
  const done = [new Map<Script, Translation>(), new Map<Script, Translation>()] as const;
  return (script, quiet = false) => {
    const known = done[quiet ? 1 : 0];
    const translation =
      known.get(script) ?? translate(script, { quiet, typeOf: (scope, name) => types.get(`${scope} ${name}`) });
    known.set(script, translation);
    return translation;
  };
}

/** Why each request that cannot go to an environment without `writes` is left out. */
function heldBack(requests: Request[]): Map<Request, string> {
  const reasons = new Map<Request, string>();
  const isTangled = requests.some(({ jumps }) => jumps) && requests.some(({ writes }) => writes);
  for (const [index, sources] of sourcesOf(
    requests.map((one) => ({ ...one, sets: new Map([...one.sets.keys()].map((name) => [name, true])) })),
  ).entries()) {
    const request = requests[index] as Request;
    const source = sources.map((one) => requests[one] as Request).find((one) => reasons.has(one));
    if (request.writes) reasons.set(request, 'It may change data');
    else if (source) reasons.set(request, `It needs a variable from "${source.name}", which is left out`);
    else if (isTangled) reasons.set(request, 'Scripts choose the order of requests, some of which may change data');
  }
  return reasons;
}

function scenarioOf(collection: string, turns: Turn[], material: Material, keepFailing: boolean): ApiScenario {
  const own = turns.flatMap(({ request, repeated }) => (repeated ? [] : request));
  const [first, last] = [own[0], own.at(-1)] as [Request, Request];
  const folder = own.every(({ folders }) => folders[0] === first.folders[0]) ? first.folders[0] : undefined;
  const inside = (request: Request): string => placeOf({ ...request, folders: request.folders.slice(folder ? 1 : 0) });
  return {
    kind: 'api',
    key: `postman ${collection} ${placeOf(first)} ${hash(own.map(placeOf).join('\n'), 8)}`,
    title:
      own.length === 1 ? inside(first) : `${own.length} requests in order, from ${inside(first)} to ${inside(last)}`,
    feature: folder ? `${collection}: ${folder}` : collection,
    priority: own.every(({ unchecked }) => unchecked) ? 'low' : 'high',
    covers: own.map(({ route }) => route),
    user: GUEST,
    writes: turns.some(({ request }) => request.writes),
    tags: own.flatMap(({ folders }) => folders.flatMap(tagOf)),
    keepFailing,
    body: codeOf(turns, material),
  };
}

export function importCollection(generation: Generation, source: Source): void {
  const { target, settings } = generation;
  const { collection: written } = withoutSecrets(readCollection(source));
  const translated = translator(written);
  const scripts = new Set(written.items.flatMap((item) => item.scripts));
  const set = new Set([...scripts].flatMap((script) => [...translated(script).sets.keys()]));
  const { name, items, variables } = aimedAt(target, written, (variable) => set.has(variable));
  const values = new Map(variables.toReversed().map((one) => [one.name, one.value]));
  const isBlank = (variable: string): boolean =>
    (values.get(variable) ?? '') === '' &&
    !set.has(variable) &&
    variable !== ANY &&
    !/^\$(?:COLLECTION_|origin$|apiURL$)/.test(variable) &&
    dynamicValue(variable) === undefined;

  const facts = { ...source, target, values, translated, readOnly: target.policy.readOnly() };
  const all = items.map((item) =>
    requestOf(withUser(withUploads(item, settings.root, path.dirname(source.file)), target.users, isBlank), facts),
  );
  const users = standIns([...new Set(all.flatMap(({ reads }) => [...reads].filter(isBlank)))], target.users);
  const held = target.policy.writes ? new Map<Request, string>() : heldBack(all);
  for (const request of all) {
    const used = request.scripts.map((script) => translated(script));
    const gaps = [...request.gaps, ...used.flatMap((one) => one.gaps)].map(
      (gap) => `Not carried over, so its test fails: ${gap}.`,
    );
    const blanks = [...request.reads].filter(
      (variable) => isBlank(variable) && !users.has(variable) && !values.has(variable),
    );
    const notes = [
      ...request.notes,
      ...used.flatMap((one) => one.notes),
      ...blanks.map((one) => `{{${one}}} has no value. Set ${overrideOf(one)}, or name an environment file.`),
    ];
    const reasons = held.has(request)
      ? [`${held.get(request)}, and the environment does not set writes: true.`]
      : [...gaps, ...notes];
    for (const reason of new Set(reasons)) generation.skipped({ what: placeOf(request), reason });
  }
  for (const route of new Set(all.map((request) => request.route))) generation.place({ route });

  const files = { file: source.file, environment: source.environment?.file, globals: source.globals?.file };
  const material = { variables, values, standIns: users, files, translated };
  const requests = all.filter((request) => !held.has(request));
  const firstHeld = all.findIndex((request) => held.has(request));
  const beforeHeld = new Set(firstHeld < 0 ? all : all.slice(0, firstHeld));
  const keys = new Map<string, number>();
  for (const { own, repeated } of planOf(requests)) {
    const extra = new Set(repeated);
    const turns = [...new Set([...own, ...repeated])]
      .toSorted((one, other) => one - other)
      .map((index) => ({ request: requests[index] as Request, repeated: extra.has(index) && !own.includes(index) }));
    // A failure after a write that we left out may be our doing, and is no failure of the app's.
    const isFaithful =
      turns.every(({ request }) => beforeHeld.has(request)) ||
      turns.some(
        ({ request }) => request.gaps.length + request.scripts.flatMap((one) => translated(one).gaps).length > 0,
      );
    const scenario = scenarioOf(name, turns, material, isFaithful);
    const count = keys.get(scenario.key) ?? 0;
    keys.set(scenario.key, count + 1);
    generation.scenario({ ...scenario, key: count > 0 ? `${scenario.key} ${count}` : scenario.key });
  }
}

/** What has taken the place of an element, by what the page held when the test last passed. Pure. */
import type { Item } from '../../page/inventory.js';
import { keyOf } from '../../page/text.js';
import { isNamed } from '../evidence/locator.js';
import { isAction, isWithin, kinship, KINSHIPS, meaningOf, type Kinship } from '../names.js';
import { familyOf, type Scene } from './scene.js';
import { HINT, showItem } from './sign.js';
import { familiesFor, isInPool, isMatch, type Target } from './target.js';

export interface Heir {
  role: string;
  name: string;
  confidence: number;
  /** Completes "The locator finds nothing, but …". */
  how: string;
  shared?: boolean;
}

/** A class or a type is shared by many. These name one element. */
const ownHooks = ({ hooks }: Item): string[] => hooks.filter((hook) => /^#|^\[(?:name|data-|href=(?!#?\]))/.test(hook));

const markupOf = ({ role, tag, hooks }: Item): string => [role, tag, ...hooks].join();

/** The element that the locator found when the test passed. */
export function formerOf(scene: Scene, { part }: Target): Item | undefined {
  const { expected } = scene.facts.problem;
  const matches = scene.before?.filter((item) => !item.hidden && isMatch(part, item)) ?? [];
  const ways = [
    matches.filter(({ name }) => expected !== undefined && isNamed(name, expected)),
    matches.filter(({ used }) => used),
    matches,
  ];
  return ways.find((items) => new Set(items.map(({ name }) => name)).size === 1)?.[0];
}

/** The same words in other markup. If there are fewer of them than there were, these are its neighbours. */
function twinOf(scene: Scene, target: Target, former: Item, able: Item[]): Heir | undefined {
  const isNamesake = (item: Item): boolean =>
    familyOf(item.role) === familyOf(former.role) && keyOf(item.name) === keyOf(former.name);
  const before = scene.before?.filter(isNamesake) ?? [];
  const counts = new Map(
    before
      .filter(({ hidden }) => !hidden)
      .toSorted((a, b) => a.count - b.count)
      .map((item) => [markupOf(item), item.count]),
  );
  const namesakes = able.filter(isNamesake);
  const total = (numbers: number[]): number => numbers.reduce((sum, count) => sum + count, 0);
  if (total(namesakes.map(({ count }) => count)) < total([...counts.values()])) return undefined;
  const isChanged = (item: Item): boolean =>
    !before.some((old) => markupOf(old) === markupOf(item) && old.name === item.name);
  const twin =
    namesakes.find(isChanged) ??
    (target.containers.length > 0 ? namesakes.find((item) => isMatch(target.part, item)) : undefined);
  if (!twin || (twin.name !== former.name && !kinship(former.name, twin.name))) return undefined;
  const how =
    twin.role === former.role && twin.name === former.name
      ? `the ${showItem(twin)} that it found when the test last passed is still there, in other markup`
      : `the ${showItem(former)} that it found when the test last passed is now the ${showItem(twin)}`;
  return { ...twin, confidence: 0.88, how };
}

function confidenceIn(kin: Kinship | undefined, former: Item, heir: Item, isAlone: boolean): number {
  const isSameElement = ownHooks(former).some((hook) => heir.hooks.includes(hook));
  if (isWithin(kin, 'synonym')) return 0.88;
  // Other words in a message may be another message.
  if (familyOf(former.role) === 'text')
    return kin === 'alike' && heir.name.length > former.name.length && isAlone
      ? former.role === 'heading'
        ? 0.65
        : HINT
      : 0;
  if (kin === 'alike') return 0.8;
  if (kin === 'related') return isSameElement || (former.used && isAlone) ? 0.7 : HINT;
  // Two known actions on one element are more often two of its states.
  const isOtherAction = [former, heir].every(({ name }) => meaningOf(name).some(isAction));
  return kin && isAlone ? (isSameElement && !isOtherAction ? 0.62 : HINT) : 0;
}

export function heirOf(scene: Scene, target: Target, former: Item): Heir | undefined {
  const families = target.part.by === 'role' ? familiesFor(target, scene.facts.problem) : [familyOf(former.role)];
  const isAble = (item: Item): boolean =>
    families.includes(familyOf(item.role)) &&
    (!item.disabled || former.disabled === true) &&
    isInPool(target, item.name);
  const twin = twinOf(scene, target, former, scene.now.filter(isAble));
  const { fresh } = scene;
  if (twin ?? !scene.gone.some(({ name }) => name === former.name)) return twin;
  const heirs = fresh
    .filter(isAble)
    .map((item) => ({ item, kin: kinship(former.name, item.name) }))
    .map(({ item, kin }) => ({
      item,
      rank: KINSHIPS.indexOf(kin ?? 'unrelated'),
      confidence: confidenceIn(kin, former, item, fresh.length === 1),
    }))
    .filter(({ confidence }) => confidence > 0)
    .toSorted((a, b) => b.confidence - a.confidence || a.rank - b.rank);
  const [best, next] = heirs;
  if (!best) return undefined;
  const isTied = next?.confidence === best.confidence && next.rank === best.rank && next.item.name !== best.item.name;
  const how = `the ${showItem(best.item)} is new since the test last passed, when the page had the ${showItem(former)}`;
  return { ...best.item, confidence: isTied ? HINT : best.confidence, how };
}

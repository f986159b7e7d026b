/** Which variant of a step belongs where, and how changes combine. Pure. */
import { splitCodes } from '../../page/identity.js';
import { hash } from '../../page/text.js';
import type { Edit, Steps, Target, Variant } from './format.js';

/** Past these bounds nothing more is saved. Nothing is evicted either, so that runs cannot take turns. */
export const MOST_VARIANTS = 200;
export const MOST_FLOWS = 12;

/** Where a step runs. */
export type Slot = Pick<Variant, 'page' | 'part' | 'viewport' | 'environment' | 'scope'>;

const slotKey = ({ part, environment, viewport, scope, page }: Slot): string =>
  JSON.stringify([part ?? 0, environment ?? '', viewport ?? '', page, scope ?? '']);

export const sameSlot = (a: Slot, b: Slot): boolean => slotKey(a) === slotKey(b);

export const isByModel = (variant: Variant): boolean =>
  variant.target === undefined || variant.target.for !== undefined;

/** `/mugs/blue` and `/mugs/red` are most likely one page with two records. */
function isSibling(a: string, b: string): boolean {
  const [left, right] = [a.split('/'), b.split('/')];
  const differing = left.flatMap((segment, i) => (segment === right[i] ? [] : i));
  return left.length === right.length && differing.length <= 1 && differing[0] !== 1;
}

/** The variant serves this slot, so that finding its element here adds nothing to the cache. */
export function serves(variant: Variant, slot: Slot): boolean {
  if (sameSlot(variant, slot)) return true;
  const alike = isSibling(variant.page, slot.page) && Boolean(variant.scope) === Boolean(slot.scope);
  return alike && !isByModel(variant) && sameSlot({ ...variant, page: slot.page, scope: slot.scope }, slot);
}

const essence = ({ role, name, place, anchor, frame, native, css, says, near, at, nth, data }: Target): unknown[] => [
  role,
  name,
  place,
  anchor,
  frame,
  native,
  css,
  says,
  near,
  at,
  nth,
  data,
];

/** What a variant stands for, wherever it was recorded. */
export const contentOf = (variant: Variant): string =>
  JSON.stringify([
    variant.target && essence(variant.target),
    variant.plan?.map((action) => [action.do, action.value, essence(action)]),
    variant.means && [variant.means.test, variant.means.target, variant.means.expected],
    variant.judged,
    variant.absent,
    variant.given,
  ]);

/** Variants are never altered in place, and a step with many of them compares them often. */
const ids = new WeakMap<Variant, string>();

export function idOf(variant: Variant): string {
  const id = ids.get(variant) ?? slotKey(variant) + contentOf(variant);
  ids.set(variant, id);
  return id;
}

export const wasCode = (variant: Variant): string => hash(contentOf(variant));

export const inFlow = (variant: Variant, flow: string): boolean => splitCodes(variant.flows).includes(flow);

const joinFlows = (a: string | undefined, b: string | undefined): string | undefined => {
  const [kept, added] = [splitCodes(a), splitCodes(b)];
  return [...new Set([...kept, ...added])].slice(0, Math.max(MOST_FLOWS, kept.length)).toSorted().join('') || undefined;
};

/** Applying a change twice, or two changes in either order, gives the same variants. */
export function changed(variants: Variant[], { remove, add }: Omit<Edit, 'step'>): Variant[] {
  const gone = new Set(remove.map(idOf));
  const kept = variants.filter((variant) => !gone.has(idOf(variant)));
  if (!add) return kept;
  const twin = variants.find((variant) => idOf(variant) === idOf(add));
  if (!twin)
    return kept.length >= MOST_VARIANTS ? kept : [...kept, add].toSorted((a, b) => (idOf(a) < idOf(b) ? -1 : 1));
  // A refresh removes what it records again, so that the locator and the rivals are today's.
  const joined = { ...(gone.has(idOf(twin)) ? add : twin), flows: joinFlows(twin.flows, add.flows) };
  return variants.flatMap((variant) => (variant === twin ? joined : gone.has(idOf(variant)) ? [] : variant));
}

export function applyChanges(steps: Steps, changes: Edit[]): void {
  for (const change of changes) steps.set(change.step, changed(steps.get(change.step) ?? [], change));
}

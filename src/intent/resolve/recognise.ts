/** Holds the elements that a search finds against the cache: the recorded one, a change of it, a new one, or another. */
import type { Found, Hit } from '../../page/search.js';
import type { Verdict } from '../../page/types.js';
import type { Target, Variant } from '../cache/format.js';
import { contentOf, serves, type Slot } from '../cache/variants.js';
import type { TargetPhrase } from '../parse/target.js';
import type { Step } from '../step.js';
import { findChosen, rerecord, type Want } from './chosen.js';
import { againstChosen, decide } from './decide.js';
import type { Trouble } from './explain.js';
import { namedTarget } from './record.js';

const MOST_CHOSEN = 8;

/** An element that the step could take. Nothing is recorded until it does. */
export interface Offer {
  hit: Hit;
  /** What it would heal, if it is a heal. */
  heals?: { variant: Variant; why: string };
  /** No cache entry stands for it. */
  isNew?: boolean;
  take: () => Promise<void> | void;
}

function healing(
  step: Step,
  slot: Slot,
  hit: Hit,
  heals: Required<Offer>['heals'],
  describe: () => Promise<Target>,
): Offer {
  const { variant, why } = heals;
  const take = async (): Promise<void> => {
    const target = await describe();
    const given = target.for === undefined ? undefined : variant.given;
    step.heal(
      slot,
      variant,
      { target, given },
      { before: variant.target?.locator ?? '', after: target.locator, why, review: false },
    );
  };
  return { hit, heals, take };
}

/** Looks for the targets that a model once chose. */
export async function byChoice(
  step: Step,
  want: Want,
  slot: Slot,
  variants: Variant[],
): Promise<Offer | Trouble | undefined> {
  let trouble: Trouble | undefined;
  const distinct = new Map(variants.map((variant) => [contentOf(variant), variant]));
  for (const variant of [...distinct.values()].slice(0, MOST_CHOSEN)) {
    const { target, given } = variant;
    if (!target) continue;
    const [sighting, local] = [await findChosen(step, target, want), serves(variant, slot)];
    if (sighting.is === 'outdated') trouble = { is: 'outdated', variant };
    if (sighting.is === 'ambiguous' && local) trouble = { is: 'twinned', variant };
    if (sighting.is !== 'same' && sighting.is !== 'changed') continue;
    const describe = (): Promise<Target> => rerecord(step, target, sighting, want);
    if (sighting.is === 'same')
      return {
        hit: sighting.hit,
        take: async () =>
          local ? step.replayed(variant, slot) : step.record(slot, { target: await describe(), given }),
      };
    if (local) return healing(step, slot, sighting.hit, { variant, why: sighting.why }, describe);
  }
  return trouble;
}

/** Adds to the page's own verdict what only the worker can see. */
function verdictOn({ match, area }: Hit, variant: Variant, verdict: Verdict, outranked: boolean): Verdict {
  const { target } = variant;
  if (target?.for !== undefined) return againstChosen(variant, match.name);
  if (verdict.is !== 'same')
    return outranked ? { is: 'other', why: 'the recorded one is still there, behind or beside it' } : verdict;
  const [native, framed] = [match.tag === 'select', area.frames.length > 0];
  if (Boolean(target?.native) !== native)
    return { is: 'changed', why: `it is now a ${native ? 'native' : 'custom'} dropdown` };
  if (Boolean(target?.frame) !== framed)
    return { is: 'changed', why: `it moved ${framed ? 'into' : 'out of'} a frame` };
  return verdict;
}

/** `found` has a verdict for each of `variants`, in order. */
export function byWords(
  step: Step,
  phrase: TargetPhrase,
  slot: Slot,
  variants: Variant[],
  found: Found,
): Offer | Trouble | undefined {
  const [hit] = found.hits;
  if (!hit) return undefined;
  const comparisons = variants.map((variant, i) => ({
    variant,
    verdict: verdictOn(hit, variant, hit.match.verdicts[i] ?? { is: 'same' }, found.outranked[i] ?? false),
    own: step.isOwn(variant, slot),
    local: serves(variant, slot),
  }));
  const decision = decide(comparisons, (variant) => step.session.ledger.isFresh(step.entry, variant));
  const describe = (): Promise<Target> =>
    namedTarget(step, hit, found.prints, phrase.readings[hit.match.reading] ?? phrase.main);
  switch (decision.do) {
    case 'replay':
      return { hit, take: () => step.replayed(decision.variant, slot) };
    case 'refuse':
      return { is: 'refused', variant: decision.variant, why: decision.why, hit };
    case 'heal':
      return healing(step, slot, hit, decision, describe);
    case 'record':
      return { hit, isNew: !decision.known, take: async () => step.record(slot, { target: await describe() }) };
  }
}

/** What to make of an element that a step's words match, given what the cache recorded. Pure. */
import { rivalCode, splitCodes } from '../../page/identity.js';
import type { Verdict } from '../../page/types.js';
import type { Variant } from '../cache/format.js';

export interface Comparison {
  variant: Variant;
  verdict: Verdict;
  /** Recorded in this slot, at this point of a test. */
  own: boolean;
  /** Recorded in this slot or one like it. */
  local: boolean;
}

export type Decision =
  | { do: 'replay'; variant: Variant }
  /** `known` when the element is that of a variant recorded elsewhere. */
  | { do: 'record'; known: boolean }
  | { do: 'heal' | 'refuse'; variant: Variant; why: string };

/** For a target that a model chose, the words matching something again is a change, unless it was there all along. */
export function againstChosen({ target }: Variant, name: string): Verdict {
  return splitCodes(target?.rivals).includes(rivalCode(name))
    ? { is: 'other', why: 'it already stood beside the recorded one' }
    : { is: 'changed', why: "the step's own words name it again" };
}

/** `isFresh` tells the variants that this very run recorded: those show other uses of the step, and bind nothing. */
export function decide(comparisons: Comparison[], isFresh: (variant: Variant) => boolean): Decision {
  const same = comparisons.filter(({ verdict }) => verdict.is === 'same');
  const mine = same.find(({ own }) => own);
  if (mine) return { do: 'replay', variant: mine.variant };

  const differences = (from: Comparison[], is: 'changed' | 'other'): { variant: Variant; why: string }[] =>
    from.flatMap(({ variant, verdict }) =>
      verdict.is === is && !isFresh(variant) ? { variant, why: verdict.why } : [],
    );
  const own = comparisons.filter((one) => one.own);
  // Where a value names the element, a link for one value and a button for the next is no change.
  const isFixed = ({ variant }: { variant: Variant }): boolean => !variant.target?.name?.includes('{');
  const [changed] = differences(own, 'changed');
  if (changed && isFixed(changed)) return { do: 'heal', ...changed };
  const [other] = differences(own, 'other');
  if (other && !changed) return { do: 'refuse', ...other };

  const near = same.find(({ local }) => local);
  if (near) return { do: 'replay', variant: near.variant };
  const drifted =
    same.length > 0
      ? undefined
      : differences(
          comparisons.filter(({ local }) => local),
          'changed',
        ).find(isFixed);
  return drifted ? { do: 'heal', ...drifted } : { do: 'record', known: same.length > 0 };
}

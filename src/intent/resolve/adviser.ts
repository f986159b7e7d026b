/** Decides when a missing target is a question for a model, and records the answer under the guards. */
import type { Hit } from '../../page/search.js';
import type { Target, Variant } from '../cache/format.js';
import { sameSlot, type Slot } from '../cache/variants.js';
import type { TargetPhrase } from '../parse/target.js';
import { plainText } from '../parse/template.js';
import type { Step } from '../step.js';
import { namesIn } from '../values.js';
import { choose } from './choose.js';
import { dataOf, findChosen, followed, pinDown, type Want } from './chosen.js';
import type { Trouble } from './explain.js';

/** A control that a step names outright gets this long, on a settled page, to turn up under that name. */
export const PATIENCE = 2000;
const BRIEF_PATIENCE = 200;
const MOST_QUESTIONS = 4;

export interface Situation {
  local: Variant[];
  slot: Slot;
  /** For how long the page has been settled. */
  settled: number;
  overdue: boolean;
  trouble: Trouble;
  optional?: boolean;
}

export class Adviser {
  /** What the model said when it found nothing. */
  verdict: string | undefined;
  readonly #step: Step;
  readonly #target: TargetPhrase;
  readonly #want: Want;
  readonly #asked = new Set<string>();

  constructor(step: Step, target: TargetPhrase, want: Want) {
    this.#step = step;
    this.#target = target;
    this.#want = want;
  }

  /** A hash of the values that a choice rests on without spelling them out. */
  givenFor(target: Target): string | undefined {
    const { template, bindings } = this.#step;
    const scoped = this.#want.scopes.flatMap(({ name }) => namesIn(template, name ?? ''));
    return bindings.fingerprint(
      namesIn(template, this.#target.phrase).filter(
        (name) => !scoped.includes(name) && !followed(target).includes(`{${name}}`),
      ),
    );
  }

  /** The recorded targets that ought to be here. A choice made for other data or other values is not among them. */
  #missing({ local, slot }: Situation): Variant[] {
    const step = this.#step;
    const due = local.filter((variant) => {
      const { target } = variant;
      if (!target || target.data !== undefined || step.session.ledger.isFresh(step.entry, variant)) return false;
      return (
        target.for === undefined ||
        (variant.given === this.givenFor(target) && (!this.#target.vague || step.isOwn(variant, slot)))
      );
    });
    return due.toSorted((a, b) => Number(step.isOwn(b, slot)) - Number(step.isOwn(a, slot)));
  }

  #heal(slot: Slot, old: Variant, target: Target, why: string): void {
    this.#step.heal(
      slot,
      old,
      { target, given: this.givenFor(target) },
      { before: old.target?.locator ?? '', after: target.locator, why, review: true },
    );
  }

  /** A heal that a model made in an earlier run on this machine, and that still awaits review. */
  async #remembered(old: Variant, slot: Slot): Promise<Hit | undefined> {
    const step = this.#step;
    for (const { add, heal } of step.session.ledger.unconfirmed(step.entry)) {
      if (
        !add.target ||
        !heal ||
        !sameSlot(add, slot) ||
        heal.before !== old.target?.locator ||
        add.given !== this.givenFor(add.target)
      )
        continue;
      const sighting = await findChosen(step, add.target, this.#want);
      if (sighting.is !== 'same') continue;
      this.#heal(slot, old, add.target, heal.why);
      return sighting.hit;
    }
    return undefined;
  }

  async advise(situation: Situation): Promise<Hit | 'absent' | undefined> {
    const { local, slot, settled, overdue, trouble, optional } = situation;
    const step = this.#step;
    const missing = this.#missing(situation);
    const [old] = missing;
    const patient =
      settled > (old || !this.#target.vague ? PATIENCE : BRIEF_PATIENCE) || (settled > 0 && step.clock.expired);
    if (!(patient || (overdue && !old)) || trouble.is === 'scope') return undefined;
    const remembered = old && (await this.#remembered(old, slot));
    if (remembered || !step.session.hasModel || this.#asked.size >= MOST_QUESTIONS) return remembered;
    const absences = local.filter((variant) => variant.absent !== undefined);
    const data = absences.length > 0 ? await dataOf(step, this.#want) : undefined;
    if (absences.some((variant) => variant.absent === data)) return 'absent';

    const question = {
      target: this.#target,
      want: this.#want,
      // The rivals of another page say little about this one, so only a control in the very same spot will do.
      missing: missing.flatMap((variant) =>
        variant.target ? { ...variant.target, crowded: variant.target.crowded ?? !sameSlot(variant, slot) } : [],
      ),
      refused: trouble.is === 'refused' ? [trouble.hit.match.pin] : [],
      asked: this.#asked,
    };
    const answer = await choose(step, question);
    this.verdict = answer.why || this.verdict;
    if (!answer.choice && optional) step.record(slot, { absent: answer.data }, absences);
    if (!answer.choice) return optional ? 'absent' : undefined;

    const { main, phrase } = this.#target;
    const pinned = await pinDown(step, answer.choice, this.#want, plainText(step.template, main.name ?? phrase));
    if (!pinned) return undefined;
    const { target, hit } = pinned;
    const outdated = local.filter(
      (variant) =>
        variant.target?.data !== undefined && step.isOwn(variant, slot) && variant.given === this.givenFor(target),
    );
    if (old) this.#heal(slot, old, target, answer.why);
    else
      step.record(
        slot,
        { target, given: this.givenFor(target) },
        outdated.filter((variant) => !step.session.ledger.wasReplayed(step.entry, variant)),
      );
    return hit;
  }
}

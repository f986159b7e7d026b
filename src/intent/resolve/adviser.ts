/** Decides when a missing target is a question for a model, and records the answer under the guards. */
import { rivalCode } from '../../page/identity.js';
import type { Hit } from '../../page/search.js';
import { hash } from '../../page/text.js';
import type { Target, Variant } from '../cache/format.js';
import { sameSlot, serves, type Slot } from '../cache/variants.js';
import type { TargetPhrase } from '../parse/target.js';
import { plainText } from '../parse/template.js';
import type { Step } from '../step.js';
import { namesIn } from '../values.js';
import { choose, type Replies } from './choose.js';
import { everything, findChosen, followed, pinDown, type Want } from './chosen.js';
import { OUTDATED, type Trouble } from './explain.js';
import { superseded, WIDE } from './offer.js';
import { steadyTitle } from './record.js';

/** A control that a step names outright gets this long, on a settled page, to turn up under that name. */
export const PATIENCE = 2000;
const OPTIONAL_PATIENCE = 500;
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

/** A sibling page has other rivals, so only a control in the very same spot will do. Other pages have no such spot. */
function boundsOf(variant: Variant, slot: Slot): Target[] {
  const { target } = variant;
  if (!target) return [];
  return [sameSlot(variant, slot) ? target : { ...target, crowded: serves(variant, slot) }];
}

export class Adviser {
  /** What the model said when it found nothing. */
  verdict: string | undefined;
  readonly #step: Step;
  readonly #target: TargetPhrase;
  readonly #want: Want;
  readonly #asked: Replies = new Map();

  constructor(step: Step, target: TargetPhrase, want: Want) {
    this.#step = step;
    this.#target = target;
    this.#want = want;
  }

  /** A hash of the values that a choice rests on without spelling them out. */
  givenFor(target?: Target): string | undefined {
    const { template, bindings } = this.#step;
    const scoped = this.#want.scopes.flatMap(({ name }) => namesIn(template, name ?? ''));
    return bindings.fingerprint(
      namesIn(template, this.#target.phrase).filter(
        (name) => !scoped.includes(name) && !(target && followed(target).includes(`{${name}}`)),
      ),
    );
  }

  /** The recorded targets that ought to be here. A choice made for other data or other values is not among them. */
  #missing({ local, slot }: Situation): Variant[] {
    const step = this.#step;
    const { vague } = this.#target;
    // A description may mean another control at each use. A label means the same one, on any page.
    const recorded = vague || local.some(({ target }) => target) ? local : step.variants(slot.part ?? 0);
    const due = recorded.filter((variant) => {
      const { target } = variant;
      if (!target || target.data !== undefined || (vague && step.session.ledger.isFresh(step.entry, variant)))
        return false;
      return (
        target.for === undefined || (variant.given === this.givenFor(target) && (!vague || step.isOwn(variant, slot)))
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
      step.restartClock();
      return sighting.hit;
    }
    return undefined;
  }

  /** A hash of the kinds of control on the page. Until a new kind shows up, what was absent still is. */
  async #controls(): Promise<string> {
    const { candidates } = await everything(this.#step, this.#want, { limit: WIDE.limit, repeats: 1 });
    const kinds = candidates.map(({ role, name, css }) => role + rivalCode(steadyTitle(this.#step, name || css)));
    return hash([...new Set(kinds)].toSorted().join(), 7);
  }

  async advise(situation: Situation): Promise<Hit | 'absent' | undefined> {
    const { local, slot, settled, overdue, trouble, optional } = situation;
    const step = this.#step;
    const missing = this.#missing(situation);
    const [old] = missing;
    const patience = old || !this.#target.vague ? PATIENCE : optional ? OPTIONAL_PATIENCE : BRIEF_PATIENCE;
    const patient = settled > patience || (settled > 0 && step.clock.expired);
    if (!(patient || (overdue && !old)) || trouble.is === 'scope') return undefined;
    const remembered = old && (await this.#remembered(old, slot));
    if (remembered) return remembered;

    const absent = optional ? await this.#controls() : undefined;
    const absences = local.filter((variant) => variant.absent !== undefined && variant.given === this.givenFor());
    const known = absences.find((variant) => variant.absent === absent);
    if (known) step.replayed(known, slot);
    if (known) return 'absent';
    if (!step.session.hasModel && absences.length > 0)
      throw new Error(`${OUTDATED} Run the test in auto mode, with a model, to decide it again.`);
    if (!step.session.hasModel || this.#asked.size >= MOST_QUESTIONS) return undefined;

    const outdated = local.filter(({ target, given }) => target?.data !== undefined && given === this.givenFor(target));
    const { choice, why } = await choose(step, {
      target: this.#target,
      want: this.#want,
      missing: missing.flatMap((variant) => boundsOf(variant, slot)),
      outdated: outdated.find((variant) => step.isOwn(variant, slot))?.target,
      refused: trouble.is === 'refused' ? [trouble.hit.match.pin] : [],
      asked: this.#asked,
    });
    this.verdict = why || this.verdict;
    if (!choice && optional) step.record(slot, { absent, given: this.givenFor() }, superseded(step, slot, absences));
    if (!choice) return optional ? 'absent' : undefined;

    const pinned = await pinDown(step, choice, this.#want);
    if (!pinned) return undefined;
    const { main, phrase } = this.#target;
    const target = { ...pinned.target, for: plainText(step.template, main.name ?? phrase) };
    if (old) this.#heal(slot, old, target, why);
    else step.record(slot, { target, given: this.givenFor(target) }, superseded(step, slot, outdated));
    return pinned.hit;
  }
}

/** Waits for a step's target: by its cache entry, by its words, and last by a model. */
import { Loading } from '../../page/loading.js';
import { findElement, type Hit } from '../../page/search.js';
import { sweep } from '../../page/sweep.js';
import type { Purpose, Query } from '../../page/types.js';
import type { Variant } from '../cache/format.js';
import { serves, type Slot } from '../cache/variants.js';
import { ARTICLE } from '../parse/head.js';
import { describes, type TargetPhrase } from '../parse/target.js';
import type { Step } from '../step.js';
import { Adviser } from './adviser.js';
import type { Want } from './chosen.js';
import { explain, type Trouble } from './explain.js';
import { byChoice, byWords, type Offer } from './recognise.js';
import { identityOf } from './record.js';

/** A loose match is taken after this long even on a page that never settles. */
const LOOSE_MATCH = 1500;
/** After this long, a step stops waiting for a page to settle before it does anything but heal. */
const OVERDUE = 3000;
/** How long a settled page has to bring a control in place of plain text, or to lose one of two twins. */
const SECOND_THOUGHTS = 400;
/** An optional target has this long to show up on a settled page; twice that if it has been seen before. */
const OPTIONAL = 500;

export interface Options {
  part?: number;
  optional?: boolean;
  /** Several matches will do, as for "is shown". */
  many?: boolean;
  /** Leave a step that was never recorded, and whose words match nothing, to the caller. */
  loose?: boolean;
  /** Why the step cannot take an element yet. */
  objection?: (hit: Hit) => Trouble | undefined;
}

/** `final` says that looking again would not help. */
type Outcome = Hit | (Trouble & { final?: boolean });

const isOffer = (value: Offer | Trouble | undefined): value is Offer => value !== undefined && 'take' in value;

export const queryFor = (step: Step, { readings }: TargetPhrase, purpose: Purpose): Query => ({
  purpose,
  readings: readings.map((reading) => step.bindings.reading(reading)),
});

export class Resolver {
  readonly step: Step;
  readonly target: TargetPhrase;
  readonly query: Query;
  readonly want: Want;
  readonly #options: Options;
  readonly #part: number;
  readonly #replaying: boolean;
  readonly #loading: Loading;
  readonly #adviser: Adviser;
  #swept = false;

  constructor(step: Step, target: TargetPhrase, purpose: Purpose, options: Options = {}) {
    this.step = step;
    this.target = target;
    this.query = queryFor(step, target, purpose);
    this.want = {
      purpose,
      scopes: target.main.scopes.filter(({ firm, name }) => firm && !describes(name?.replace(ARTICLE, ''))),
    };
    this.#options = options;
    this.#part = options.part ?? 0;
    this.#replaying = step.session.settings.mode === 'replay';
    this.#loading = new Loading(step.view.page);
    this.#adviser = new Adviser(step, target, this.want);
  }

  /** Replay mode takes only what the cache has, but an optional step may never have had anything to record. */
  get #needsEntry(): boolean {
    return this.#replaying && !this.#options.optional && !this.#options.many;
  }

  async #consider({ hit, heals, isNew, take }: Offer): Promise<Outcome> {
    const { clock } = this.step;
    if (heals && this.#replaying) return { is: 'changed', ...heals };
    if (isNew && this.#needsEntry) return { is: 'uncached' };
    const objection = this.#options.objection?.(hit);
    if (objection) return objection;
    if (heals && (await this.#loading.settledFor()) === 0) return { is: 'loading', ...heals, sign: this.#loading.sign };
    if (isNew && hit.match.weak && clock.elapsed < LOOSE_MATCH && !clock.expired) {
      const isPlainText = this.query.purpose === 'click' && hit.match.role === 'text';
      if ((await this.#loading.settledFor()) <= (isPlainText ? SECOND_THOUGHTS : 0)) return { is: 'unsettled' };
    }
    await take();
    return hit;
  }

  /** What is left once the page has settled without the target: scrolling, giving up on an optional one, a model. */
  async #afterMiss(trouble: Trouble, variants: Variant[], slot: Slot): Promise<Outcome> {
    const { clock, view, session } = this.step;
    const { optional, loose, objection } = this.#options;
    const settled = await this.#loading.settledFor();
    const overdue = clock.expired || clock.elapsed > OVERDUE;
    if (settled === 0 && !overdue) return trouble;
    if (!this.#swept && trouble.is === 'missing' && !clock.expired) {
      this.#swept = true;
      const mayBeInList = !optional || this.want.scopes.length > 0;
      const result =
        mayBeInList && (await sweep(view, clock, async () => (await findElement(view, this.query)).hits.length > 0));
      if (result === 'found') return trouble;
      if (result === 'unfinished') return { is: 'virtual', final: true };
    }
    const known = variants.some((variant) => variant.target);
    const decidable = session.hasModel || variants.some((variant) => variant.absent !== undefined);
    if (optional && (known || !this.target.vague || !decidable)) {
      if (!known && describes(this.target.main.name)) return { is: 'undecidable', final: true };
      return { ...trouble, final: overdue || settled > OPTIONAL * (known ? 2 : 1) };
    }
    const local = variants.filter((variant) => serves(variant, slot));
    if (loose && local.length === 0 && session.hasModel) return { ...trouble, final: overdue || settled > OPTIONAL };
    const advice = await this.#adviser.advise({ local, slot, settled, overdue, trouble, optional });
    if (advice === 'absent') return { is: 'missing', final: true };
    return advice ? (objection?.(advice) ?? advice) : trouble;
  }

  async #look(): Promise<Outcome> {
    const { step, want } = this;
    const variants = step.variants(this.#part);
    const targets = variants.filter((variant) => variant.target);
    const choices = targets.filter(
      ({ target, given }) => target?.for !== undefined && given === this.#adviser.givenFor(target),
    );
    let slot = step.slot(this.#part);
    const hasOwn = targets.some(
      (variant) => step.isOwn(variant, slot) && (variant.target?.for === undefined || choices.includes(variant)),
    );
    const chosen = await byChoice(
      step,
      want,
      slot,
      choices.filter((variant) => (hasOwn ? step.isOwn(variant, slot) : serves(variant, slot))),
    );
    if (isOffer(chosen)) return this.#consider(chosen);

    const found = await findElement(
      step.view,
      this.query,
      targets.flatMap(({ target }) => (target ? identityOf(target) : [])),
    );
    // A navigation may have ended since the step began.
    slot = step.slot(this.#part);
    if (found.ties > 1 && !this.#options.many)
      return { is: 'ambiguous', found, final: (await this.#loading.settledFor()) > SECOND_THOUGHTS };
    const named = byWords(step, this.target, slot, targets, found);
    if (isOffer(named)) return this.#consider(named);

    const problem = want.scopes.length > 0 ? found.problem : undefined;
    const trouble = named ?? chosen ?? { is: problem && problem.reason !== 'missing' ? 'scope' : 'missing', problem };
    if (trouble.is === 'twinned' || trouble.is === 'scope') return trouble;
    const elsewhere = targets.some((variant) => serves(variant, slot))
      ? undefined
      : await byChoice(step, want, slot, choices);
    return isOffer(elsewhere) ? this.#consider(elsewhere) : this.#afterMiss(trouble, variants, slot);
  }

  /** Returns undefined for an optional or loose target that is not there. */
  async wait(): Promise<Hit | undefined> {
    const { step } = this;
    const { optional, loose } = this.#options;
    if (this.#needsEntry && step.variants(this.#part).length === 0) throw await explain(this, { is: 'uncached' });
    for (; ; await step.clock.pause()) {
      const wasLast = step.clock.expired;
      const outcome = await this.#look();
      if (!('is' in outcome)) return outcome;
      // A question to the model gives the step its time anew.
      if (!outcome.final && !(wasLast && step.clock.expired)) continue;
      const isAbsent = outcome.is === 'missing' || (outcome.is === 'refused' && optional);
      if (isAbsent && (optional || (loose && outcome.final))) return undefined;
      throw await explain(this, outcome, this.#adviser.verdict);
    }
  }
}

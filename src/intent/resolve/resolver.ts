/** Finds a step's target: by its cache entry, by its words, and last by a model. One `look` is one try. */
import { Loading } from '../../page/loading.js';
import { findElement, type Found, type Hit } from '../../page/search.js';
import { sweep } from '../../page/sweep.js';
import type { Purpose, Query, Verdict } from '../../page/types.js';
import type { Variant } from '../cache/format.js';
import { contentOf, serves, type Slot } from '../cache/variants.js';
import { describes, type TargetPhrase } from '../parse/target.js';
import type { Step } from '../step.js';
import { Adviser } from './adviser.js';
import { findChosen, rerecord, type Want } from './chosen.js';
import { againstChosen, decide } from './decide.js';
import { explain, type Trouble } from './explain.js';
import { identityOf, namedTarget } from './record.js';

/** A loose match is taken after this long even on a page that never settles. */
const LOOSE_MATCH = 1500;
/** Plain text is clicked only once the page has had this long to bring a control of that name. */
const PLAIN_TEXT = 400;
/** An optional target has this long to show up on a settled page; twice that if it has been seen before. */
const OPTIONAL = 500;
const MOST_CHOSEN = 8;

export interface Options {
  part?: number;
  optional?: boolean;
  /** Several matches will do, as for "is shown". */
  many?: boolean;
  /** Leave a step that was never recorded, and whose words match nothing, to the caller. */
  loose?: boolean;
}

export const distinct = (variants: Variant[]): Variant[] => [
  ...new Map(variants.map((variant) => [contentOf(variant), variant])).values(),
];

export class Resolver {
  readonly step: Step;
  readonly target: TargetPhrase;
  readonly query: Query;
  readonly want: Want;
  readonly options: Options;
  /** Why the last look found nothing. */
  trouble: Trouble = { is: 'missing' };
  /** Looking again would not help. */
  finished = false;
  readonly #loading: Loading;
  readonly #adviser: Adviser;
  #swept = false;
  /** The page's calm at this look, measured when first needed. */
  #calm: Promise<number> | undefined;

  constructor(step: Step, target: TargetPhrase, purpose: Purpose, options: Options = {}) {
    this.step = step;
    this.target = target;
    this.options = options;
    this.query = { purpose, readings: target.readings.map((reading) => step.bindings.reading(reading)) };
    this.want = {
      purpose,
      scopes: target.main.scopes.filter(({ firm, name }) => firm && !describes(name?.replace(/^(?:the|an?) /, ''))),
    };
    this.#loading = new Loading(step.view.page);
    this.#adviser = new Adviser(step, target, this.want);
  }

  #settled(): Promise<number> {
    return (this.#calm ??= this.#loading.settledFor());
  }

  /** Nothing heals on a page that is still loading, nor in replay mode. */
  async #mayHeal(variant: Variant, why: string): Promise<boolean> {
    const replaying = this.step.session.settings.mode === 'replay';
    const settled = (await this.#settled()) > 0;
    this.trouble = { is: replaying ? 'changed' : 'loading', variant, why, sign: this.#loading.sign };
    return settled && !replaying;
  }

  async #byChoice(variants: Variant[], slot: Slot): Promise<Hit | undefined> {
    const { step, want } = this;
    for (const variant of distinct(variants).slice(0, MOST_CHOSEN)) {
      const { target } = variant;
      if (target?.for === undefined || variant.given !== this.#adviser.givenFor(target)) continue;
      const sighting = await findChosen(step, target, want);
      if (sighting.is === 'outdated' || (sighting.is === 'ambiguous' && serves(variant, slot)))
        this.trouble = { is: sighting.is === 'outdated' ? 'outdated' : 'twinned', variant };
      if (sighting.is === 'same') {
        if (serves(variant, slot)) step.replayed(variant, slot);
        else step.record(slot, { target: await rerecord(step, target, sighting, want), given: variant.given });
        return sighting.hit;
      }
      if (sighting.is === 'changed' && serves(variant, slot) && (await this.#mayHeal(variant, sighting.why))) {
        const healed = await rerecord(step, target, sighting, want);
        step.heal(
          slot,
          variant,
          { target: healed, given: variant.given },
          { before: target.locator, after: healed.locator, why: sighting.why, review: false },
        );
        return sighting.hit;
      }
    }
    return undefined;
  }

  async #byWords(found: Found, hit: Hit, variants: Variant[], slot: Slot): Promise<Hit | undefined> {
    const { step } = this;
    const { match, area } = hit;
    const verdictOn = (variant: Variant, i: number): Verdict => {
      if (variant.target?.for !== undefined) return againstChosen(variant, match.name);
      const verdict = match.verdicts[i] ?? { is: 'same' };
      if (verdict.is !== 'same' && found.outranked[i])
        return { is: 'other', why: 'the recorded one is still there, behind or beside it' };
      if (verdict.is === 'same' && Boolean(variant.target?.native) !== (match.tag === 'select'))
        return { is: 'changed', why: `it is now a ${match.tag === 'select' ? 'native' : 'custom'} dropdown` };
      const moved = Boolean(variant.target?.frame) !== area.frames.length > 0;
      return verdict.is === 'same' && moved
        ? { is: 'changed', why: `it moved ${area.frames.length > 0 ? 'into' : 'out of'} a frame` }
        : verdict;
    };
    const comparisons = variants.map((variant, i) => ({
      variant,
      verdict: verdictOn(variant, i),
      own: step.isOwn(variant, slot),
      local: serves(variant, slot),
    }));
    const decision = decide(comparisons, (variant) => step.session.ledger.isFresh(step.entry, variant));
    const describe = (): ReturnType<typeof namedTarget> =>
      namedTarget(step, hit, found.prints, this.target.readings[match.reading] ?? this.target.main);
    switch (decision.do) {
      case 'replay':
        step.replayed(decision.variant, slot);
        return hit;
      case 'refuse':
        this.trouble = { is: 'refused', variant: decision.variant, why: decision.why, hit };
        return undefined;
      case 'heal': {
        if (!(await this.#mayHeal(decision.variant, decision.why))) return undefined;
        const target = await describe();
        step.heal(
          slot,
          decision.variant,
          { target },
          { before: decision.variant.target?.locator ?? '', after: target.locator, why: decision.why, review: false },
        );
        return hit;
      }
      case 'record':
        if (step.session.settings.mode === 'replay') {
          if (decision.known || this.options.optional || this.options.many) return hit;
          this.trouble = { is: 'uncached' };
          return undefined;
        }
        if (match.weak && !decision.known && step.clock.elapsed < LOOSE_MATCH && !step.clock.expired) {
          const isPlainText = this.query.purpose === 'click' && match.role === 'text';
          if ((await this.#settled()) <= (isPlainText ? PLAIN_TEXT : 0)) return this.#waitOn({ is: 'unsettled' });
        }
        step.record(slot, { target: await describe() });
        return hit;
    }
  }

  #waitOn(trouble: Trouble): undefined {
    this.trouble = trouble;
    return undefined;
  }

  async #afterMiss(variants: Variant[], slot: Slot): Promise<Hit | undefined> {
    const { step, options } = this;
    const { clock, view } = step;
    const local = variants.filter((variant) => serves(variant, slot));
    const settled = await this.#settled();
    const overdue = clock.expired || clock.elapsed > LOOSE_MATCH * 2;
    if (settled === 0 && !overdue) return undefined;
    if (!this.#swept && this.trouble.is === 'missing' && !options.optional && !clock.expired) {
      this.#swept = true;
      const result = await sweep(view, clock, async () => (await findElement(view, this.query)).hits.length > 0);
      if (result === 'found') return undefined;
      if (result === 'unfinished') return this.#finish({ is: 'virtual' });
    }
    const known = variants.some((variant) => variant.target);
    if (options.optional && (known || !this.target.vague || !step.session.hasModel)) {
      if (!known && describes(this.target.main.name)) return this.#finish({ is: 'undecidable' });
      this.finished = overdue || settled > OPTIONAL * (known ? 2 : 1);
      return undefined;
    }
    if (options.loose && local.length === 0 && step.session.hasModel)
      return settled > OPTIONAL || overdue ? this.#finish({ is: 'missing' }) : undefined;
    const advice = await this.#adviser.advise({
      local,
      slot,
      settled,
      overdue,
      trouble: this.trouble,
      optional: options.optional,
    });
    if (advice === 'absent') return this.#finish({ is: 'missing' });
    return advice;
  }

  #finish(trouble: Trouble): undefined {
    this.finished = true;
    return this.#waitOn(trouble);
  }

  async look(): Promise<Hit | undefined> {
    const { step, query, options } = this;
    const part = options.part ?? 0;
    this.#calm = undefined;
    this.trouble = { is: 'missing' };
    const variants = step.variants(part);
    const targets = variants.filter((variant) => variant.target);
    const own = targets.filter((variant) => step.isOwn(variant, step.slot(part)));
    const chosen = await this.#byChoice(
      own.length > 0 ? own : targets.filter((variant) => serves(variant, step.slot(part))),
      step.slot(part),
    );
    if (chosen) return chosen;
    const earlier = this.trouble as Trouble;

    const found = await findElement(
      step.view,
      query,
      targets.flatMap(({ target }) => (target ? identityOf(target) : [])),
    );
    // A navigation may have ended since the step began.
    const slot = step.slot(part);
    const [hit] = found.hits;
    if (found.ties > 1 && !options.many) {
      this.finished = (await this.#settled()) > PLAIN_TEXT;
      return this.#waitOn({ is: 'ambiguous', found });
    }
    const named = hit && (await this.#byWords(found, hit, targets, slot));
    if (named || !['missing', 'refused', 'outdated'].includes(this.trouble.is)) return named;
    if (earlier.is === 'missing' && !hit && found.problem && this.want.scopes.length > 0)
      this.trouble = { is: found.problem.reason === 'missing' ? 'missing' : 'scope', problem: found.problem };
    const elsewhere = targets.some((variant) => serves(variant, slot))
      ? undefined
      : await this.#byChoice(targets, slot);
    return elsewhere ?? this.#afterMiss(variants, slot);
  }

  /** Looks until `accept` takes an element. Returns undefined for an optional or loose target that is not there. */
  async wait(accept: (hit: Hit) => Trouble | undefined = () => undefined): Promise<Hit | undefined> {
    const { step, options } = this;
    if (
      step.session.settings.mode === 'replay' &&
      !options.optional &&
      !options.many &&
      step.variants(options.part ?? 0).length === 0
    )
      throw await explain(this, { is: 'uncached' });
    for (;;) {
      const last = step.clock.expired;
      const hit = await this.look();
      const objection = hit && accept(hit);
      if (hit && !objection) return hit;
      if (objection) this.trouble = objection;
      if (this.finished || (last && step.clock.expired)) break;
      await step.clock.pause();
    }
    const absent = this.trouble.is === 'missing' || (this.trouble.is === 'refused' && options.optional);
    if (absent && (options.optional || (options.loose && this.finished))) return undefined;
    throw await explain(this, this.trouble, this.#adviser.verdict);
  }
}

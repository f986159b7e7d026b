/** Runs a goal: replays its recorded plan, and turns to a model where there is none or the way has changed. */
import { Loading } from '../page/loading.js';
import type { Hit } from '../page/search.js';
import type { PlannedAction, Variant } from './cache/format.js';
import { serves, type Slot } from './cache/variants.js';
import { MARK, plainText, sourceText } from './parse/template.js';
import { notReady, PURPOSES } from './perform.js';
import { carryOut, givenFor, plan, showPlan } from './plan.js';
import { PATIENCE } from './resolve/adviser.js';
import { findChosen, rerecord } from './resolve/chosen.js';
import { NO_MODEL, NOT_CACHED, OUTDATED, showSeen } from './resolve/explain.js';
import type { Step } from './step.js';

type Next = { hit: Hit; action: PlannedAction; why?: string } | { lost: 'outdated' | 'missing' };

/** Waits for the target of one recorded action. */
async function next(step: Step, action: PlannedAction, patience: number): Promise<Next> {
  const want = { purpose: PURPOSES[action.do], scopes: [] };
  const loading = new Loading(step.view.page);
  for (const { clock } = step; ; await clock.pause()) {
    const sighting = await findChosen(step, action, want);
    const trouble = 'hit' in sighting && sighting.is !== 'other' ? notReady(action.do, sighting.hit) : undefined;
    if (sighting.is === 'same' && !trouble) return { hit: sighting.hit, action };
    const settled = await loading.settledFor();
    if (sighting.is === 'changed' && !trouble && settled > 0 && step.session.settings.mode !== 'replay')
      return {
        hit: sighting.hit,
        action: { ...action, ...(await rerecord(step, action, sighting, want)) },
        why: sighting.why,
      };
    if (clock.expired && trouble && 'hit' in trouble)
      throw new Error(`The ${showSeen(trouble.hit.match)} is ${trouble.is}.`);
    if (clock.expired && sighting.is === 'ambiguous')
      throw new Error(`The recorded target, ${action.locator}, now matches several elements.`);
    if (clock.expired && settled === 0)
      throw new Error(`The recorded target, ${action.locator}, is not there, and the page never settled.`);
    const waited = settled > (sighting.is === 'outdated' ? 200 : patience) && step.session.hasModel;
    if (!trouble && sighting.is !== 'ambiguous' && (clock.expired || waited))
      return { lost: sighting.is === 'outdated' ? 'outdated' : 'missing' };
  }
}

async function follow(
  step: Step,
  goal: string,
  variant: Variant,
  recorded: PlannedAction[],
  slot: Slot,
): Promise<void> {
  const local = serves(variant, slot);
  const done: PlannedAction[] = [];
  const reasons: string[] = [];
  let lost: 'outdated' | 'missing' | undefined;
  for (const action of recorded) {
    const found = await next(step, action, local ? PATIENCE : 500);
    if ('lost' in found) {
      lost = found.lost;
      break;
    }
    await carryOut(step, found.action, found.hit);
    done.push(found.action);
    if (found.why) reasons.push(found.why);
  }
  const rest = recorded.slice(done.length);
  if (lost && !step.session.hasModel) {
    const remedy =
      step.session.settings.mode === 'replay' ? 'Run the test in auto mode' : `If the app is right, ${NO_MODEL}`;
    throw new Error(
      `${lost === 'outdated' ? OUTDATED : `Action ${done.length + 1} of the recorded plan, ${showPlan(rest.slice(0, 1))}, cannot find its target.`} ${remedy} to plan it again.`,
    );
  }
  const broken = lost === 'missing' && local && !step.session.ledger.isFresh(step.entry, variant);
  const actions = lost ? await plan(step, goal, done, broken ? rest : []) : done;
  const content = { plan: actions, given: givenFor(step, actions) };
  if (broken || (local && reasons.length > 0))
    step.heal(slot, variant, content, {
      before: showPlan(recorded),
      after: showPlan(actions),
      why: broken ? 'the way to the goal has changed' : reasons.join('; '),
      review: broken,
    });
  else if (local && !lost) step.replayed(variant, slot);
  else step.record(slot, content, lost === 'outdated' && step.isOwn(variant, slot) ? [variant] : []);
}

/** The goal as a model sees it. Any quoted text could be a password, so each becomes a placeholder. */
function hideQuotes({ template, bindings, marks }: Step): string {
  const quotes = marks.filter((mark) => sourceText(template, mark) !== plainText(template, mark));
  for (const [i, mark] of quotes.entries()) bindings.define(`text${i + 1}`, bindings.string(mark));
  return template.phrase.replace(new RegExp(MARK, 'g'), (mark) =>
    quotes.includes(mark) ? `{text${quotes.indexOf(mark) + 1}}` : sourceText(template, mark),
  );
}

export async function pursue(step: Step): Promise<void> {
  step.restartClock();
  const goal = hideQuotes(step);
  const slot = step.slot(0);
  const closeness = (variant: Variant): number => Number(step.isOwn(variant, slot)) + Number(serves(variant, slot));
  const plans = step
    .variants(0)
    .filter((variant) => variant.plan && variant.given === givenFor(step, variant.plan))
    .toSorted((a, b) => closeness(b) - closeness(a));
  // Of the plans that are equally close, one whose first action can begin.
  let [variant] = plans;
  for (const other of plans.length > 1
    ? plans.filter((one) => variant && closeness(one) === closeness(variant)).slice(0, 8)
    : []) {
    const [first] = other.plan ?? [];
    if (!first || (await findChosen(step, first, { purpose: PURPOSES[first.do], scopes: [] })).is !== 'same') continue;
    variant = other;
    break;
  }
  if (variant?.plan) await follow(step, goal, variant, variant.plan, slot);
  else if (step.session.hasModel) {
    const actions = await plan(step, goal, [], []);
    step.record(slot, { plan: actions, given: givenFor(step, actions) });
  } else if (step.session.settings.mode === 'replay') throw new Error(NOT_CACHED);
  else
    throw new Error(
      `It takes a model to understand this step. Write it as actions, such as "click Save" or "fill Email with {email}", or ${NO_MODEL}.`,
    );
}

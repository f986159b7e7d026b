/** Runs a goal: replays its recorded plan, and turns to a model where there is none or the way has changed. */
import type { PlannedAction, Variant } from './cache/format.js';
import { sameSlot, serves, type Slot } from './cache/variants.js';
import { Journey, wantOf, type Stop } from './journey.js';
import { MARK, plainText, sourceText } from './parse/template.js';
import { showPlan } from './plan.js';
import { PATIENCE } from './resolve/adviser.js';
import { findChosen, followed } from './resolve/chosen.js';
import { NO_MODEL, NOT_CACHED, OUTDATED } from './resolve/explain.js';
import { superseded } from './resolve/offer.js';
import type { Step } from './step.js';

/** A plan from another page is only a guess. */
const BRIEF_PATIENCE = 500;
const MOST_PLANS = 8;

/** The goal as a model sees it. Any quoted text could be a password, so each becomes a placeholder. */
function hideQuotes({ template, bindings, marks }: Step): string {
  const quotes = marks.filter((mark) => sourceText(template, mark) !== plainText(template, mark));
  const stem = Object.keys(bindings.values).some((name) => /^text\d+$/.test(name)) ? '$text' : 'text';
  for (const [i, mark] of quotes.entries()) bindings.define(`${stem}${i + 1}`, bindings.string(mark));
  return template.phrase.replace(new RegExp(MARK, 'g'), (mark) =>
    quotes.includes(mark) ? `{${stem}${quotes.indexOf(mark) + 1}}` : sourceText(template, mark),
  );
}

/** A hash of the values that a plan rests on without typing them or spelling them out. */
function givenFor({ bindings }: Step, goal: string, actions: PlannedAction[]): string | undefined {
  const used = actions.map((action) => followed(action) + (action.value ?? '')).join();
  const bound = actions.map((action) => action.for).join();
  const restsOn = (mark: string): boolean => bound.includes(mark) || (goal.includes(mark) && !used.includes(mark));
  return bindings.fingerprint(Object.keys(bindings.values).filter((name) => restsOn(`{${name}}`)));
}

/** The plan that was recorded closest to here. Of several as close, one whose first action can begin. */
async function closestPlan(step: Step, goal: string, slot: Slot): Promise<Variant | undefined> {
  const closeness = (variant: Variant): number => Number(step.isOwn(variant, slot)) + Number(serves(variant, slot));
  const plans = step.variants(0).filter(({ plan, given }) => plan?.length && given === givenFor(step, goal, plan));
  const best = Math.max(...plans.map(closeness));
  const closest = plans.filter((variant) => closeness(variant) === best).slice(0, MOST_PLANS);
  for (const variant of closest.length > 1 ? closest : []) {
    const [first] = variant.plan ?? [];
    if (first && (await findChosen(step, first, wantOf(first.do))).is === 'same') return variant;
  }
  return closest[0];
}

/** The plan that a model made of a broken one in an earlier run on this machine, and that still awaits review. */
function remembered(step: Step, goal: string, slot: Slot, before: string): PlannedAction[] | undefined {
  return step.session.ledger
    .unconfirmed(step.entry)
    .find(
      ({ add, heal }) =>
        heal?.before === before && sameSlot(add, slot) && add.given === givenFor(step, goal, add.plan ?? []),
    )?.add.plan;
}

function stuck({ session }: Step, { is, rest }: Stop, position: number): Error {
  const remedy = session.settings.mode === 'replay' ? 'Run the test in auto mode' : `If the app is right, ${NO_MODEL}`;
  const missing = `Action ${position} of the recorded plan, ${showPlan(rest.slice(0, 1))}, cannot find its target.`;
  return new Error(`${is === 'outdated' ? OUTDATED : missing} ${remedy} to plan it again.`);
}

/** A heal that the run may not make is refused before the action that would complete it. */
function vetting({ session, entry }: Step, before: string): Journey['vet'] {
  return (actions, isComplete) => {
    const after = showPlan(actions);
    const objection =
      (isComplete || session.settings.maxHeals === 0) && session.ledger.objectionTo(entry, before, after);
    if (objection) throw new Error(`The step would heal from ${before} to ${after}, but ${objection}.`);
  };
}

async function follow(step: Step, goal: string, variant: Variant, slot: Slot): Promise<void> {
  const { session } = step;
  const { plan = [] } = variant;
  const [local, before] = [serves(variant, slot), showPlan(plan)];
  const earlier = local ? remembered(step, goal, slot, before) : undefined;
  const patience = !session.hasModel && !earlier ? Infinity : local ? PATIENCE : BRIEF_PATIENCE;
  const journey = new Journey(step, goal);
  const { actions, changes } = journey;
  const first = await journey.replay(plan, patience);
  // A plan from another page, or from another use of the step in this very run, binds nothing.
  const broken = first?.is === 'missing' && local && !session.ledger.isFresh(step.entry, variant);
  if (broken) journey.vet = vetting(step, before);
  const agrees = earlier && showPlan(earlier.slice(0, actions.length)) === showPlan(actions);
  const stop = broken && agrees ? await journey.replay(earlier.slice(actions.length), patience) : first;
  if (stop && !session.hasModel) throw stuck(step, stop, actions.length + 1);
  if (stop) await journey.explore(broken || stop.is === 'outdated' ? stop : undefined, patience);

  const content = { plan: actions, given: givenFor(step, goal, actions) };
  const why = broken ? 'the way to the goal has changed' : changes.join('; ');
  if (broken || (local && changes.length > 0))
    step.heal(slot, variant, content, { before, after: showPlan(actions), why, review: broken });
  else if (local && !stop) step.replayed(variant, slot);
  else step.record(slot, content, stop?.is === 'outdated' ? superseded(step, slot, [variant]) : []);
}

export async function pursue(step: Step): Promise<void> {
  step.restartClock();
  const goal = hideQuotes(step);
  const slot = step.slot(0);
  const variant = await closestPlan(step, goal, slot);
  if (variant) return follow(step, goal, variant, slot);
  if (step.session.settings.mode === 'replay') throw new Error(NOT_CACHED);
  if (!step.session.hasModel)
    throw new Error(
      `It takes a model to understand this step. Write it as actions, such as "click Save" or "fill Email with {email}", or ${NO_MODEL}.`,
    );
  const journey = new Journey(step, goal);
  await journey.explore(undefined, PATIENCE);
  step.record(slot, { plan: journey.actions, given: givenFor(step, goal, journey.actions) });
}

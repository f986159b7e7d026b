/** Has a model work towards a goal, one action at a time, and holds each of its answers to the guards. */
import * as z from 'zod/mini';
import { Loading } from '../page/loading.js';
import { listCandidates, outlineOf, type Hit } from '../page/search.js';
import { clip, fold, wordsOf } from '../page/text.js';
import { redact } from '../redact/redactor.js';
import { PLANNED_VERBS, type PlannedAction } from './cache/format.js';
import { keyNamed } from './parse/keys.js';
import { COMPARES } from './parse/target.js';
import { partsOf } from './parse/template.js';
import { handleOf, notReady, perform, PURPOSES } from './perform.js';
import { instructions, NARROW, seesEveryRow, shortlist, TOO_MANY_TO_COMPARE, WIDE } from './prompts.js';
import { followed, pinDown, type Choice } from './resolve/chosen.js';
import { showSeen } from './resolve/explain.js';
import { couldBeRenamed } from './resolve/guards.js';
import type { Step } from './step.js';

export const MOST_ACTIONS = 12;
const PAGE_TEXT = 400;
const SETTLING = 3000;

const reply = z.object({
  why: z.string(),
  action: z.enum([...PLANNED_VERBS, 'done', 'impossible']),
  choice: z.nullable(z.int()),
  value: z.nullable(z.string()),
  last: z.boolean(),
  compared: z.boolean(),
});
type Reply = z.infer<typeof reply>;

export const showPlan = (actions: PlannedAction[]): string =>
  actions
    .map((action) => `${action.do} ${action.locator}${action.value ? ` with ${action.value}` : ''}`)
    .join(', then ');

/** A hash of the values that a plan rests on without typing them or spelling them out. */
export function givenFor(step: Step, actions: PlannedAction[]): string | undefined {
  const { bindings } = step;
  const used = actions.map((action) => followed(action) + (action.value ?? '')).join();
  return bindings.fingerprint(Object.keys(bindings.values).filter((name) => !used.includes(`{${name}}`)));
}

export async function carryOut(step: Step, action: PlannedAction, hit: Hit): Promise<void> {
  const value = action.value === undefined ? undefined : step.bindings.stored(action.value);
  await perform(step, action.do, handleOf(step, hit), hit.query, { texts: typeof value === 'string' ? [value] : [] });
  step.restartClock();
}

/** A value must come from the step, or be an option or a key. A model may not make one up. */
function valueFault(goal: string, { action, value }: Reply): string | undefined {
  if (!['fill', 'select', 'press', 'upload'].includes(action)) return undefined;
  if (value === null) return `"${action}" needs a value.`;
  if (action === 'press') return keyNamed(value) ? undefined : '"value" must be the name of a key.';
  const fromStep = partsOf(value).every((part) =>
    typeof part === 'string'
      ? action === 'select' || fold(goal).includes(fold(part).trim())
      : goal.includes(`{${part.name}}`),
  );
  return fromStep
    ? undefined
    : '"value" must be a placeholder of the step, or words copied from it. If the step gives no value, answer "impossible".';
}

async function settle(step: Step): Promise<void> {
  const loading = new Loading(step.view.page);
  const { clock } = step;
  while ((await loading.settledFor()) < 200 && clock.elapsed < SETTLING && !clock.expired) await clock.pause();
}

async function turn(
  step: Step,
  goal: string,
  done: PlannedAction[],
  lost: PlannedAction[],
): Promise<{ reply: Reply; choice?: Choice }> {
  const { bindings, view } = step;
  const abstract = (text: string): string => bindings.abstract(text);
  const compares = COMPARES.test(goal);
  const page = clip(
    redact(abstract(await outlineOf(view, PAGE_TEXT * 4))).replace(/\s*\[[^\]]*\]\s*|\n/g, ' '),
    PAGE_TEXT,
  );
  const words = wordsOf([goal, ...bindings.texts().map(([, value]) => value)].join(' '));
  for (const size of compares ? [WIDE] : [NARROW, WIDE]) {
    const guards = lost[0] && { successorOf: [lost[0]], detours: lost.flatMap(({ name }) => name ?? []) };
    const listing = await listCandidates(view, {
      purpose: 'control',
      words,
      limit: size.limit,
      repeats: size.repeats,
      ...guards,
    });
    const allowed = listing.candidates.filter(
      ({ name }) => !lost[0]?.name || couldBeRenamed(lost[0].name.replace(/\{.*?\}|\d+/g, ''), name),
    );
    const { shown, text } = shortlist(allowed, size.tokens * (size === NARROW ? 1.5 : 1), abstract);
    const isAll = shown.length === allowed.length && listing.candidates.length === listing.total;
    const user = [
      `Step: ${goal}`,
      `Done so far: ${showPlan(done) || 'nothing'}`,
      lost[0] && `This used to come next, but its target is gone: ${showPlan(lost)}`,
      `Page: ${JSON.stringify(page)}`,
      isAll ? 'List:' : 'List (the likeliest only):',
      text || '(empty)',
    ]
      .filter(Boolean)
      .join('\n');
    const objection = (answer: Reply): string | undefined =>
      answer.action === 'done' || answer.action === 'impossible'
        ? undefined
        : shown[(answer.choice ?? 0) - 1]
          ? valueFault(goal, answer)
          : `"choice" must be a number from the list.`;
    const answer = await step.ask({ purpose: 'plan', system: instructions('plan'), user, schema: reply, objection });
    const candidate =
      answer.action === 'done' || answer.action === 'impossible' ? undefined : shown[(answer.choice ?? 0) - 1];
    const blind = candidate && answer.compared && !seesEveryRow(candidate, shown, listing);
    if (size === NARROW && !isAll && (blind || answer.action === 'impossible')) continue;
    if (blind) throw new Error(TOO_MANY_TO_COMPARE);
    return { reply: answer, choice: candidate && { candidate, listing, compared: answer.compared } };
  }
  throw new Error('The model gave no action.');
}

const sameAction = (a: PlannedAction, b: PlannedAction): boolean =>
  showPlan([a]) === showPlan([b]) && a.at === b.at && a.place === b.place;

/** Goes on from the actions that are `done`. `lost` is the rest of a recorded plan whose next target has gone. */
export async function plan(
  step: Step,
  goal: string,
  done: PlannedAction[],
  lost: PlannedAction[],
): Promise<PlannedAction[]> {
  const actions = [...done];
  const pins: string[] = [];
  let remaining = lost;
  while (actions.length < MOST_ACTIONS) {
    await settle(step);
    const { reply: answer, choice } = await turn(step, goal, actions, remaining);
    if (answer.action === 'done' && actions.length > done.length && remaining.length === 0) return actions;
    if (answer.action === 'done' || answer.action === 'impossible' || !choice)
      throw new Error(
        `The model found no way to do it${actions.length > 0 ? ` after ${showPlan(actions)}` : ''}: ${answer.why}`,
      );

    const pinned = await pinDown(step, choice, { purpose: PURPOSES[answer.action], scopes: [] }, '');
    if (!pinned)
      throw new Error(
        `The model chose to ${answer.action} the ${showSeen(choice.candidate)}, which does not take that action.`,
      );
    const takesValue = ['fill', 'select', 'press', 'upload'].includes(answer.action);
    const action: PlannedAction = {
      do: answer.action,
      value: takesValue ? (answer.value ?? '') : undefined,
      ...pinned.target,
      for: undefined,
    };
    const trouble = notReady(action.do, pinned.hit);
    if (trouble) throw new Error(`The ${showSeen(pinned.hit.match)} is ${trouble.is}.`);
    // "Next" may be pressed on one view after another, but never twice on the same one.
    const view = `${showPlan([action])} ${action.at} ${choice.listing.data}`;
    if (pins.includes(view) || (lost.length > 0 && done.some((earlier) => sameAction(earlier, action))))
      throw new Error(
        `The model wanted to ${showPlan([action])} again. An action that may have happened is never repeated.`,
      );
    pins.push(view);
    await carryOut(step, action, pinned.hit);
    actions.push(action);
    // Opening a menu or a tab does not stand in for the lost action. Anything else does, up to the action that it matches.
    const resumed = remaining.findIndex((old) => old.name === action.name);
    if (!choice.candidate.opens || resumed >= 0)
      remaining = answer.last ? [] : remaining.slice(Math.max(resumed, 0) + 1);
    if (answer.last && remaining.length === 0) return actions;
  }
  throw new Error(`The goal was not reached in ${MOST_ACTIONS} actions. Split it into smaller steps.`);
}

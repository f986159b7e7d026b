/** Asks a model to choose a target from a ranked list. It answers with a number, never with a selector or code. */
import * as z from 'zod/mini';
import { rivalCode } from '../../page/identity.js';
import { listCandidates } from '../../page/search.js';
import { wordsOf } from '../../page/text.js';
import type { Purpose } from '../../page/types.js';
import type { Target } from '../cache/format.js';
import { COMPARES, type TargetPhrase } from '../parse/target.js';
import { plainText, sourceText } from '../parse/template.js';
import { instructions, NARROW, seesEveryRow, shortlist, TOO_MANY_TO_COMPARE, WIDE } from '../prompts.js';
import type { Step } from '../step.js';
import { namesIn } from '../values.js';
import type { Choice, Want } from './chosen.js';
import { couldBeRenamed } from './guards.js';

const reply = z.object({ why: z.string(), choice: z.nullable(z.int()), compared: z.boolean() });

const AIMS: Record<Purpose, string> = {
  click: 'to click',
  point: 'to point at',
  fill: 'to type into',
  select: 'to choose an option in',
  option: 'to choose',
  toggle: 'to check or uncheck',
  upload: 'to upload a file to',
  press: 'to press a key in',
  control: 'to use',
  content: 'to read',
  count: 'whose items to count',
  any: 'to find',
};

export interface Question {
  target: TargetPhrase;
  want: Want;
  /** The recorded targets that have gone missing. Only a control that is new since then can be one of them. */
  missing: Target[];
  /** Pins of elements that are known not to be the target. */
  refused: number[];
  /** The lists already put to the model in this step. */
  asked: Set<string>;
}

export type Answer = { choice?: Choice; why: string; data: string };

export async function choose(step: Step, { target, want, missing, refused, asked }: Question): Promise<Answer> {
  const { template, bindings, view } = step;
  const { main, phrase, vague } = target;
  const words = bindings.text(phrase);
  const unscoped = namesIn(template, phrase).filter(
    (name) => !want.scopes.some((scope) => namesIn(template, scope.name ?? '').includes(name)),
  );
  const called = main.name && plainText(template, main.name);
  const compares = COMPARES.test(phrase);
  const answer: Answer = { why: '', data: '' };

  for (const size of compares ? [WIDE] : [NARROW, WIDE]) {
    const listing = await listCandidates(view, {
      purpose: want.purpose,
      scopes: bindings.scopes(want.scopes),
      words: typeof words === 'string' ? wordsOf(words).filter((word) => word !== 'the') : [],
      values: bindings.texts(unscoped).map(([, value]) => value),
      limit: size.limit,
      repeats: size.repeats,
      successorOf: missing.length > 0 ? missing : undefined,
    });
    answer.data = listing.data;
    const names = [...(vague || !called ? [] : [called]), ...missing.flatMap(({ name }) => name ?? [])];
    const allowed = listing.candidates.filter(
      ({ pin, name }) =>
        !refused.includes(pin) && names.every((old) => couldBeRenamed(old.replace(/\{.*?\}/g, ''), name)),
    );
    const { shown, text } = shortlist(allowed, size.tokens, (page) => bindings.abstract(page));
    const isAll = shown.length === allowed.length && listing.candidates.length === listing.total;
    if (shown.length > 0 && !asked.has(text)) {
      asked.add(text);
      const before = missing.flatMap(({ role, name }) =>
        name
          ? `It used to be the ${role} ${JSON.stringify(name)}, which is gone. These elements are new since then.`
          : [],
      )[0];
      const user = [
        `Element ${AIMS[want.purpose]}: ${sourceText(template, phrase)}`,
        before,
        isAll ? 'List:' : 'List (the likeliest only):',
        text,
      ]
        .filter(Boolean)
        .join('\n');
      const objection = ({ choice }: z.infer<typeof reply>): string | undefined =>
        choice === null || shown[choice - 1] ? undefined : `"choice" must be null or from 1 to ${shown.length}.`;
      // Workers whose pages differ only in their numbers are asking about the same heal.
      const key =
        missing.length > 0
          ? JSON.stringify([phrase, before, shown.map(({ role, name }) => role + rivalCode(name))])
          : user;
      const { choice, compared, why } = await step.ask(
        {
          purpose: missing.length > 0 ? 'heal' : 'resolve',
          system: instructions('choose'),
          user,
          schema: reply,
          objection,
        },
        key,
      );
      const candidate = choice === null ? undefined : shown[choice - 1];
      answer.why = why;
      if (candidate && (!(compared || compares) || seesEveryRow(candidate, shown, listing)))
        return { ...answer, choice: { candidate, listing, compared: compared || compares } };
      if (candidate && size === WIDE) throw new Error(TOO_MANY_TO_COMPARE);
    }
    if (isAll) break;
  }
  return answer;
}

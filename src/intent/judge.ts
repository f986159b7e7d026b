/** A model's verdict on a claim, cached by what the model saw. */
import { createHash } from 'node:crypto';
import * as z from 'zod/mini';
import { Loading } from '../page/loading.js';
import { outlineOf } from '../page/search.js';
import { showText } from '../page/text.js';
import { redact } from '../redact/redactor.js';
import { instructions, tokensIn } from './prompts.js';
import { NO_MODEL, NOT_CACHED, OUTDATED } from './resolve/explain.js';
import type { Step } from './step.js';

const MOST_TOKENS = 12_000;
const MOST_QUESTIONS = 3;
const SETTLED = 200;
const RESTLESS = 3000;

const reply = z.object({ why: z.string(), holds: z.boolean() });

/** Returns why the claim does not hold, or undefined if it does. */
export async function judge(step: Step): Promise<string | undefined> {
  const { session, view, template, bindings } = step;
  const claim = bindings.text(template.phrase);
  const loading = new Loading(view.page);
  const refuted = new Map<string, string>();
  for (;;) {
    const last = step.clock.expired;
    const page = redact(await outlineOf(view, MOST_TOKENS * 5));
    const user = redact(`Claim: ${typeof claim === 'string' ? claim : showText(claim)}\nPage:\n${page}`);
    const seen = createHash('sha256').update(user).digest('hex').slice(0, 12);
    const slot = step.slot(0);
    const verdicts = step.variants(0).filter((variant) => variant.judged);
    const known = verdicts.find((variant) => variant.judged === seen);
    if (known) {
      step.replayed(known, slot);
      return undefined;
    }
    if (!session.hasModel && (last || verdicts.length === 0))
      return verdicts.length > 0
        ? `${OUTDATED} Run the test in auto mode, with a model, to decide it again.`
        : session.settings.mode === 'replay'
          ? NOT_CACHED
          : `It takes a model to judge this. Quote the text to check, or ${NO_MODEL}.`;
    const ready = last || step.clock.elapsed > RESTLESS || (await loading.settledFor()) > SETTLED;
    if (session.hasModel && ready && !refuted.has(seen) && refuted.size < MOST_QUESTIONS) {
      if (tokensIn(page) > MOST_TOKENS || page.length >= MOST_TOKENS * 5)
        return 'The page has too much text to judge. Narrow the step with intent.on(locator).';
      const { holds, why } = await step.ask({ purpose: 'judge', system: instructions('judge'), user, schema: reply });
      if (holds) {
        step.record(
          slot,
          { judged: seen },
          verdicts.filter(
            (variant) =>
              step.isOwn(variant, slot) &&
              !session.ledger.wasReplayed(step.entry, variant) &&
              !session.ledger.isFresh(step.entry, variant),
          ),
        );
        return undefined;
      }
      refuted.set(seen, why);
    }
    if (last) return `The model says that it does not hold: ${[...refuted.values()].at(-1)}`;
    await step.clock.pause();
  }
}

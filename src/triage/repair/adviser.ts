/** The model's part in repairs: each question asked once, under the team's `triage` skills. */
import type { Settings } from '../../config/settings.js';
import { askModel } from '../../model/client.js';
import { ModelError } from '../../model/failure.js';
import type { ModelCall } from '../../model/types.js';
import { concealPattern } from '../../redact/redactor.js';
import { systemPrompt } from '../../skills/prompt.js';
import { Run } from '../../store/run.js';
import type { Ask } from './choose.js';

/** Undefined where the settings name no model. `folder` is for the run's own records. */
export function adviser(
  settings: Settings,
  stacked: string[],
  folder: string,
  warn: (text: string) => void,
): Ask | undefined {
  const { root, model, mode, tokenBudget: budget, redact } = settings;
  if (!model || mode === 'replay') return undefined;
  for (const pattern of redact.patterns) concealPattern(pattern);
  const run = new Run(folder, `triage-${Date.now()}`);
  const context = { root, model, budget, run, deadline: Infinity, onUsage: () => undefined };
  const replies = new Map<string, Promise<unknown>>();
  let [system, hasFailed]: [string | undefined, boolean] = [undefined, false];

  async function ask<Reply>(call: ModelCall<Reply>): Promise<Reply | undefined> {
    if (hasFailed) return undefined;
    system ??= systemPrompt(root, 'triage', call.system, warn, { stacked });
    try {
      return await askModel(context, { ...call, system });
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      hasFailed = true;
      warn(`${error.message} Rules choose the repairs from here on.`);
      return undefined;
    }
  }

  return <Reply>(call: ModelCall<Reply>) => {
    // Tests that share a locator differ only in the first line, their title.
    const key = call.user.slice(call.user.indexOf('\n'));
    if (!replies.has(key)) replies.set(key, ask(call));
    return replies.get(key) as Promise<Reply | undefined>;
  };
}

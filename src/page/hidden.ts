/** Learns the texts that `redact.selectors` names as a page shows them, whoever drives the page. */
import type { BrowserContext, Frame, Page } from '@playwright/test';
import { conceal } from '../redact/redactor.js';
import { hiddenCode } from './identity.js';
import { selectorFor } from './selector.js';

const ONE_LOOK = 2000;

/** The engine selects nothing while the texts are the `known` ones, so one call waits for the next change. */
async function learn(
  frame: Frame,
  hide: string[],
  known: string | undefined,
  options: { timeout: number; signal?: AbortSignal },
): Promise<string> {
  const texts = JSON.parse(
    (await frame.locator(selectorFor({ op: 'hidden', hide, known })).textContent(options)) ?? '[]',
  ) as string[];
  for (const text of texts) conceal(text, true);
  return hiddenCode(texts);
}

/** Returns a function that takes a last look and stops. */
export function watchHidden(context: BrowserContext, hide: string[]): () => Promise<void> {
  const stopped = new AbortController();
  const follow = async (frame: Frame): Promise<void> => {
    for (let known; !stopped.signal.aborted;)
      known = await learn(frame, hide, known, { timeout: 0, signal: stopped.signal });
  };
  const look = (frame: Frame): Promise<unknown> =>
    learn(frame, hide, undefined, { timeout: ONE_LOOK }).catch(() => undefined);
  const watch = (page: Page): void => {
    for (const frame of page.frames()) follow(frame).catch(() => undefined);
    page.on('frameattached', (frame) => void follow(frame).catch(() => undefined));
    page.on('domcontentloaded', () => void look(page.mainFrame()));
  };
  for (const page of context.pages()) watch(page);
  context.on('page', watch);
  return async () => {
    await Promise.all(context.pages().flatMap((page) => page.frames().map(look)));
    context.off('page', watch);
    stopped.abort();
  };
}

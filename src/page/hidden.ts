/** Learns the texts that `redact.selectors` names as a page shows them, whoever drives the page. */
import type { BrowserContext, Frame, Page } from '@playwright/test';
import { conceal } from '../redact/redactor.js';
import { selectorFor } from './selector.js';

const LAST_LOOK = 100;

/** The engine selects nothing until there is a new text, so one call waits for the next. */
async function learn(frame: Frame, hide: string[], options: { timeout: number; signal?: AbortSignal }): Promise<void> {
  const texts = await frame.locator(selectorFor({ op: 'hidden', hide })).textContent(options);
  for (const text of JSON.parse(texts ?? '[]') as string[]) conceal(text);
}

/** Returns a function that takes a last look and stops. */
export function watchHidden(context: BrowserContext, hide: string[]): () => Promise<void> {
  const stopped = new AbortController();
  const follow = async (frame: Frame): Promise<void> => {
    while (!stopped.signal.aborted) await learn(frame, hide, { timeout: 0, signal: stopped.signal });
  };
  const look = (frame: Frame): Promise<void> => learn(frame, hide, { timeout: LAST_LOOK }).catch(() => undefined);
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

/** The worker's end of the selector engine in `dom/engine.ts`. */
import fs from 'node:fs';
import type { Selectors } from '@playwright/test';
import type { Request } from './protocol.js';

const ENGINE = 'intent';

export const selectorFor = (request: Request): string => `${ENGINE}=${JSON.stringify(request)}`;

/** Replaces our selectors in one of Playwright's messages with something a person can read. */
export const withoutSelectors = (message: string, code: string): string =>
  message.replace(new RegExp(String.raw`locator\('${ENGINE}=\{.*\}'\)`, 'g'), () => code);

let registered: Promise<void> | undefined;

/** Playwright refuses a second engine of the same name. */
export function registerEngine(selectors: Selectors): Promise<void> {
  const content = (): string => fs.readFileSync(new URL('./engine.js', import.meta.url), 'utf8');
  return (registered ??= selectors.register(ENGINE, { content: content() }, { contentScript: true }));
}

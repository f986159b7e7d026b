/** The security checks that need a browser, since a page's scripts may be what refuses a guest or repeats the input. */
import { expect, type Locator, type Page } from '@playwright/test';
import { quiet } from '../open.js';
import { echoAt } from './exposure.js';
import { fail } from './fault.js';
import { MARKER, MARKER_ELEMENT, SIGN_IN } from './signs.js';

/** Opens a page with `MARKER` in these query parameters. */
export async function expectEscaped(page: Page, path: string, parameters: string[]): Promise<void> {
  const query = new URLSearchParams(parameters.map((name) => [name, MARKER]));
  await page.goto(`${path}?${query.toString()}`);
  await quiet(page);
  if ((await page.locator(MARKER_ELEMENT).count()) > 0) fail(echoAt(path));
}

export const passwordFields = (page: Page): Locator => page.locator('input[type=password]:visible');

/** Whether the page that was asked for at `path`, and answered `status`, has turned its visitor away. */
export async function turnsAway(page: Page, path: string, status = 200): Promise<boolean> {
  const { pathname, hash } = new URL(page.url());
  const isSentOn = SIGN_IN.test(pathname + hash) && !SIGN_IN.test(path);
  return [401, 403, 404].includes(status) || isSentOn || (await passwordFields(page).count()) === 1;
}

/** The page is refused, or asks its visitor to sign in. */
export async function expectTurnedAway(page: Page, path: string): Promise<void> {
  const status = (await page.goto(path))?.status();
  const isRefused = (): Promise<boolean> => turnsAway(page, path, status).catch(() => false);
  await expect.poll(isRefused, `${path} should be refused, or ask to sign in`).toBe(true);
}

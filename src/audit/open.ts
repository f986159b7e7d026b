/** Opens a page for an audit. An error page or a login form in its place would pass every check. */
import type { Page, Response } from '@playwright/test';

/** A page that polls never goes quiet. */
const QUIET_WITHIN = 4000;

const bare = (pathname: string): string => pathname.replace(/\/+$/, '');

export const quiet = (page: Page): Promise<void> =>
  page.waitForLoadState('networkidle', { timeout: QUIET_WITHIN }).catch(() => undefined);

/** Goes to `path` and waits for its requests. Throws if the app answers with an error, or with another page. */
export async function openPage(page: Page, path: string): Promise<Response> {
  // A change of the fragment alone loads nothing, and so has no response.
  const response = (await page.goto(path)) ?? (await page.reload());
  if (!response?.ok()) throw new Error(`${path} answered ${response?.status() ?? 'nothing'}.`);
  await quiet(page);
  let asked = response.request();
  for (let earlier = asked.redirectedFrom(); earlier; earlier = asked.redirectedFrom()) asked = earlier;
  const { pathname } = new URL(page.url());
  if (bare(pathname) !== bare(new URL(asked.url()).pathname)) throw new Error(`${path} led to ${pathname}.`);
  return response;
}

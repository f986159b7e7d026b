/** The `test` of generated specs: it signs a user in, and holds the browser to the request policy. */
import type { Browser } from '@playwright/test';
import { test as base } from '../intent/fixture.js';
import { targetOf, type Target } from './target.js';

export interface AppFixtures {
  /** The user of the environment who is signed in when a test starts. Default: the first. */
  signedInAs: string | undefined;
  /** The environment's addresses, users and request policy. */
  target: Target;
}

export const appTest = base.extend<AppFixtures, { openBrowser: () => Promise<Browser> }>({
  signedInAs: [undefined, { option: true }],

  // Playwright's `browser` is launched for whoever names it, and most API tests need none.
  openBrowser: [
    async ({ playwright, browserName }, use) => {
      let opened: Promise<Browser> | undefined;
      await use(() => (opened ??= playwright[browserName].launch()));
      await (await opened)?.close();
    },
    { scope: 'worker', box: true },
  ],

  target: [
    ({ _intentSettings, baseURL, extraHTTPHeaders, httpCredentials }, use, { project }) =>
      use(targetOf(_intentSettings, { ...project.use, baseURL, extraHTTPHeaders, httpCredentials })),
    { box: true },
  ],
});

/** A browser on demand. Playwright's own is launched for whoever names it, and most API work needs none. */
import type { Browser } from '@playwright/test';
import { test } from '../intent/fixture.js';

export const browserTest = test.extend<object, { openBrowser: () => Promise<Browser> }>({
  openBrowser: [
    async ({ playwright, browserName, connectOptions: remote }, use) => {
      const kind = playwright[browserName];
      let opened: Promise<Browser> | undefined;
      await use(() => (opened ??= remote ? kind.connect(remote.wsEndpoint, remote) : kind.launch()));
      await opened?.then(
        (browser) => browser.close(),
        () => undefined,
      );
    },
    { scope: 'worker', box: true },
  ],
});

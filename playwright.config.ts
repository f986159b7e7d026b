import { defineConfig } from '@playwright/test';
import { withIntent } from 'intentwright/config';
import { launchOptions } from './scripts/browser.mjs';

const port = process.env.SHOP_PORT ?? '4817';
const baseURL = `http://127.0.0.1:${port}`;

export default defineConfig(
  withIntent({
    testDir: 'e2e',
    fullyParallel: true,
    use: { baseURL, browserName: 'chromium', launchOptions: launchOptions() },
    webServer: { command: 'node fixtures/shop/server.mjs', url: `${baseURL}/health`, env: { SHOP_PORT: port } },
    projects: [
      { name: 'shop', testIgnore: ['redesign.spec.ts', 'staged.spec.ts'] },
      { name: 'redesign', testMatch: 'redesign.spec.ts', use: { extraHTTPHeaders: { 'x-shop-switches': 'redesign' } } },
      {
        name: 'staged',
        testMatch: 'staged.spec.ts',
        default: false,
        expect: { timeout: 2000 },
        use: { actionTimeout: 3000, screenshot: 'only-on-failure' },
      },
    ],
  }),
);

import { defineConfig } from 'vitest/config';

// Most tests start Playwright and a browser, and spend much of their time waiting for both.
export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    exclude: ['tests/live/**'],
    testTimeout: 180_000,
    hookTimeout: 400_000,
    maxWorkers: 3,
  },
});

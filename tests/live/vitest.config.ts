import { defineConfig } from 'vitest/config';

// A model on one CPU thread is slow.
export default defineConfig({
  test: { include: ['tests/live/*.test.ts'], testTimeout: 1_200_000, hookTimeout: 300_000 },
});

import { execFileSync } from 'node:child_process';
import { formatCache } from '../../src/intent/cache/file.ts';

export const button = (name, page = '/', more = {}) => ({
  page,
  target: { locator: `getByRole('button', { name: '${name}' })`, role: 'button', name, ...more },
});

/** The text of a cache. A list of steps gives each one variant. */
export const cacheOf = (steps) =>
  formatCache(new Map(Array.isArray(steps) ? steps.map((step) => [step, [button('Go')]]) : Object.entries(steps)));

export const git = (cwd, ...args) =>
  execFileSync(
    'git',
    ['-c', 'user.name=Test', '-c', 'user.email=test@example.test', '-c', 'core.autocrlf=false', ...args],
    {
      cwd,
      encoding: 'utf8',
      stdio: 'pipe',
    },
  );

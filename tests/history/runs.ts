// Classified runs, as the reporter hands them to the history.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, beforeEach, vi } from 'vitest';

export { causeOf, runOf } from './classified.ts';

const made = [];

afterAll(() => made.forEach((dir) => fs.rmSync(dir, { recursive: true, force: true })));

// The branch and the job summary of whatever runs these tests are none of theirs.
beforeEach(() => {
  vi.unstubAllEnvs();
  for (const name of Object.keys(process.env))
    if (/^(?:GITHUB_|CI_|INTENTWRIGHT_|GIT_)|BRANCH/.test(name)) vi.stubEnv(name, undefined);
});

/** A project's folder. Its one spec file is there so that the tests do not look deleted. */
export function folder(files = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'intentwright-')));
  made.push(root);
  for (const [name, text] of Object.entries({ 'e2e/a.spec.ts': '', ...files })) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), text);
  }
  return root;
}

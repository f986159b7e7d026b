import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll } from 'vitest';
import { readDocument } from '../../src/api/document.ts';
import { readOpenApi } from '../../src/api/openapi/index.ts';
import { writeScenarios } from '../../src/api/scenarios.ts';
import { loadSettings } from '../../src/config/settings.ts';
import { targetOf } from '../../src/scenario/target.ts';

const top = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'intentwright-api-')));
afterAll(() => fs.rmSync(top, { recursive: true, force: true }));

/** A folder with these files. What is not text is written as JSON. */
export function folderOf(files) {
  const root = fs.mkdtempSync(path.join(top, 'a projéct-'));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), typeof content === 'string' ? content : JSON.stringify(content, null, 1));
  }
  return root;
}

export const contractIn = async (root, file) => readOpenApi(root, readDocument(root, file), 'api');

export const contractOf = (paths, rest = {}) =>
  contractIn(folderOf({ 'api.json': { openapi: '3.0.3', paths, ...rest } }), 'api.json');

export const targetFor = (baseURL, environment = {}, use = {}) =>
  targetOf(
    loadSettings(folderOf({ 'intentwright.config.yaml': { environments: { local: environment } } }), undefined, {}),
    { baseURL, ...use },
  );

/** What an import gives. Without `api`, nothing is sent. */
export async function generated(contract, api) {
  const target =
    api?.target ??
    targetFor('http://127.0.0.1:9', { writes: true, users: { me: { username: 'me', password: 'sample-password' } } });
  const made = { scenarios: [], skipped: [], findings: [] };
  const into = (list) => (one) => list.push(one);
  const listeners = { scenario: into(made.scenarios), skipped: into(made.skipped), finding: into(made.findings) };
  await writeScenarios(
    { target, signal: new AbortController().signal, has: () => false, progress() {}, ...listeners },
    contract,
    api,
  );
  return made;
}

// Runs imported collections in Playwright, and gives each check's outcome in a form that Newman's can be put in too.
import fs from 'node:fs';
import { FILES } from '../../fixtures/postman/requests.mjs';

const REPORTER = `const fs = require('node:fs');
const checks = (steps, request) => steps.flatMap(({ title, category, steps, error }) =>
  category === 'test.step' ? checks(steps, title) : request && title.startsWith(request + ': ') ? [(error ? 'FAIL ' : 'pass ') + title] : []);
module.exports = class {
  all = {};
  onTestEnd(test, { steps }) { (this.all[test.parent.title.split(': ')[0]] ??= []).push(...checks(steps)); }
  onEnd() { fs.writeFileSync('outcomes.json', JSON.stringify(this.all)); }
};`;

/** The files of a project that imports these samples. */
export function filesOf(samples, url, environment = { writes: true }) {
  const files = { ...FILES, 'outcomes.cjs': REPORTER };
  const imports = Object.entries(samples).map(([name, { collection, ...variables }]) => {
    const entry = { file: `${name}.json` };
    files[entry.file] = JSON.stringify(collection, null, '\t');
    for (const [kind, data] of Object.entries(variables))
      files[(entry[kind] = `${name}.${kind}.json`)] = JSON.stringify(data);
    return entry;
  });
  const settings = { environments: { local: { baseURL: url, ...environment } }, generate: { imports } };
  return { ...files, 'intentwright.config.yaml': JSON.stringify(settings) };
}

/** `outcomes` has sorted lines such as `FAIL Orders / List: Has two`, by the name of the collection. */
export async function runDrafts(project, env) {
  const result = await project.test(['--project=drafts', '--reporter=./outcomes.cjs,./witness.cjs'], env);
  const all = JSON.parse(fs.readFileSync(project.path('outcomes.json'), 'utf8'));
  return {
    ...result,
    outcomes: Object.fromEntries(Object.entries(all).map(([name, lines]) => [name, lines.toSorted()])),
  };
}

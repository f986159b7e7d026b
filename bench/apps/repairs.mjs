// Runs a plain suite on the version that it was written for and on the next, then has triage repair it.
import fs from 'node:fs';
import path from 'node:path';
import { serveEdition } from './editions.mjs';
import { printFailures } from './results.mjs';
import { project } from './workspace.mjs';

const SUITES = [
  ['adminlte', 'AdminLTE 2', 'AdminLTE 3'],
  ['verdaccio', 'Verdaccio 3', 'Verdaccio 4'],
];

async function measure([name, before, after], model) {
  const suite = project(`repairs-${name}`);
  const env = model ? { OPENAI_BASE_URL: model, INTENTWRIGHT_MODEL: 'local', INTENTWRIGHT_MODEL_TIMEOUT: '900' } : {};
  const runOn = async (edition) =>
    suite.test(`legacy/${name}.spec.mjs`, {
      env,
      use: { baseURL: await serveEdition(edition), actionTimeout: 4000 },
      expect: { timeout: 3000 },
      timeout: 20_000,
      reporters: [['intentwright/reporter']],
    });
  const old = await runOn(before);
  printFailures(old);
  await runOn(after);
  const { failures } = JSON.parse(fs.readFileSync(path.join(suite.dir, 'intentwright-report/report.json'), 'utf8'));
  const started = Date.now();
  const { tests } = JSON.parse(await suite.command(['triage', '--apply', '--json'], env));
  const seconds = Math.round((Date.now() - started) / 1000);
  for (const { title, classification, repairs, left } of tests)
    console.log(`  ${classification} ${title}: ${left ?? `REPAIRED, ${repairs.map(({ why }) => why).join('; ')}`}`);
  const passing = (await runOn(after)).filter(({ passed }) => passed).length;
  const labels = [...new Set(failures.map(({ classification }) => classification))].map(
    (label) => `${failures.filter(({ classification }) => classification === label).length} ${label}`,
  );
  console.log(
    `${before} to ${after}: ${failures.length} of ${old.length} fail (${labels.join(', ')}), ` +
      `${tests.filter(({ left }) => !left).length} repaired in ${seconds} s, and then ${passing} pass`,
  );
  return old.every(({ passed }) => passed);
}

export async function repairs({ only, model }) {
  const results = [];
  for (const suite of SUITES) if (only.test(suite[0])) results.push(await measure(suite, model));
  return results.every(Boolean);
}

// Runs the example specs against the demo shop with faults switched on, and checks that the report names each rightly.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

const root = path.join(import.meta.dirname, '..');
const folder = path.join(root, 'intentwright-report');
const require = createRequire(import.meta.url);
const playwright = require.resolve('@playwright/test/cli');
const intentwright = path.join(require.resolve('intentwright/package.json'), '../dist/cli.js');
// The demo needs no model, and its staged failures do not belong in a CI job's summary.
const env = { ...process.env, INTENTWRIGHT_TRIGGER: 'demo', INTENTWRIGHT_MODEL: 'off', GITHUB_STEP_SUMMARY: '' };

const STAGED = {
  REAL_BUG: "A real bug: the cart's total is wrong.",
  STALE_TEST:
    'A stale test: "Add to cart" is now "Add to basket", and a plain Playwright test still looks for the old words.',
  ENVIRONMENT_ISSUE: 'An outage: the shop answers 503, which fails three tests for one cause.',
};

function stop(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

/** Shows our summary, which is on standard error. Playwright's own account of each failure is kept for a surprise. */
function runTests(projects, more) {
  fs.rmSync(path.join(folder, 'report.json'), { force: true });
  const args = [playwright, 'test', ...projects.map((name) => `--project=${name}`)];
  const { stdout } = spawnSync(process.execPath, args, {
    cwd: root,
    env: { ...env, ...more },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  if (!fs.existsSync(path.join(folder, 'report.json'))) stop(`${stdout}\nThe tests did not run.`);
  return { ...JSON.parse(fs.readFileSync(path.join(folder, 'report.json'), 'utf8')), stdout };
}

function hasPassedBefore() {
  const args = [intentwright, 'findings', 'runs', '--trigger', 'demo', '--json'];
  const { status, stdout } = spawnSync(process.execPath, args, { cwd: root });
  return status === 0 && JSON.parse(stdout).runs.some((run) => run.status === 'passed');
}

// Only once: passing and failing by turns would rightly be called flaky.
if (!hasPassedBefore()) {
  console.log('First, a run on the healthy shop, so that there is a passing run to compare with…');
  const { run, totals, stdout } = runTests(['staged'], { STAGED: '' });
  if (run.status !== 'passed') stop(`${stdout}\nThe tests failed on the healthy shop.`);
  console.log(`${totals.passed} tests passed.\n`);
}

console.log(`Now the example specs, with four things staged on purpose:

  - A redesign: new markup, in which the cached steps heal with no model.
${Object.values(STAGED)
  .map((text) => `  - ${text}`)
  .join('\n')}

Running…`);
const { causes, heals, stdout } = runTests(['shop', 'redesign', 'staged'], { STAGED: '1' });
const found = causes
  .map(({ classification }) => classification)
  .toSorted()
  .join(', ');
const expected = Object.keys(STAGED).toSorted().join(', ');
if (found !== expected || heals.length === 0)
  stop(
    `${stdout}\nThe demo stages heals and ${expected}. The report has ${heals.length} heals and ${found || 'no cause'}.`,
  );

console.log(`Those failures were staged, and each was named rightly, so the demo has passed. Next:

  Open the report        ${pathToFileURL(path.join(folder, 'index.html')).href}
  List the findings      node dist/cli.js findings
  See the failures raw   STAGED=1 npx playwright test --project staged
  Run the healthy shop   npx playwright test`);

// Installs the package as users do, runs its main jobs there, and measures its size and its start.
// Usage: node bench/installs.mjs [PATH_OF_ANOTHER_NODE...]
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findBrowser, launchOptions } from '../scripts/browser.mjs';
import { listen } from './apps/sites.mjs';

const repo = path.join(import.meta.dirname, '..');
const home = fs.mkdtempSync(path.join(os.tmpdir(), 'intentwright installs '));
const npm = (cwd, ...args) => execFileSync('npm', [...args, '--silent'], { cwd, encoding: 'utf8' }).trim();
const tarball = path.join(home, npm(repo, 'pack', '--pack-destination', home).split('\n').at(-1));

const { server, url: baseURL } = await listen();
server.close();
const shop = spawn(process.execPath, [path.join(repo, 'fixtures/shop/server.mjs')], {
  env: { ...process.env, SHOP_PORT: new URL(baseURL).port },
});
process.on('exit', () => {
  shop.kill();
  fs.rmSync(home, { recursive: true, force: true });
});
while (!(await fetch(baseURL).catch(() => undefined))) await sleep(100);

// An older Playwright has no headless shell of its own here, so the browser is named.
const use = { baseURL, launchOptions: { ...launchOptions(), executablePath: findBrowser() } };
const FILES = {
  'playwright.config.ts': `import { withIntent } from 'intentwright/config';
export default withIntent({ testDir: 'e2e', expect: { timeout: 1000 }, use: ${JSON.stringify(use)} });`,
  'intentwright.config.yaml': 'generate: { start: [/login] }\n',
  'e2e/steps.spec.ts': `import { test } from 'intentwright';
test('refuses a stranger', async ({ page, intent }) => {
  await page.goto('/login');
  await intent('fill Email with "nobody@example.test"');
  await intent.expect('the Email field has the value "nobody@example.test"');
});`,
  'e2e/stale.spec.ts': `import { expect, test } from '@playwright/test';
test('is stale', async ({ page }) => {
  await page.setContent('<h1 class="card-title">Sales</h1>');
  await expect(page.locator('.box-title')).toHaveText('Sales');
});`,
};
const PLAYWRIGHT = 'node_modules/@playwright/test/cli.js';
const OURS = 'node_modules/intentwright/dist/cli.js';
/** Each with the exit code that it should have. */
const JOBS = [
  [1, PLAYWRIGHT, 'test'],
  [0, OURS, 'triage', '--apply'],
  [0, PLAYWRIGHT, 'test'],
  [0, OURS, 'import', 'openapi.yaml'],
  [0, PLAYWRIGHT, 'test', '--project', 'generate'],
  [0, PLAYWRIGHT, 'test', '--project', 'drafts'],
];

function installed(source, playwright) {
  const dir = fs.mkdtempSync(path.join(home, 'project '));
  fs.writeFileSync(path.join(dir, 'package.json'), '{}');
  npm(dir, 'install', '--no-audit', '--no-fund', source, `@playwright/test@${playwright}`);
  return dir;
}

function tryOut(dir, node, type) {
  for (const name of fs.readdirSync(dir))
    if (name !== 'node_modules') fs.rmSync(path.join(dir, name), { recursive: true });
  fs.mkdirSync(path.join(dir, 'e2e'));
  fs.copyFileSync(path.join(repo, 'fixtures/shop/public/openapi.yaml'), path.join(dir, 'openapi.yaml'));
  for (const [name, text] of Object.entries({ ...FILES, 'package.json': JSON.stringify({ type }) }))
    fs.writeFileSync(path.join(dir, name), text);
  for (const [code, ...args] of JOBS) {
    const { status, stdout, stderr } = spawnSync(node, args, { cwd: dir, encoding: 'utf8' });
    if (status === code && !/Warning:/.test(stderr)) continue;
    process.exitCode = 1;
    return `FAILED ${args.slice(1).join(' ')}\n${stdout.slice(-1500)}${stderr.slice(-1500)}`;
  }
  return 'ok';
}

/** The median time of each command, taken in turn. */
function timed(cwd, commands, rounds = 21) {
  const samples = commands.map(() => []);
  for (let round = 0; round < rounds; round++)
    for (const [i, args] of commands.entries()) {
      const start = performance.now();
      execFileSync(process.execPath, args, { cwd });
      samples[i].push(performance.now() - start);
    }
  return samples.map((times) => times.toSorted((a, b) => a - b)[rounds >> 1]);
}

const latest = installed(tarball, 'latest');
const modules = path.join(latest, 'node_modules');
const bytes = fs
  .readdirSync(modules, { recursive: true })
  .map((file) => fs.lstatSync(path.join(modules, file)))
  .reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);
console.log(`Installed with Playwright: ${(bytes / 1e6).toFixed(1)} MB`);
const importing = (name) => ['--input-type=module', '-e', `import '${name}'`];
const [bare, help, theirs, ours] = timed(latest, [
  ['-e', ''],
  [OURS, '--help'],
  importing('@playwright/test'),
  importing('intentwright'),
]);
console.log(`--help: ${(help / bare).toFixed(2)}x a bare node (${bare.toFixed(0)} ms)`);
console.log(
  `Importing the fixture: +${(ours - theirs).toFixed(0)} ms above @playwright/test (${theirs.toFixed(0)} ms)`,
);

const installs = [
  ['tarball, latest Playwright', latest],
  ['git URL, Playwright 1.64', installed(`git+file://${repo}`, '1.64')],
];
for (const node of [process.execPath, ...process.argv.slice(2)])
  for (const [name, dir] of installs)
    for (const type of ['module', 'commonjs'])
      console.log(`Node ${execFileSync(node, ['-v']).toString().trim()}, ${name}, ${type}: ${tryOut(dir, node, type)}`);
process.exit();

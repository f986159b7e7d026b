// Makes a fresh clone ready to run: dependencies, the build and a browser. It does only what is missing.
// With --dependencies it stops after those, for `npm pack`, which builds by itself and needs no browser.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const root = path.join(import.meta.dirname, '..');
// All output goes to stderr, since stdout belongs to the command that follows, such as `npm pack --json`.
const run = (command) => spawnSync(command, { cwd: root, shell: true, stdio: [0, 2, 2] }).status === 0;
const changed = (file) => fs.statSync(path.join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function stop(message) {
  console.error(message);
  process.exit(1);
}

const installed = changed('node_modules/.package-lock.json');
const isLinked = fs.lstatSync(path.join(root, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink();
const install = 'npm ci --include=dev --no-dry-run --ignore-scripts --no-audit --no-fund';
if (!isLinked && installed < changed('package-lock.json') && !run(install))
  stop('The dependencies could not be installed.');
if (process.argv.includes('--dependencies')) process.exit(0);
if (!run('node scripts/build.mjs')) stop('The build failed.');

const { findBrowser } = await import('./browser.mjs');
const isRoot = process.getuid?.() === 0;
if (!findBrowser()) run(`npx playwright install ${isRoot ? '--with-deps ' : ''}chromium`);
if (!findBrowser() && isRoot) run('apt-get update -qq && apt-get install -y -qq chromium fonts-liberation');
if (!findBrowser())
  stop('No browser could be installed. Install Chromium, and put it on PATH or its path in CHROMIUM_PATH.');

// Installs the apps and the packed package outside the checkout, and runs Playwright there as a user would.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { stripVTControlCharacters } from 'node:util';
import { launchOptions } from '../../scripts/browser.mjs';

const repo = path.join(import.meta.dirname, '../..');
/** Kept between runs, so that each app is downloaded once. */
export const home = path.join(os.tmpdir(), 'intentwright-apps');

const npm = (cwd, ...args) => execFileSync('npm', [...args, '--silent'], { cwd, encoding: 'utf8' }).trim();

/** Fills a folder unless an earlier run has filled it to the end. */
function cached(name, fill) {
  const dir = path.join(home, name);
  if (fs.existsSync(path.join(dir, '.complete'))) return dir;
  fs.mkdirSync(dir, { recursive: true });
  fill(dir);
  fs.writeFileSync(path.join(dir, '.complete'), '');
  return dir;
}

/** The files of one npm package, without its dependencies. */
export const unpack = (spec) =>
  cached(`packages/${spec}`, (dir) =>
    execFileSync('tar', ['xzf', npm(dir, 'pack', spec), '--strip-components=1'], { cwd: dir }),
  );

function add(dir, specs) {
  if (!fs.existsSync(path.join(dir, 'package.json')))
    fs.writeFileSync(path.join(dir, 'package.json'), '{ "private": true }\n');
  npm(dir, 'install', '--ignore-scripts', '--no-audit', '--no-fund', '--prefer-offline', ...specs);
}

/** A folder whose node_modules has these packages. */
export const install = (name, specs) => cached(`installs/${name}`, (dir) => add(dir, specs));

let consumer;

/** The package as it is in the checkout now, packed and installed beside Playwright. */
function installPackage(name) {
  const dir = path.join(home, 'projects', name);
  fs.rmSync(path.join(dir, 'node_modules/intentwright'), { recursive: true, force: true });
  fs.mkdirSync(dir, { recursive: true });
  const tarball = npm(repo, 'pack', '--pack-destination', dir).split('\n').at(-1);
  const { version } = JSON.parse(fs.readFileSync(path.join(repo, 'node_modules/@playwright/test/package.json')));
  add(dir, [`./${tarball}`, `@playwright/test@${version}`]);
  return dir;
}

const testsIn = (suite) => [
  ...(suite.specs ?? []).map(({ title, tests: [{ results, annotations }] }) => ({
    title,
    passed: results[0]?.status === 'passed',
    error: stripVTControlCharacters(results[0]?.errors.map(({ message }) => message).join('\n') ?? ''),
    annotations,
  })),
  ...(suite.suites ?? []).flatMap(testsIn),
];

const variables = (env) => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([key]) => !/^(?:CI$|OPENAI_|INTENTWRIGHT_)/.test(key))),
  ...env,
});

/** A new project that has the files of `specs/` and no step cache. */
export function project(name) {
  consumer ??= installPackage(name);
  const dir = path.join(consumer, name);
  fs.rmSync(dir, { recursive: true, force: true });
  fs.cpSync(path.join(import.meta.dirname, 'specs'), dir, { recursive: true });
  return {
    dir,
    /** The text of every step cache. */
    caches: () =>
      fs
        .readdirSync(dir)
        .filter((file) => file.endsWith('.steps.yaml'))
        .map((file) => fs.readFileSync(path.join(dir, file), 'utf8'))
        .join(''),
    /** Runs `intentwright`, and resolves to what it prints. */
    command(args, env) {
      const cli = path.join(consumer, 'node_modules/intentwright/dist/cli.js');
      const options = { cwd: dir, env: variables(env), stdio: ['ignore', 'pipe', 'inherit'] };
      return text(spawn(process.execPath, [cli, ...args], options).stdout);
    },
    /** Runs one spec, which finds `job` in `job.json`. Model settings come from `env` alone. */
    async test(spec, { job = {}, env = {}, use = {}, only = /./, reporters = [], ...config } = {}) {
      const settings = {
        testMatch: spec,
        workers: 2,
        fullyParallel: true,
        timeout: 120_000,
        expect: { timeout: 10_000 },
        reporter: [...reporters, ['json', { outputFile: 'results.json' }], ['dot']],
        use: { actionTimeout: 10_000, launchOptions: launchOptions(), ...use },
        ...config,
      };
      fs.writeFileSync(path.join(dir, 'playwright.config.mjs'), `export default ${JSON.stringify(settings)};\n`);
      fs.writeFileSync(path.join(dir, 'job.json'), JSON.stringify(job));
      const cli = path.join(consumer, 'node_modules/@playwright/test/cli.js');
      const log = fs.openSync(path.join(dir, 'output.log'), 'a');
      const options = { cwd: dir, env: variables(env), stdio: ['ignore', log, log] };
      await once(spawn(process.execPath, [cli, 'test', '--grep', only.source], options), 'close');
      fs.closeSync(log);
      const results = JSON.parse(fs.readFileSync(path.join(dir, 'results.json'), 'utf8'));
      if (results.errors.length > 0) throw new Error(results.errors.map(({ message }) => message).join('\n'));
      return testsIn(results);
    },
  };
}

import { afterEach, describe, expect, test, vi } from 'vitest';
import { withIntent } from '../../src/config/index.js';
import { Project } from '../support/project.js';

// Each test prints what it was given, and needs no browser.
const specFrom = (module) => `import { test } from '${module}';
for (const [title, tag] of [['plain', []], ['new', '@draft'], ['slow', '@slow'], ['slow new', ['@slow', '@draft']], ['kept', '@drafted']])
  test(title, { tag }, ({ baseURL, locale }, info) => {
    const snapshot = info.snapshotPath('a.txt').slice(info.config.rootDir.length);
    console.log('RAN ' + JSON.stringify({ project: info.project.name, title, baseURL, locale, snapshot }));
  });`;
const SPEC = specFrom('@playwright/test');

const SETTINGS = `environments:
  local: { baseURL: http://local.test }
  staging: { baseURL: http://staging.test }
  preview: { baseURL: '\${PREVIEW_URL}' }
  inherited: {}`;

const configOf = (source, wrap = 'withIntent') => `import { defineConfig } from '@playwright/test';
import { withIntent } from 'intentwright/config';
export default defineConfig(${wrap}({ workers: 1, ...${source} }));`;

async function run(project, args = [], env = {}) {
  const { code, output } = await project.test(args, env);
  expect(code, output).toBe(0);
  return [...output.matchAll(/RAN (.*)/g)].map(([, json]) => JSON.parse(json));
}

afterEach(() => vi.unstubAllEnvs());

describe('reporters', () => {
  const ours = [expect.stringMatching(/reporter\.js$/)];

  test.each([
    [undefined, '', [ours, ['list']]],
    [undefined, 'true', [ours, ['dot']]],
    ['html', '', [ours, ['html']]],
    [[['html', { open: 'never' }], ['line']], '', [ours, ['html', { open: 'never' }], ['line']]],
    [[['html'], ['intentwright/reporter', { a: 1 }]], '', [['intentwright/reporter', { a: 1 }], ['html']]],
  ])('%j with CI=%j', (reporter, ci, expected) => {
    vi.stubEnv('CI', ci);
    expect(withIntent({ reporter }).reporter).toEqual(expected);
  });
});

test('wrapping twice is wrapping once, and the argument is left alone', () => {
  const config = { grepInvert: /@slow/, projects: [{ name: 'a', grepInvert: [/@a/] }, { name: 'b' }] };
  const before = structuredClone(config);
  expect(withIntent(withIntent(config))).toEqual(withIntent(config));
  expect(config).toEqual(before);
});

test('a config with no projects runs as it did, less its drafts', async () => {
  const source = `{ grepInvert: /@slow/, use: { baseURL: 'http://own.test' } }`;
  const project = new Project({
    'a.spec.ts': SPEC,
    'playwright.config.ts': configOf(source),
    'bare.config.ts': configOf(source, ''),
  });
  const bare = await run(project, ['-c', 'bare.config.ts', '-G', 'new']);
  expect(bare.map(({ title }) => title)).toEqual(['plain', 'kept']);
  expect(await run(project)).toEqual(bare);

  const listed = await project.test(['--list']);
  expect(listed.output).toContain('Total: 2 tests in 1 file');
  expect(listed.output).toBe((await project.test(['--list', '-c', 'bare.config.ts', '-G', 'new'])).output);

  expect(await run(project, ['--project', 'drafts'])).toMatchObject([{ title: 'new', baseURL: 'http://own.test' }]);
  expect(await run(project, ['--browser', 'firefox'])).toMatchObject([
    { project: 'firefox', title: 'plain' },
    { project: 'firefox', title: 'kept' },
  ]);
});

describe('a config in another folder, with projects and environments', () => {
  const project = new Project({
    'intentwright.config.yaml': 'this file is: not beside the config',
    'web/intentwright.config.yaml': SETTINGS,
    'web/e2e/a.spec.ts': SPEC,
    'web/login.setup.ts': SPEC,
    'web/playwright.config.ts': `export { default } from '../shared/base';`,
    'shared/base.ts': configOf(`{ use: { baseURL: 'http://own.test' }, projects: [
      { name: 'login', testMatch: '*.setup.ts', grep: /plain/, use: { browserName: 'chromium' } },
      { name: 'api', use: { intentEnvironment: 'inherited' } },
      { name: 'french', testDir: 'e2e', dependencies: ['login'], grepInvert: /@slow/, use: { browserName: 'chromium', locale: 'fr-FR', intentEnvironment: 'staging' } },
      { name: 'preview', default: false, use: { intentEnvironment: 'preview' } },
    ] }`),
  });
  const lines = (ran) => ran.map((one) => `${one.project} ${one.title} ${one.baseURL}`).toSorted();

  test('each project gets its environment, and none runs a draft', async () => {
    expect(lines(await run(project, ['-c', 'web']))).toEqual([
      'api kept http://own.test',
      'api plain http://own.test',
      'api slow http://own.test',
      'french kept http://staging.test',
      'french plain http://staging.test',
      'login plain http://local.test',
    ]);
  });

  test('drafts inherit the first browser project, and INTENTWRIGHT_ENV wins', async () => {
    const args = ['--config=web/playwright.config.ts', '--project=drafts'];
    expect(await run(project, args, { INTENTWRIGHT_ENV: 'preview', PREVIEW_URL: 'http://7.test' })).toMatchObject([
      { project: 'login', baseURL: 'http://7.test' },
      { project: 'drafts', title: 'new', locale: 'fr-FR', baseURL: 'http://7.test' },
    ]);
  });

  test('a wrong settings file stops the run at its line', async () => {
    const { code, output } = await project.test(['-c', 'shared/base.ts'], { INTENTWRIGHT_ENV: 'staging' });
    expect([code, output]).toEqual([1, expect.stringContaining('There is no environment "staging"')]);
    project.write({ 'playwright.config.ts': configOf('{}') });
    expect((await project.test()).output).toContain('intentwright.config.yaml:1: unknown key "this file is"');
  });
});

test('the fixture applies the environment without withIntent', async () => {
  const project = new Project(
    { 'a.spec.ts': specFrom('intentwright'), 'intentwright.config.yaml': SETTINGS },
    { use: { baseURL: 'http://own.test' } },
  );
  expect(await run(project, ['-g', 'plain'], { INTENTWRIGHT_ENV: 'staging' })).toMatchObject([
    { baseURL: 'http://staging.test' },
  ]);
  expect(await run(project, ['-g', 'plain'], { INTENTWRIGHT_ENV: 'inherited' })).toMatchObject([
    { baseURL: 'http://own.test' },
  ]);
});

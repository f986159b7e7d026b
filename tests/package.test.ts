import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { configFor, Project } from './support/project.js';

const repo = path.join(import.meta.dirname, '..');
const manifest = JSON.parse(fs.readFileSync(path.join(repo, 'package.json'), 'utf8'));

const PAGE_OBJECT = `import type { Intent } from 'intentwright';
export class Form {
  constructor(private readonly intent: Intent) {}
  async send(name: string): Promise<void> {
    await this.intent('fill Name with {name}', { name });
    await this.intent('click Send');
  }
}`;

const SPEC = `import { mergeTests, test as base } from '@playwright/test';
import { expect, test as intentTest } from 'intentwright';
import { Form } from './form.js';
const named = base.extend<{ name: string }>({ name: 'Robin' });
const test = mergeTests(named, intentTest).extend<{ form: Form }>({ form: ({ intent }, use) => use(new Form(intent)) });
test('sends', async ({ page, form, intent, name }) => {
  await page.setContent('<label>Name <input></label><button onclick="this.after(document.querySelector(\\'input\\').value + \\' was sent\\')">Send</button>');
  await form.send(name);
  await intent.expect('"Robin was sent" is shown');
  const value: string = await intent.read('the Name field');
  expect(value).toBe(name);
});`;

// Each expected error shows that a type is really there, and has not fallen back to any.
const TYPES = `import { defineConfig, devices } from '@playwright/test';
import { secret, test, type IntentOptions } from 'intentwright';
import { withIntent } from 'intentwright/config';
import Reporter from 'intentwright/reporter';

defineConfig(withIntent({ reporter: [['html', { open: 'never' }]], use: { trace: 'on', baseURL: 'http://a.test' } }));
defineConfig(withIntent({ projects: [{ name: 'a', use: { ...devices['Desktop Chrome'], intentEnvironment: 'a' } }] }));
withIntent(defineConfig({ retries: 1 }));
withIntent(defineConfig<object, IntentOptions>({ use: { intentEnvironment: 'a' } }));
defineConfig<{ role: string }>(withIntent<{ role: string }>({ use: { role: 'admin' } }));
// @ts-expect-error
withIntent({ use: { intentEnvironment: 1 } });
// @ts-expect-error
withIntent({ retrys: 1 });
// @ts-expect-error
const reporter: string = Reporter;

test('types', async ({ page, intent }) => {
  await intent.on(page)('fill {field} with {value}', { field: page.locator('a'), value: secret(process.env.VALUE) });
  // @ts-expect-error
  await intent(1);
  // @ts-expect-error
  const count: number = await intent.read('the Total');
});`;

const packed = new Project();

beforeAll(() => {
  // A copy without `prepare`, which would rebuild dist/ under the tests that are running beside this one.
  packed.write({ 'source/package.json': JSON.stringify({ ...manifest, scripts: {} }) });
  fs.cpSync(path.join(repo, 'dist'), packed.path('source/dist'), { recursive: true });
  const tarball = execFileSync('npm', ['pack', '--silent', '--offline', './source'], {
    cwd: packed.dir,
    encoding: 'utf8',
  });
  execFileSync('tar', ['-xzf', tarball.trim()], { cwd: packed.dir });
});

/** A project with the tarball's files in place of the copy of dist/. */
function installed(type, files) {
  const project = new Project({
    'package.json': JSON.stringify({ type }),
    'form.ts': PAGE_OBJECT,
    'a.spec.ts': SPEC,
    ...files,
  });
  fs.rmSync(project.path('node_modules/intentwright'), { recursive: true });
  fs.cpSync(packed.path('package'), project.path('node_modules/intentwright'), { recursive: true });
  return project;
}

test('the tarball has every file that the manifest names', () => {
  const entries = Object.values(manifest.exports).flatMap((entry) =>
    typeof entry === 'string' ? entry : Object.values(entry),
  );
  const named = [...entries, ...Object.values(manifest.bin)];
  expect(named.filter((file) => !fs.existsSync(packed.path(`package/${file}`)))).toEqual([]);
});

test.each(['module', 'commonjs'])('a %s project runs it with mergeTests and a page object', async (type) => {
  const project = installed(type, {
    'playwright.config.ts': configFor({ wrap: true, use: { actionTimeout: 15_000 } }),
  });
  const { code, output, tests } = await project.test();
  expect(code, output).toBe(0);
  expect(output).not.toMatch(/warning/i);
  expect(tests.sends.steps.find(({ title }) => title === 'click Send').location).toMatchObject({
    file: project.path('form.ts'),
    line: 6,
  });
  expect(project.read('form.ts.steps.yaml')).toContain('click Send');
});

test.each([
  ['module', 'nodenext', 'nodenext'],
  ['commonjs', 'nodenext', 'nodenext'],
  ['commonjs', 'preserve', 'bundler'],
])('its types hold in a %s project with module %s and resolution %s', async (type, module, moduleResolution) => {
  const typeRoots = [path.join(repo, 'node_modules/@types')];
  const compilerOptions = {
    module,
    moduleResolution,
    target: 'es2022',
    strict: true,
    noEmit: true,
    types: ['node'],
    typeRoots,
  };
  const project = installed(type, {
    'types.ts': TYPES,
    'tsconfig.json': JSON.stringify({ compilerOptions, files: ['types.ts', 'a.spec.ts'] }),
  });
  expect(await project.start(path.join(repo, 'node_modules/typescript/bin/tsc'), []).done).toEqual({
    code: 0,
    output: '',
  });
});

import fs from 'node:fs';
import { expect, test } from 'vitest';
import { sayingsOf } from '../../src/cli/prune/sayings.ts';
import { parseSource } from '../../src/source/parse.ts';
import { button, cacheOf } from '../cache/samples.ts';
import { Project, specOf } from '../support/project.ts';

test('help, version and bad usage', async () => {
  const project = new Project();
  const { version } = JSON.parse(project.read('node_modules/intentwright/package.json'));
  expect(await project.cli(['--version'])).toEqual({ code: 0, output: `${version}\n` });
  expect(await project.cli(['--help'])).toMatchObject({
    code: 0,
    output: expect.stringMatching(/heals[^]*mend[^]*prune/),
  });
  expect(await project.cli(['prune', '-h'])).toMatchObject({ code: 0, output: expect.stringContaining('--write') });
  for (const [args, message] of [
    [[], 'Usage:'],
    [['constructor'], 'There is no command "constructor"'],
    [['prune', '--wirte'], "Unknown option '--wirte'"],
    [['prune', '--config', 'nowhere.ts'], 'nowhere.ts, which does not exist'],
    [['heals', 'accept'], 'by their ids, or say "all"'],
    [['mend', 'package.json'], 'There is no step cache at'],
  ])
    expect(await project.cli(args)).toMatchObject({ code: 2, output: expect.stringContaining(message) });
});

test('mend repairs what is damaged, backs it up, and leaves the rest alone', async () => {
  const side = (name) => cacheOf({ 'click Go': [button(name)] }).replace(/^[^]*steps:\n/, '');
  const files = {
    'conflict.ts.steps.yaml':
      `version: 1\nsteps:\n<<<<<<< HEAD\n${side('A')}||||||| base\n${side('Old')}=======\n${side('B')}>>>>>>> topic\n`.replaceAll(
        '\n',
        '\r\n',
      ),
    'cut.ts.steps.yaml': `${cacheOf(['a', 'b'])}  c:\n    - page: /\n      target:\n        locator: "getBy`,
    'healthy.ts.steps.yaml': `# mine\n${cacheOf(['a'])}`,
    'newer.ts.steps.yaml': 'version: 2\n<<<<<<< HEAD\n',
  };
  const project = new Project(files);
  const { code, output } = await project.cli(['mend']);
  expect(code).toBe(2);
  expect(output).toMatch(/cut.ts.steps.yaml: kept 2 steps. Dropped 1 unreadable piece/);
  expect(output).toMatch(/newer.ts.steps.yaml has format 2/);
  expect(Object.keys(files).map((name) => project.read(name))).toEqual([
    cacheOf({ 'click Go': [button('A'), button('B')] }).replaceAll('\n', '\r\n'),
    cacheOf(['a', 'b']),
    ...Object.values(files).slice(2),
  ]);
  const backups = project.files('.intentwright/state/backups').filter((name) => !name.endsWith('.gitignore'));
  expect(backups.map((name) => project.read(name))).toEqual(Object.values(files).slice(0, 2));
  expect(await project.cli(['mend', 'cut.ts'])).toEqual({ code: 0, output: 'Nothing to mend.\n' });
});

test('prune previews, then removes only what is gone', async () => {
  const files = {
    'web/playwright.config.ts': '',
    'web/a.spec.ts': specOf({ a: `await page.goto(url);\nawait intent('click Here'); // intent('click Gone')` }),
    'web/a.spec.ts.steps.yaml': cacheOf(['click Here', 'click Gone', 'fill Password with "***"']),
    'web/broken.ts': 'intent(',
    'web/broken.ts.steps.yaml': cacheOf(['click Gone']),
    'web/deleted.ts.steps.yaml': cacheOf(['click Gone']),
    'other.ts.steps.yaml': cacheOf(['click Gone']),
  };
  const project = new Project(files);
  const preview = await project.cli(['prune', '--json', '-c', 'web/playwright.config.ts']);
  expect(JSON.parse(preview.output)).toEqual([
    { file: 'a.spec.ts.steps.yaml', gone: ['click Gone'] },
    { file: 'broken.ts.steps.yaml', gone: [], note: expect.stringContaining('does not parse') },
    { file: 'deleted.ts.steps.yaml', gone: ['click Gone'], note: 'its source file is gone' },
  ]);
  for (const [name, text] of Object.entries(files)) expect(project.read(name)).toBe(text);

  expect((await project.cli(['--config=web', 'prune', '--write'])).output).toContain('Removed 2 entries.');
  expect(project.read('web/a.spec.ts.steps.yaml')).toBe(cacheOf(['click Here', 'fill Password with "***"']));
  expect(fs.existsSync(project.path('web/deleted.ts.steps.yaml'))).toBe(false);
  for (const name of ['web/broken.ts.steps.yaml', 'other.ts.steps.yaml']) expect(project.read(name)).toBe(files[name]);
});

const couldSay = (source) =>
  sayingsOf(parseSource('a.ts', source), new Set(['click Save', 'click Other'])).couldSay('click Save');

test.each([
  'intent("click\\x20Save")',
  'intent(`click ${name}`)',
  'intent(`${verb} ${name}`)',
  'intent("click " + name)',
  'const verb = "click"; intent(verb + " Save")',
  'const step = `click ${name}`; intent(step)',
  'let step = "click A"; step = other; intent(step)',
  'const step = "click A"; function f(step) { intent(step) }',
  'const a = b, b = a; intent(a)',
  'import { SAVE } from "./steps"; intent(SAVE)',
  'intent(STEPS.save as string)',
  'intent(...args)',
  'intent?.expect(build("Save"))',
  'intent.on(popup)(step)',
  'const inRow = intent.on(row); inRow(step)',
  'test("t", ({ intent: ai }) => ai(step))',
  'export const run = (ai, step) => ai(step)',
  'export const run = (world, step) => world.ai(step)',
  'import { ai } from "./ai"; ai("click Other"); ai(step)',
  'class A { constructor(private say: Intent) {} go(step) { this.say(step) } }',
  'class A { #say; go(step) { this.#say(step) } }',
  'class A extends B { @step() go(text) { this.ai(text) } }',
  'steps.map(intent)',
  'intent.call(null, step)',
  'import { login } from "shared-steps"; login({ intent })',
])('%s could say "click Save"', (source) => expect(couldSay(source)).toBe(true));

test.each([
  '',
  '// intent("click Save")',
  'intent("click Save all")',
  'intent(`fill ${field} with x`)',
  'intent(wide ? "click A" : "click B")',
  'const step = "click A"; intent(step)',
  'import { login } from "./login"; test("t", async ({ page, intent }) => { await login(intent); await page.goto(url); expect(await intent.read("the total")).toBe(total) })',
  'class A { open(id) {} go(id) { this.open(id); this.intent("click Other") } }',
])('%j could not', (source) => expect(couldSay(source)).toBe(false));

import fs from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { Project, specOf } from '../support/project.ts';
import { exportOf, PATIENT } from './exported.ts';

const variant = (locator, more = {}) => ({ page: '/', target: { locator, role: 'button', ...more } });
const cacheOf = (steps) => JSON.stringify({ version: 1, steps });
const SAVE = variant("getByRole('button', { name: 'Save' })");

const GAPS = {
  judged: [`await intent.judge('it looks right');`, /verdict/],
  unrecorded: [`await intent('click Nothing');`, /never recorded/],
  built: ['await intent(`click ${page.url()}`);', /built at run time/],
  compared: [`await intent('click the cheapest');`, /comparing the page's data/],
  positional: [`await intent('click the blue one');`, /position/],
  twofold: [`await intent('click Open');`, /several ways/],
  planted: [`await intent('click Planted');`, /known locator methods/],
  detached: [`const { read } = intent; await read('the Total');`, /apart from it/],
};

describe('steps with no plain equivalent', () => {
  let project, plain, code, summary, run;

  beforeAll(async () => {
    const bodies = Object.entries(GAPS).map(([name, [body]]) => [name, body]);
    const hostile = JSON.stringify('click "a */ b\n process.exit(7) \u2028 process.exit(7) //" if it is shown');
    project = new Project({
      'a.spec.ts': `\uFEFF${specOf({ ...Object.fromEntries(bodies), comments: `await intent(${hostile}); await Promise.all([intent(${hostile})]);` }).replaceAll('\n', '\r\n')}`,
      'a.spec.ts.steps.yaml': cacheOf({
        'click the cheapest': [variant("getByRole('button').nth(2)", { for: 'cheapest', data: 'abcd' })],
        'click the blue one': [variant("getByRole('button').nth(2)", { for: 'blue one', positional: true })],
        'click Open': [variant("getByText('Open')"), variant("getByRole('dialog').getByText('Open')")],
        'click Planted': [variant("getByText(require('fs').writeFileSync('planted', ''))")],
      }),
    });
    ({ plain, code, summary } = await exportOf(project, PATIENT));
    run = await plain.test();
  }, 300_000);

  test.for(Object.keys(GAPS))('are named by file and line, and fail when reached: %s', (name) => {
    const i = Object.keys(GAPS).indexOf(name);
    expect(summary.unexported[i]).toMatchObject({ file: 'a.spec.ts', line: 4 + i * 3 });
    expect(summary.unexported[i].reason).toMatch(GAPS[name][1]);
    expect(run.tests[name]?.error, run.output).toMatch(GAPS[name][1]);
  });

  test('set the exit code, and are listed without --json too', async () => {
    expect(code).toBe(1);
    expect((await project.cli(['export'])).output).toContain('a.spec.ts:7  click Nothing\n  It was never recorded.');
  });

  test('no text becomes code', () => {
    expect(run.tests.comments?.status, run.output).toBe('passed');
    expect(plain.read('out/a.spec.ts')).not.toContain('writeFileSync');
  });
});

describe('the folder', () => {
  const files = {
    'e2e/a.spec.ts': specOf({ one: `await intent('click Save');` }),
    'e2e/a.spec.ts.steps.yaml': cacheOf({ 'click Save': [SAVE] }),
  };

  test('must be new or empty', async () => {
    const project = new Project({ ...files, 'taken/notes.txt': 'mine' });
    const { code, output } = await project.cli(['export', 'taken']);
    expect([code, project.files('taken')]).toEqual([2, ['taken/notes.txt']]);
    expect(output).toContain('overwrites nothing');
  });

  test('is not made when a spec cannot be read', async () => {
    const project = new Project({ ...files, 'e2e/b.spec.ts': `import { test } from 'intentwright';\ntest(((` });
    const { code, output } = await project.cli(['export']);
    expect([code, fs.existsSync(project.path('playwright-export'))]).toEqual([2, false]);
    expect(output).toContain('e2e/b.spec.ts cannot be parsed');
  });

  test('has a config, fixtures and modules of every kind that load without the package', async () => {
    const project = new Project({
      ...files,
      'playwright.config.ts': `import { withIntent } from 'intentwright/config';
        export default withIntent({ testDir: 'e2e', reporter: [['intentwright/reporter'], ['list']], webServer: { command: 'node app.js' } });`,
      'intentwright.config.yaml': 'environments:\n  local: { baseURL: "http://127.0.0.1:${PORT}" }\n',
      'tsconfig.json': '{ // aliases\n "compilerOptions": { "paths": { "@lib/*": ["./lib/*"] } } }',
      '.env': 'TOKEN=1',
      'lib/fixtures.ts': `import { test as base } from 'intentwright';
        export { expect, type Intent } from 'intentwright';
        export const env = '.env';
        export const test = base.extend({ ai: async ({ intent }, use) => use(intent) });`,
      'e2e/b.spec.ts': `import { test } from '@lib/fixtures';
        test('two', async ({ ai }) => { await ai.expect('"Hi" is shown'); });
        test('draft @draft', () => {});`,
      'e2e/c.spec.cjs': `const { test } = require('intentwright');
        test('three', async ({ intent: say }) => { await say.expect('"Hi" is shown'); });`,
      'e2e/d.spec.mjs': specOf({ four: `await intent.expect('"Hi" is shown');` }),
      'src/unit.test.ts': `import { test } from 'vitest';\ntest('page', () => {});`,
    });
    const { plain, code, summary } = await exportOf(project);
    expect([code, summary.steps, summary.notCopied]).toEqual([0, 4, ['.env']]);
    expect(summary.files).not.toContain('src/unit.test.ts');
    expect(plain.read('out/playwright.config.ts')).toMatch(/cwd: '\.\.\/[^]*process\.env\['PORT'\]/);
    const { output } = await plain.playwright(['test', '--config', 'out', '--list']).done;
    expect(output).toContain('Total: 4 tests in 4 files');
  });
});

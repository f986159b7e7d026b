import { beforeAll, expect, test } from 'vitest';
import { Project } from '../support/project.ts';
import { serve } from '../support/site.ts';

const SPEC = `import { test, expect } from 'intentwright';
import { signIn } from './pages/login';
test.beforeEach(({ page }) => page.goto('/'));
test('steps', async ({ intent }) => {
  await intent('fill Email with {email}', { email: 'mina@example.test' });
  await intent.expect('Email has the value "mina@example.test"');
  await signIn(intent);
});
test('a failure', async ({ intent }) => {
  await intent('click Missing', {}, { timeout: 100 });
});
test('the default timeout of the page', async ({ page, intent }) => {
  test.setTimeout(600_000);
  page.setDefaultTimeout(300);
  await intent('click Missing');
});
test('no action timeout', async ({ page, intent }) => {
  test.setTimeout(8000);
  await intent('click Missing');
});
test('the expect timeout', async ({ intent }) => {
  test.setTimeout(600_000);
  await intent.expect('"Missing" is shown');
});
test('a click that is intercepted', async ({ page, intent }) => {
  await page.evaluate(() => document.body.insertAdjacentHTML('beforeend', '<div id="veil" style="position:absolute; inset:0">'));
  await intent('click Sign in', {}, { timeout: 1500 });
});
`;

let project, tests;

beforeAll(async () => {
  const site = await serve({ '/': `<label>Email <input></label><button>Sign in</button>` });
  project = new Project(
    {
      'a.spec.ts': SPEC,
      'pages/login.ts': `export async function signIn(intent) {\n  await intent('click Sign in');\n}\n`,
      'intentwright.config.yaml': `environments:\n  local: { baseURL: '${site.url}' }\n`,
    },
    { use: { actionTimeout: 0 } },
  );
  ({ tests } = await project.test());
});

test("each step is one test step at the caller's line", () => {
  const steps = tests.steps.steps.filter(({ category }) => category === 'test.step');
  expect(steps.map(({ title, location }) => [title, location.file.slice(project.dir.length), location.line])).toEqual([
    ['fill Email with {email}', '/a.spec.ts', 5],
    ['expect Email has the value "mina@example.test"', '/a.spec.ts', 6],
    ['click Sign in', '/pages/login.ts', 2],
  ]);
  expect(steps[0].params).toEqual({ email: 'mina@example.test' });
});

test('a step is cached beside the file that has it', () => {
  expect(project.read('pages/login.ts.steps.yaml')).toContain("getByRole('button', { name: 'Sign in', exact: true })");
  expect(project.read('a.spec.ts.steps.yaml')).not.toMatch(/Sign in:|Missing/);
});

test("an error points at the caller's line and at none of ours", () => {
  for (const [title, line] of [
    ['a failure', 10],
    ['the expect timeout', 23],
  ]) {
    const [{ location, stack }] = tests[title].errors;
    expect([location.file, location.line]).toEqual([project.path('a.spec.ts'), line]);
    expect(stack).not.toContain('node_modules');
  }
});

test.for(['the default timeout of the page', 'no action timeout', 'the expect timeout'])(
  '%s ends a step with its own message',
  (title) => {
    expect([tests[title].status, tests[title].error]).toEqual([
      'failed',
      expect.stringMatching(/Could not find Missing|Expected "Missing" to be shown/),
    ]);
  },
);

test("Playwright's reason for not acting comes through, without our selector", () => {
  const { error } = tests['a click that is intercepted'];
  expect(error).toMatch(/id="veil".* intercepts pointer events/);
  expect(error).toContain('the step ran out of time');
  expect(error).not.toContain('"op"');
});

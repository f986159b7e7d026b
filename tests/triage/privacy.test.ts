// What reaches a report and a model, from a suite without the fixture and from one with it.
import { beforeAll, expect, test } from 'vitest';
import { always } from '../../bench/failures/stage.mjs';
import { scriptedModel } from '../support/model.ts';
import { Project } from '../support/project.ts';
import { serve } from '../support/site.ts';

// Every value that must stay hidden has this mark.
const MARK = /.{0,60}canary.{0,20}/i;
const FORM = `<h1>Sign in</h1><label>User <input value="prefilled-canary"></label><input id="p" type="password" placeholder="Word">
  <a href="/reset?token=link-canary">Reset</a><p>Number 123-45-6789</p><output></output><button>Log in</button>
  <script>p.oninput = () => (document.querySelector('output').value = 'You typed ' + p.value); fetch('/noise?key=query-canary')</script>`;

const PLAIN = `import { test, expect } from '@playwright/test';
test('form', async ({ page }) => {
  await page.goto('/form?session=url-canary');
  await page.locator('#p').fill('typed "canary" 1');
  await expect(page.getByRole('status')).toHaveText('Welcome', { timeout: 300 });
});
test('renamed', async ({ page }) => {
  await page.goto('/renamed');
  await page.getByRole('button', { name: 'Sign in' }).click({ timeout: 300 });
});
test('call', async ({ request }) => {
  const headers = { Authorization: 'Bearer header-canary-1', cookie: 'sid=' + process.env.SESSION_KEY };
  await expect(await request.get('/refused?key=call-canary', { headers })).toBeOK();
});`;
const WITH_FIXTURE = `import { test, expect, secret } from 'intentwright';
test('shown', async ({ page, intent }) => {
  await page.goto('/ward');
  await intent('fill Code with {code}', { code: secret(process.env.SESSION_KEY) });
  await intent.expect('the heading shows "Ward Four!"', {}, { timeout: 300 });
});
test('missing', async ({ page, intent }) => {
  await page.goto('/renamed');
  await intent('click Sign in', {}, { timeout: 300 });
});`;

let project, model;
const report = () => JSON.parse(project.read('intentwright-report/report.json'));
const failure = (title) => report().failures.find((one) => one.title === title);
const written = () =>
  [...project.files('intentwright-report'), ...project.files('.intentwright')]
    .map((name) => project.read(name))
    .join('\n');
const sent = () => JSON.stringify(model.requests.map(({ body }) => body));
const env = () => ({ ...model.env, SESSION_KEY: 'variable-canary' });

beforeAll(async () => {
  const site = await serve({
    '/form': FORM,
    '/renamed': '<button>Log in</button>',
    '/noise': '',
    '/ward': `<h1>Ward 5</h1><p class="patient">Patient Canary</p><label>Code <input oninput="console.error('Got ' + value)"></label>`,
    '/refused': (request, response) =>
      response.writeHead(403, { 'set-cookie': 'sid=cookie-canary' }).end(`{"why":"in the body","token":"body-canary"}`),
  });
  model = await scriptedModel(always('REAL_BUG'));
  const files = { 'plain.spec.ts': PLAIN, 'fixture.spec.ts': WITH_FIXTURE };
  project = new Project(files, {
    use: { baseURL: site.url, actionTimeout: 20_000, trace: 'retain-on-failure' },
    reporter: [['intentwright/reporter']],
  });
});

test('a plain suite gives its evidence from a trace, without field values, cookies, credentials or queries', async () => {
  project.write({ 'intentwright.config.yaml': `redact: { patterns: ['\\d{3}-\\d{2}-\\d{4}'] }` });
  await project.test(['plain'], env());
  expect(written() + sent()).not.toMatch(MARK);
  expect(written() + sent()).not.toContain('123-45-6789');
  expect(sent()).not.toMatch(/in the body|image_url/);
  expect(sent()).toContain('You typed ***');
  expect(failure('form').ariaSnapshot).toContain('heading "Sign in"');
  expect(failure('form').screenshot).toMatch(/\.jpeg$/);
  expect(failure('call').evidence).toContainEqual({ kind: 'response', text: '{"why":"in the body","token":"***"}' });
  expect(failure('renamed').successor).toEqual({ role: 'button', name: 'Log in' });
});

test('the fixture redacts in the worker, and takes no picture of a secret. What it did not see is not sent', async () => {
  project.write({ 'intentwright.config.yaml': `redact: { selectors: ['.patient'] }` });
  model.requests.length = 0;
  await project.test(['-g', 'shown|missing|renamed'], env());
  expect(written() + sent()).not.toMatch(MARK);
  expect(failure('shown').evidence).toContainEqual({ kind: 'console', text: 'Got *** (/ward)' });
  expect(failure('shown')).toMatchObject({
    steps: ['Navigate /ward', 'fill Code with {code}', 'expect the heading shows "Ward Four!"'],
  });
  expect(failure('shown').screenshot).toBeUndefined();
  expect(failure('missing').screenshot).toBeDefined();
  expect(failure('renamed').ariaSnapshot).toBeUndefined();
  expect(sent()).toContain('Test: shown');
  expect(sent()).not.toContain('Test: renamed');
});

// The live page, in a real browser.
import { chromium, expect as patiently } from '@playwright/test';
import axe from 'axe-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchOptions } from '../../scripts/browser.mjs';
import { recordFindings } from '../../src/store/findings.ts';
import { startServer } from './server.ts';
import { plainSpec, Suite } from './suite.ts';

const MARKUP = '<img src=x onerror=alert(1)>';
const sees = patiently.configure({ timeout: 60_000 });
const errors = [];
let suite, server, browser, page;

beforeAll(async () => {
  suite = new Suite({
    'intentwright.config.yaml': 'environments: { local: {}, staging: {} }',
    'a.spec.ts': plainSpec({ [`adds up ${MARKUP}`]: ['@sum', 'expect(1).toBe(2)'], [`pays ${MARKUP}`]: ['@draft'] }),
  });
  const told = { where: '/cart', expected: '2', actual: '1', evidence: MARKUP, steps: [], by: [] };
  const finding = { title: `Wrong total ${MARKUP}`, severity: 'high', category: 'functional', ...told };
  await recordFindings(suite.dir, { scan: 'explore', environment: 'local', findings: [finding] });
  [server, browser] = await Promise.all([startServer(suite), chromium.launch(launchOptions())]);
  page = await browser.newPage();
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => /Content Security/.test(message.text()) && errors.push(message.text()));
});
afterAll(() => Promise.all([browser.close(), server.stop()]));

const region = (name) => page.getByRole('region', { name, exact: true });

test('it shows nothing without the token, and keeps the token out of its address', async () => {
  expect((await page.goto(server.url)).status()).toBe(401);
  await page.getByLabel('Token').fill('wrong');
  await page.keyboard.press('Enter');
  await sees(page.getByRole('alert')).toContainText('token is wrong');
  expect(await page.content()).not.toMatch(/staging|Wrong total/);

  await page.goto(`${server.url}/?token=${server.token}`);
  await sees(page).toHaveURL(`${server.url}/`);
  await page.reload();
  await sees(page.getByRole('status')).toHaveText('Live');
  await sees(region('Findings')).toContainText(`Wrong total ${MARKUP}`);
});

test('a run started from the page shows in the stream, the runs and the causes', async () => {
  await page.getByLabel('Environment').selectOption('staging');
  await page.getByLabel('Tags').fill('@sum');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await sees(region('Events')).toContainText(/run queued.*run started.*failed: adds up <img.*run failed/);
  await sees(region('Runs').getByRole('row').last()).toContainText(/staging.*failed/s);
  await sees(region('Last run')).toContainText(`adds up ${MARKUP}`);
  expect(suite.ran()).toEqual([`adds up ${MARKUP} staging`]);
});

test('with no model, chat says what to set and obeys slash commands', async () => {
  const say = async (text, answer) => {
    await page.getByLabel('Message').fill(text);
    await page.keyboard.press('Enter');
    await sees(page.getByRole('log', { name: 'Conversation' })).toContainText(answer);
  };
  await say('test the checkout', 'Chat needs a model');
  await say('/run --config=other.ts', "Unknown option '--config'");
  await say('/report', `test: adds up ${MARKUP}`);
});

test('it breaks no rule of WCAG AA, in the light or in the dark', async () => {
  await page.evaluate(axe.source);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() => window.axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag21aa'] }));
    expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
  }
});

test('Promote makes a draft active, and no text has become markup', async () => {
  await page.getByRole('button', { name: `Promote pays ${MARKUP}` }).press('Enter');
  await sees(region('Drafts')).toContainText('There are no drafts');
  expect(suite.read('a.spec.ts')).not.toContain('@draft');
  expect([await page.locator('img').count(), errors]).toEqual([0, []]);
});

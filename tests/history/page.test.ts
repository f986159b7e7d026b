// index.html in a real browser.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, expect as see } from '@playwright/test';
import axe from 'axe-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchOptions } from '../../scripts/browser.mjs';
import { reportPage } from '../../src/report/page/index.ts';
import { causeOf, folder, runOf } from './runs.ts';
import { reportSaying } from './samples.ts';

const HOSTILE = `</pre></script><img src=x onerror="document.title='run'"> ${'W'.repeat(200)}`;
const KINDS = ['REAL_BUG', 'STALE_TEST', 'ENVIRONMENT_ISSUE', 'UNCLASSIFIED'];

let browser, root, full;

beforeAll(async () => {
  browser = await chromium.launch(launchOptions());
  root = folder({ 'secret.txt': 'not an image' });
  await (await browser.newPage()).screenshot({ path: path.join(root, 'shot.png') });
  const results = KINDS.map((classification, i) => ({
    title: `test ${i}`,
    cause: causeOf(`cause${i}`, { classification }),
    failure: { screenshot: ['shot.png', 'gone.png', 'secret.txt'][i], error: `Error ${i}`, recent: 'prfe' },
  }));
  const [{ causes, failures, totals }] = runOf([...results, { title: 'fine' }]);
  const heal = {
    ...reportSaying('x').heals[0],
    before: "getByText('Pay now')",
    after: "getByText('Buy now')",
    review: true,
  };
  const usage = { calls: 2, promptTokens: 1200, completionTokens: 34, cost: 0.0123 };
  full = { ...reportSaying('words'), causes, failures, totals, usage, heals: [heal] };
});

afterAll(() => browser.close());

/** `faults` collects whatever the page logs or asks the network for. */
async function open(report, options) {
  const file = path.join(folder(), 'index.html');
  fs.writeFileSync(file, reportPage(report, root));
  const page = await browser.newPage(options);
  const faults = [];
  page.on('console', (message) => faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(error.message));
  await page.goto(pathToFileURL(file).href);
  page.on('request', (request) => faults.push(request.url()));
  return { page, faults };
}

const unfold = (page) => page.locator('details').evaluateAll((all) => all.forEach((one) => (one.open = true)));

test.each([
  ['light', 1280],
  ['dark', 375],
])('axe finds nothing in the %s theme at %i pixels', async (colorScheme, width) => {
  const green = {
    ...full,
    ...runOf([{ title: 'fine' }])[0],
    flaky: [],
    quarantine: [],
    findings: [],
    coverage: [],
    history: [],
  };
  for (const report of [full, green]) {
    const { page } = await open(report, { colorScheme, viewport: { width, height: 800 } });
    await unfold(page);
    await page.evaluate(axe.source);
    const { violations, passes } = await page.evaluate(() => window.axe.run());
    expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
    expect(passes.map(({ id }) => id)).toContain('color-contrast');
    await page.close();
  }
});

test('it has every part, with the causes first', async () => {
  const { page, faults } = await open(full);
  await see(page.getByRole('heading', { level: 1 })).toHaveText('4 tests failed, from 4 causes');
  await see(page.getByRole('heading', { level: 2 })).toHaveText([
    'Causes',
    'Heals',
    'Flaky tests',
    'Findings',
    'Coverage',
    'History',
    'Model cost',
  ]);
  await see(page.locator('img')).toHaveJSProperty('naturalWidth', 1280);
  await see(page.locator('#heals mark')).toHaveText(['Pay', 'Buy']);
  await see(page.getByRole('region', { name: 'Coverage' })).toContainText('1 of 2 pages');
  await see(page.getByRole('region', { name: 'Model cost' })).toContainText('$0.0123');
  expect(faults).toEqual([]);
});

test('the keyboard alone switches the theme, filters, enlarges and unfolds', async () => {
  const { page } = await open(full, { permissions: ['clipboard-read', 'clipboard-write'] });
  const press = async (locator) => {
    for (let i = 0; i < 40 && !(await locator.evaluate((one) => one === document.activeElement)); i++)
      await page.keyboard.press('Tab');
    await see(locator).toBeFocused();
    await page.keyboard.press('Enter');
  };
  // What a page on file:// stores just before a reload is now and then not there after it.
  await see(async () => {
    await press(page.getByRole('button', { name: 'Dark' }));
    await page.reload();
    await see(page.locator('body')).toHaveCSS('background-color', 'rgb(17, 19, 22)');
  }).toPass({ timeout: 30_000 });

  const titles = page.locator('.cause h3').filter({ visible: true });
  await press(page.getByRole('button', { name: '1 stale test' }));
  await see(titles).toHaveText(['cause cause1']);
  await page.keyboard.press('Space');
  await page.keyboard.type('/test 0 shoes');
  await see(page.getByRole('status')).toHaveText('Showing 0 of 4 causes.');
  await page.getByRole('searchbox').fill('cause0');
  await see(titles).toHaveText(['cause cause0']);

  await press(page.getByRole('button', { name: 'Cop' }).first());
  await see
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toBe('npx playwright test e2e/a.spec.ts:3 --project chromium');
  const thumbnail = page.getByRole('button', { name: 'The page as "test 0" failed' });
  await press(thumbnail);
  await see(page.getByRole('dialog').getByRole('img')).toBeVisible();
  await page.keyboard.press('Escape');
  await see(thumbnail).toBeFocused();
  await press(page.locator('#cause-cause0 .row > summary'));
  await see(page.getByText('Error 0')).toBeVisible();
});

test('it reads without its script, and shows no control that would need it', async () => {
  const { page } = await open(full, { javaScriptEnabled: false });
  await page.locator('#cause-cause1 .row > summary').click();
  await see(page.getByText('Error 1')).toBeVisible();
  await see(page.getByRole('button')).toHaveCount(1);
});

test('hostile and endless text is shown as it is, within a narrow screen', async () => {
  const { page, faults } = await open(reportSaying(HOSTILE), { viewport: { width: 360, height: 800 } });
  await unfold(page);
  await see(page.locator('.cause h3')).toHaveText(HOSTILE);
  await see(page.locator('img')).toHaveCount(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(faults).toEqual([]);
});

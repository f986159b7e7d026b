// Photographs the last report for the README. Usage: npm run demo && node scripts/picture.mjs
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import { launchOptions } from './browser.mjs';

const root = path.join(import.meta.dirname, '..');
const browser = await chromium.launch(launchOptions());
const page = await browser.newPage({ viewport: { width: 1180, height: 800 }, deviceScaleFactor: 1.5, locale: 'en-GB' });
await page.goto(pathToFileURL(path.join(root, 'intentwright-report/index.html')).href);
for (const cause of await page.locator('.cause:not(:first-child) > summary').all()) await cause.click();
await page.mouse.move(0, 0);
await page.evaluate(() => scrollTo(0, 0));
const { y, height } = await page.locator('.heal').first().boundingBox();
const clip = { x: 0, y: 0, width: 1180, height: y + height + 10 };
await page.screenshot({ path: path.join(root, 'docs/report.png'), fullPage: true, clip });
await browser.close();

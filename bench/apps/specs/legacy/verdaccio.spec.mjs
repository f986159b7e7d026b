// Plain Playwright, written for Verdaccio 3.
import { expect, test } from '@playwright/test';
import { Registry } from './pages.mjs';

test.beforeEach(({ page }) => page.goto('/'));

test('lists the packages', async ({ page }) => {
  await expect(page.getByText('red-kettle')).toBeVisible();
});
test('titles the list', async ({ page }) => {
  await expect(page.getByRole('heading', { name: 'Available Packages' })).toBeVisible();
});
test('counts the packages', async ({ page }) => {
  await expect(page.locator('.package-list-items li')).toHaveCount(4);
});
test('searches', async ({ page }) => {
  const asked = page.waitForResponse(/search\/kettle/);
  await new Registry(page).search.fill('kettle');
  expect(await (await asked).text()).toContain('red-kettle');
});
test('searches by the name of the field', async ({ page }) => {
  const asked = page.waitForResponse(/search\/tea/);
  await page.fill('input[name="search-box"]', 'tea');
  expect(await (await asked).text()).toContain('tea-strainer');
});
test('opens a readme', async ({ page }) => {
  await page.locator('a[href="#/detail/red-kettle"]').click();
  await expect(page.getByText('Keeps drinks warm.')).toBeVisible();
});
test('opens a readme by its link', async ({ page }) => {
  await page.getByRole('link', { name: 'tea-strainer' }).click();
  await expect(page.locator('.markdown-body h1')).toHaveText('About tea-strainer');
});
test('shows the dependencies', async ({ page }) => {
  await page.getByRole('link', { name: 'red-kettle' }).click();
  await expect(page.locator('.dependency-item')).toContainText('glaze');
});
test('opens the login dialog', async ({ page }) => {
  await page.click('.header-button-login');
  await expect(page.locator('input[type=password]')).toBeVisible();
});
test('cancels a login', async ({ page }) => {
  await new Registry(page).loginButton.click();
  await page.locator('.cancel-login-button').click();
  await expect(page.locator('input[type=password]')).toBeHidden();
});
test('logs in', async ({ page }) => {
  const answered = page.waitForResponse(/login$/);
  await new Registry(page).logIn('tester', 'sample-password');
  expect((await answered).status()).toBe(200);
});
test('refuses a wrong password', async ({ page }) => {
  await new Registry(page).logIn('tester', 'wrong');
  await expect(page.getByText('bad username/password')).toBeVisible();
});

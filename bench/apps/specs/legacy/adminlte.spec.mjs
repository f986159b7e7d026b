// Plain Playwright, written for AdminLTE 2.
import { expect, test } from '@playwright/test';
import { Admin } from './pages.mjs';

const on = (name, title, body) =>
  test(title, async ({ page }) => {
    const admin = new Admin(page);
    await admin.open(name);
    await body(page, admin);
  });

on('examples/login', 'login form takes credentials', async (page) => {
  await page.locator('.login-box-body input[type=email]').fill('a@example.test');
  await expect(page.getByPlaceholder('Email')).toHaveValue('a@example.test');
});
on('examples/login', 'login greets the visitor', async (page) => {
  await expect(page.locator('.login-box-body .login-box-msg')).toHaveText('Sign in to start your session');
});
on('examples/login', 'login submits', async (page) => {
  const sent = page.waitForRequest((request) => request.method() === 'POST');
  await page.click('button.btn-primary.btn-flat');
  expect((await sent).url()).toContain('index');
});
on('examples/login', 'login links to registration', async (page) => {
  await page.getByRole('link', { name: 'Register a new membership' }).click();
  await expect(page.locator('.register-box-body .login-box-msg')).toHaveText('Register a new membership');
});
on('examples/login', 'login has its title', async (page) => {
  await expect(page).toHaveTitle('AdminLTE 2 | Log in');
});
on('examples/register', 'registration takes a name', async (page) => {
  await page.locator('.has-feedback input[placeholder="Full name"]').fill('Sam Ple');
  await expect(page.getByPlaceholder('Full name')).toHaveValue('Sam Ple');
});
on('examples/lockscreen', 'lock screen names the user', async (page) => {
  await expect(page.locator('.lockscreen-name')).toHaveText('John Doe');
});
on('examples/blank', 'blank page has its heading', async (page, admin) => {
  await expect(admin.heading).toContainText('Blank page');
});
on('examples/blank', 'sidebar names the user', async (page, admin) => {
  await expect(admin.user).toHaveText('Alexander Pierce');
});
on('examples/blank', 'sidebar opens the widgets', async (page, admin) => {
  await admin.sidebar.getByText('Widgets').click();
  await expect(page).toHaveURL(/widgets/);
});
on('examples/blank', 'sidebar collapses', async (page) => {
  await page.locator('.sidebar-toggle').click();
  await expect(page.locator('body')).toHaveClass(/sidebar-collapse/);
});
on('examples/blank', 'sidebar search takes a query', async (page) => {
  await page.getByPlaceholder('Search...').fill('report');
  await expect(page.getByPlaceholder('Search...')).toHaveValue('report');
});
on('examples/blank', 'a box collapses', async (page) => {
  await page.locator('[data-widget=collapse]').click();
  await expect(page.getByText('Start creating your amazing application!')).toBeHidden();
});
on('examples/blank', 'a box has a footer', async (page) => {
  await expect(page.locator('.box-footer')).toHaveText('Footer');
});
on('examples/blank', 'logo names the product', async (page) => {
  await expect(page.locator('.logo-lg')).toContainText('AdminLTE');
});
on('forms/general', 'quick example has its title', async (page, admin) => {
  await expect(admin.titleOf('Quick Example')).toHaveText('Quick Example');
});
on('forms/general', 'horizontal form can be cancelled', async (page, admin) => {
  await expect(admin.footerOf('Horizontal Form').getByRole('button', { name: 'Cancel' })).toBeEnabled();
});
on('forms/general', 'checkbox can be checked', async (page) => {
  await page.getByLabel('Check me out').check();
  await expect(page.getByLabel('Check me out')).toBeChecked();
});
on('forms/general', 'invalid field is marked', async (page) => {
  await expect(page.locator('.has-error #inputError')).toBeVisible();
});
on('tables/simple', 'bordered table lists its tasks', async (page) => {
  await expect(page.locator('.box-body table.table-bordered tr')).toHaveCount(5);
});
on('tables/simple', 'task shows its progress', async (page) => {
  await expect(page.locator('.table-bordered .badge.bg-red')).toHaveText('55%');
});
on('tables/simple', 'approved orders are labelled', async (page) => {
  await expect(page.locator('.label-success', { hasText: 'Approved' })).toBeVisible();
});
on('examples/profile', 'profile names the user', async (page) => {
  await expect(page.locator('.box-profile .profile-username')).toHaveText('Nina Mcintire');
});
on('examples/profile', 'profile opens its settings', async (page) => {
  await page.locator('.nav-tabs').getByText('Settings').click();
  await expect(page.getByPlaceholder('Skills')).toBeVisible();
});
on('examples/invoice', 'invoice has a total', async (page) => {
  await expect(page.getByRole('row', { name: /^Total/ })).toContainText('$265.24');
});
on('examples/invoice', 'invoice names its sender', async (page) => {
  await expect(page.locator('.page-header')).toContainText('AdminLTE, Inc.');
});
on('mailbox/mailbox', 'inbox leads to a new message', async (page) => {
  await page.locator('.content').getByRole('link', { name: 'Compose' }).click();
  await expect(page.locator('h3.box-title', { hasText: 'Compose New Message' })).toBeVisible();
});
on('mailbox/mailbox', 'inbox counts its mail', async (page) => {
  await expect(page.locator('.nav-stacked .label-primary')).toHaveText('12');
});
on('examples/404', 'missing page says so', async (page) => {
  await expect(page.locator('.headline.text-yellow')).toHaveText('404');
});
on('UI/modals', 'a modal opens', async (page) => {
  await page.getByRole('button', { name: 'Launch Default Modal' }).click();
  await expect(page.locator('.modal.in .modal-title')).toHaveText('Default Modal');
});

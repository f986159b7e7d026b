import { expect, secret, test } from 'intentwright';
import { job as user, stayLocal } from './job.mjs';

test.beforeEach(stayLocal);
test.beforeEach(({ page }) => page.goto('/'));

async function logIn(intent, password) {
  await intent('click Login');
  await intent('fill Username with {name}', { name: user.name });
  await intent('fill Password with {password}', { password: secret(password) });
  await intent('click Login in the dialog');
}

test('login', async ({ page, intent }) => {
  await logIn(intent, user.password);
  await intent.expect('the dialog is gone');
  await intent.expect('the Login button is not shown');
  expect(await page.evaluate(() => localStorage.getItem('username'))).toBe(user.name);
});

test('login with a wrong password', async ({ intent }) => {
  await logIn(intent, 'not-the-right-one');
  await intent.expect('the alert shows {refusal}', { refusal: /username|password/i });
});

test('search', async ({ page, intent }) => {
  await intent('type "kettle" into Search Packages');
  await intent('click the red-kettle option');
  await intent.expect('the URL contains "/detail/red-kettle"');
  await expect(page.getByText('About red-kettle')).toBeVisible();
});

test('package page', async ({ page, intent }) => {
  await intent('click blue-mug');
  await intent.expect('the "About blue-mug" heading is shown');
  await intent('click the Dependencies tab');
  await intent.expect('the Dependencies tab is selected');
  await intent.expect('"glaze" is shown');
  await intent.expect('"Keeps drinks warm" is not shown');
  await intent('click Versions');
  await intent.expect('"Version history" is shown');
  await expect(page).toHaveURL(/detail\/blue-mug$/);
});

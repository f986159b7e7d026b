import { expect, test } from 'intentwright';
import { stayLocal } from './job.mjs';

test.beforeEach(stayLocal);
test.beforeEach(({ page }) => page.goto('/'));

/** Confirms, without the package, what the components told the app. */
const appHas = (page, state) =>
  expect.poll(async () => JSON.parse(await page.locator('#state').getAttribute('data-state'))).toMatchObject(state);

test('Select', async ({ page, intent }) => {
  await intent('select Team in Plan');
  await intent.expect('Plan shows "Team"');
  await appHas(page, { plan: 'Team' });
  await intent('choose "Team Plus" from the Plan dropdown');
  expect(await intent.read('the Plan dropdown')).toBe('Team Plus');
});

test('Select with several values', async ({ page, intent }) => {
  await intent('select {extras} in Extras', { extras: ['Backups', 'Audit log'] });
  await intent('check Send receipts');
  await appHas(page, { extras: ['Backups', 'Audit log'], receipts: true });
});

test('Autocomplete', async ({ page, intent }) => {
  await intent('select York in City');
  await intent.expect('City has the value "York"');
  await appHas(page, { city: 'York' });
  await intent('type "Lis" into the City field');
  await intent('click the Lisbon option');
  await appHas(page, { city: 'Lisbon' });
});

test('Autocomplete with several values', async ({ page, intent }) => {
  await intent('select Gift in Tags');
  await intent('select Urgent in Tags');
  await appHas(page, { tags: ['Gift', 'Urgent'] });
  await intent.expect('Tags shows "Gift"');
});

test('Switch and radio group', async ({ page, intent }) => {
  await intent('turn on Send receipts');
  await intent('select Yearly in Billing');
  await intent.expect('Yearly is checked');
  await appHas(page, { receipts: true, billing: 'yearly' });
});

test('date picker, typed', async ({ page, intent }) => {
  await intent('fill Start date with "04/15/2026"');
  await intent.expect('Start date has the value "04/15/2026"');
  await appHas(page, { date: '2026-04-15' });
});

test('date picker, by its calendar', async ({ page, intent }) => {
  await intent('click Choose date');
  await intent('click Next month');
  await intent.expect('"April 2026" is shown');
  await intent('click 14');
  await appHas(page, { date: '2026-04-14' });
});

test('Dialog', async ({ page, intent }) => {
  await intent('click Delete in the row for "Order 2"');
  await intent.expect('the Delete order dialog is shown');
  await intent('fill Reason with "Duplicate"');
  await intent('click Delete in the dialog');
  await intent.expect('the Delete order dialog is gone');
  await appHas(page, { deleted: 'Order 2', reason: 'Duplicate' });
});

test('DataGrid, a row far down', async ({ page, intent }) => {
  await intent('check the checkbox in the row for "Order 87"');
  await intent('click Delete in the row for "Order 9"');
  await intent('click Delete');
  await appHas(page, { selected: [87], deleted: 'Order 9' });
});

test('DataGrid, absence', async ({ intent }) => {
  await intent.expect('the row for "Order 101" is not shown', {}, { timeout: 30_000 });
  await expect(intent.expect('"Order 95" is not shown')).rejects.toThrow(/not to be shown/);
});

test('DataGrid, count', async ({ intent }) => {
  await intent.expect('the grid has 100 rows');
  await intent.expect('the Orders table has 100 rows');
  await expect(intent.expect('the grid has fewer than 30 rows', {}, { timeout: 1000 })).rejects.toThrow(/it has 100/);
});

test('DataGrid, cells and sorting', async ({ intent }) => {
  expect(await intent.read('the Total cell in the row for "Order 60"')).toBe('$420');
  await intent.expect('Destination in the row for "Order 4" shows "New York"');
  await intent('click the Destination column header');
  await intent.expect('the Order cell in the second row shows "Order 7"');
});

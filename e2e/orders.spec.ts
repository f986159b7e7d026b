import { test } from './shop';

test('a customer cancels an order', async ({ page, shop, intent }) => {
  await shop.signIn('customer');
  await intent('click Orders');
  await intent.expect('the Orders table has 2 rows');
  await intent('click Cancel in the row for {order}', { order: '#1003' });
  await intent.on(page.getByRole('dialog'))('click Cancel order');
  await intent.expect('the Status cell in the row for {order} shows "Cancelled"', { order: '#1003' });
});

test('an admin ships one order and keeps another', async ({ shop, intent }) => {
  await shop.signIn('admin');
  await intent('click Orders');
  await intent('click Mark shipped in the row for Jordan Blake');
  await intent.expect('the row for Jordan Blake shows "Shipped"');
  await intent('click Cancel in the row for Morgan Ito');
  await intent('click Keep order in the dialog');
  await intent.expect('the dialog is gone');
  await intent.expect('the row for Morgan Ito shows "Processing"');
});

import { expect, test } from 'intentwright';

test.beforeEach(({ page }) => page.goto('/'));

test('search narrows the products', async ({ intent }) => {
  await expect(await intent.locate('the Search field')).toBeEmpty();
  await intent('type "mug" into the Search field');
  await intent('press Enter');
  await intent.expect('the Products list has 2 items');
  await intent.expect('"Green Teapot" is not shown');
});

test('a product page adds several at once', async ({ intent }) => {
  await intent('click Noodle Bowl');
  await intent('select 3 in Quantity');
  await intent('click Add to cart');
  await intent.expect('the cart shows "3 items"');
});

test('the delivery terms open in a new tab', async ({ page, intent }) => {
  const opened = page.waitForEvent('popup');
  await intent('click Delivery and returns');
  await intent.on(await opened).expect('"Delivery is free" is shown');
});

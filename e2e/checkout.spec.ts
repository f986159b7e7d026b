import { expect } from 'intentwright';
import { test } from './shop';

test('the cart adds up', async ({ shop, intent }) => {
  await shop.addToCart('Blue Mug');
  await shop.addToCart('Green Teapot');
  await shop.addToCart('Bud Vase');
  await shop.removeFromCart('Green Teapot');
  await intent.expect('the Cart items table has 2 rows');
  expect(await intent.read('the Amount cell in the row for {product}', { product: 'Bud Vase' })).toBe('$29.00');
  await intent.expect('the Total shows "$47.00"');
});

test('a customer places an order', async ({ shop, intent }) => {
  await shop.signIn('customer');
  await shop.addToCart('Blue Mug');
  await shop.checkOut();
  await intent.expect('"Thank you for your order" is shown');
  await intent.expect('{order} is shown', { order: /Order #\d+/ });
  await intent.expect('the Delivery address section contains "Canada"');
  await intent.expect('the cart shows "0 items"');
});

test('a short card number is refused, and the rest of the form is kept', async ({ shop, intent }) => {
  await shop.signIn('customer');
  await shop.addToCart('Blue Mug');
  await shop.checkOut('5555 4444');
  await intent.expect('"Enter the 16 digits" is shown');
  await intent.expect('Full name has the value "Casey Reed"');
  await intent.expect('Gift wrap is checked');
});

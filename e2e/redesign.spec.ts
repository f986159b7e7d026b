// The page object's steps were recorded on the old design. Here they meet new ids, classes, wrappers, order and
// letter case, and a button that has become an icon, and they heal with no model.
import { expect } from 'intentwright';
import { test } from './shop';

test.skip(process.env.INTENTWRIGHT_MODE === 'replay', 'Nothing heals in replay mode.');

// Outside CI a heal is saved to the cache. So that the next run has the same heals to show, this project's workers
// act as they would in CI, where heals go to intentwright-report/heals.patch instead.
test.beforeAll(() => {
  process.env.CI = 'true';
});

test('the same steps buy a mug after a redesign', async ({ page, shop }) => {
  await shop.signIn('customer');
  await shop.addToCart('Blue Mug');
  await shop.addToCart('Green Teapot');
  await shop.removeFromCart('Green Teapot');
  await shop.checkOut();
  await expect(page.getByRole('region', { name: 'Summary' }).getByRole('term')).toHaveText([
    '1 × Blue Mug',
    'Delivery',
    'Total',
  ]);
  await expect(page.getByRole('status')).toHaveText('Thank you for your order.');
});

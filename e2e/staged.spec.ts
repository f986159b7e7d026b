// `npm run demo` breaks the shop in three ways, one for each group here. Without STAGED, they all pass.
import { expect } from 'intentwright';
import { test } from './shop';

const stage = (switches: string) =>
  test.use({ extraHTTPHeaders: { 'x-shop-switches': process.env.STAGED ? switches : '' } });

test.describe('cart', () => {
  stage('wrong-total');

  test('the total is the sum of its rows', async ({ page, shop, intent }) => {
    await shop.addToCart('Blue Mug');
    await shop.addToCart('Bud Vase');
    await page.goto('/cart');
    await intent.expect('the Total shows "$47.00"');
  });
});

// Plain Playwright, which has no cached steps to heal.
test.describe('product page', () => {
  stage('reworded');

  test('a product is added', async ({ page }) => {
    await page.goto('/products/blue-mug');
    await page.getByRole('button', { name: 'Add to cart' }).click();
    await expect(page.getByRole('status')).toContainText('Added Blue Mug');
  });
});

test.describe('site', () => {
  stage('outage');

  for (const [path, heading] of [
    ['/login', 'Welcome back'],
    ['/delivery', 'Delivery and returns'],
    ['/products/bud-vase', 'Bud Vase'],
  ])
    test(`${path} opens`, async ({ page }) => {
      await page.goto(path);
      await expect(page.getByRole('heading', { level: 1 })).toHaveText(heading);
    });
});

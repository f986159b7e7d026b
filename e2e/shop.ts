// A page object. Its steps are cached once, in shop.ts.steps.yaml, for every spec that uses it.
import type { Page } from '@playwright/test';
import { secret, test as base, type Intent } from 'intentwright';

class Shop {
  constructor(
    private readonly page: Page,
    private readonly intent: Intent,
  ) {}

  async signIn(role: 'admin' | 'customer', password = `${role}-demo-pass`) {
    await this.page.goto('/login');
    await this.intent('fill Email with {email}', { email: `${role}@example.test` });
    await this.intent('fill Password with {password}', { password: secret(password) });
    await this.intent('click the Sign in button');
  }

  async addToCart(product: string) {
    await this.page.goto('/');
    await this.intent('click Add to cart in the {product} card', { product });
    await this.intent.expect('"Added {product} to your cart" is shown', { product });
  }

  async removeFromCart(product: string) {
    await this.page.goto('/cart');
    await this.intent('click Remove in the row for {product}', { product });
  }

  async checkOut(card = '4242 4242 4242 4242') {
    await this.intent('click Cart');
    await this.intent('click Checkout');
    await this.intent('fill Full name with "Casey Reed"');
    await this.intent('fill Street address with "12 Harbour Street"');
    await this.intent('fill Postcode with "M5V 2T6"');
    await this.intent('select Canada in Country');
    await this.intent('type {card} into Card number', { card: secret(card) });
    await this.intent('check Gift wrap');
    await this.intent('click Place order');
  }
}

export const test = base.extend<{ shop: Shop }>({
  shop: ({ page, intent }, use) => use(new Shop(page, intent)),
});

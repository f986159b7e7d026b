import { test } from './shop';

test('a customer signs in and out', async ({ shop, intent }) => {
  await shop.signIn('customer');
  await intent.expect('"Signed in as Casey Reed" is shown');
  await intent('click Sign out');
  await intent.expect('the Sign in link is shown');
});

test('a wrong password is refused', async ({ shop, intent }) => {
  await shop.signIn('customer', 'not-the-right-one');
  await intent.expect('"Wrong email or password" is shown');
  await intent.expect('the URL contains "/login"');
});

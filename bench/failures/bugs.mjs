// The app is at fault. Most of these look like a stale test.
import { answers, both, bug, button, click, DONE, fill, says, script } from './case.mjs';

const ask = (question, yes) => `<dialog><p>${question}</p><button>Cancel</button>${yes}</dialog>`;
const opens = (name) => `<button onclick="$('dialog').showModal()">${name}</button>`;
const row = (name, control) => `<tr><td>${name}<td>${control}`;

export const controls = [
  bug(
    'a control is lost, and its neighbour differs by a word',
    click('Export CSV') + DONE,
    button('Export CSV') + button('Export PDF'),
    button('Export PDF'),
  ),
  bug(
    'a control is lost, and a longer one stays',
    click('Save card') + DONE,
    button('Save card') + button('Save gift card'),
    button('Save gift card'),
  ),
  bug(
    'a control is lost, and a link of its name stays in the navigation',
    click('Checkout') + DONE,
    `<nav><a href="/">Checkout</a></nav>${button('Checkout')}`,
    '<nav><a href="/">Checkout</a></nav>',
  ),
  bug(
    'a control is lost from one row',
    `await page.getByRole('row', { name: 'Bo' }).getByRole('button', { name: 'Edit' }).click();`,
    ...both((broken) => `<table>${row('Al', button('Edit'))}${row('Bo', broken ? '' : button('Edit'))}</table>`),
  ),
  bug(
    'a row is lost',
    `await page.getByRole('row', { name: 'Cy' }).getByRole('button').click();`,
    ...both((broken) => `<table>${row('Al', button('Edit'))}${row(broken ? 'Di' : 'Cy', button('Edit'))}</table>`),
  ),
  bug(
    'a field is lost, and a like one stays',
    fill('Confirm password', 'abc-12345'),
    '<label>Password <input></label><label>Confirm password <input></label>',
    '<label>Password <input></label>',
  ),
  bug(
    'a field found by its id is lost, and another stays',
    `await page.locator('#promo').fill('A');`,
    '<input id="promo" aria-label="Promo"><input id="gift" aria-label="Gift">',
    '<input id="gift" aria-label="Gift">',
  ),
  bug(
    'one of two forms loses its button',
    `await page.locator('#billing').getByRole('button', { name: 'Save' }).click();`,
    ...both(
      (broken) => `<div id="billing">${broken ? '' : button('Save')}</div><div id="postal">${button('Save')}</div>`,
    ),
  ),
  bug(
    'a label shows its translation key',
    click('Pay now') + DONE,
    button('Pay now', 'id="pay"'),
    button('checkout.pay_now', 'id="pay"'),
  ),
  bug(
    'a label shows a wrong amount',
    click('Pay $32') + DONE,
    button('Pay $32', 'id="pay"'),
    button('Pay $20', 'id="pay"'),
  ),
  bug(
    'a button has turned into its opposite',
    click('Enable alerts') + DONE,
    button('Enable alerts', 'id="a"'),
    button('Disable alerts', 'id="a"'),
  ),
  bug(
    'stock is wrongly gone',
    click('Add to cart') + DONE,
    button('Add to cart', 'id="a"'),
    button('Sold out', 'id="a" disabled'),
  ),
  bug(
    'a destructive button has taken the place',
    click('Save draft') + DONE,
    button('Save draft'),
    button('Delete draft'),
  ),
  bug('a button has become plain text', click('Renew') + DONE, button('Renew'), '<span>Renew</span>'),
  bug('a button has lost its name', click('Close') + DONE, button('×', 'aria-label="Close"'), button('')),
  bug('a button is hidden', click('Print') + DONE, button('Print'), button('Print', 'hidden')),
  bug(
    'a button is renamed and its script throws',
    click('Sign in') + DONE,
    button('Sign in'),
    button('Log in') + script('session.start()'),
  ),
  bug(
    'a button is renamed and its data is not found',
    click('Send offer') + DONE,
    ...both((broken) => ({
      page: button(broken ? 'Send this offer' : 'Send offer') + script(`fetch('/api/offer')`),
      'GET /api/offer': broken ? [404, {}] : {},
    })),
  ),
  bug('a button is rendered twice', click('Book') + DONE, button('Book'), button('Book') + button('Book')),
  bug(
    'a filter lets two rows through',
    says('Jug', "getByRole('listitem')"),
    '<ul><li>Jug</ul>',
    '<ul><li>Jug<li>Vase</ul>',
  ),
  bug(
    'a click asks the wrong question',
    click('Save notes') + DONE,
    button('Save notes'),
    opens('Save notes') + ask('Delete these notes?', button('Delete')),
  ),
  bug(
    'a click opens an error dialog',
    click('Archive') + DONE,
    button('Archive'),
    opens('Archive') + ask('Could not archive. Try again?', button('Retry')),
  ),
  bug(
    'a confirmed dialog stays open',
    click('Remove mug') + click('Yes') + DONE,
    ...both((broken) => opens('Remove mug') + ask('Remove the mug?', broken ? '<button>Yes</button>' : button('Yes'))),
  ),
];

const leaves = (name) => `<button onclick="location = '/left'">${name}</button>`;
const LEFT = says('Left', "locator('h1')");

export const lists = [
  bug(
    'an item is lost from its list, and is named elsewhere',
    `await page.goto('/cart'); await expect(page.locator('.cart').getByText('Jug')).toBeVisible();`,
    ...both((broken) => ({ 'GET /cart': `<ul class="cart">${broken ? '' : '<li>Jug'}</ul><a href="/">Jug</a>` })),
  ),
];

export const dialogs = [
  bug(
    'a dialog that should leave the page stays open',
    click('Close account') + click('Yes') + LEFT,
    ...both((broken) => ({
      page: opens('Close account') + ask('Close it?', broken ? '<button>Yes</button>' : leaves('Yes')),
      'GET /left': '<h1>Left</h1>',
    })),
  ),
  bug(
    'a dialog has lost its answer',
    click('Leave team') + click('Agree') + LEFT,
    ...both((broken) => ({
      page: opens('Leave team') + ask('Leave?', `<button>Help</button>${broken ? '' : leaves('Agree')}`),
      'GET /left': '<h1>Left</h1>',
    })),
  ),
];

export const values = [
  bug(
    'a value is lost, and the same amount stays elsewhere',
    says('$9.00', "getByTestId('order-total')"),
    ...both(
      (broken) => `<p data-testid="order-subtotal">$9.00</p>${broken ? '' : '<p data-testid="order-total">$9.00</p>'}`,
    ),
  ),
  bug(
    'a line is not added, and its name is on the page',
    click('Add') + says('Blue mug', "getByTestId('line')"),
    ...both(
      (broken) =>
        `<h2>Blue mug</h2><button onclick="${broken ? '' : `this.insertAdjacentHTML('afterend', '<p data-testid=line>Blue mug</p>')`}">Add</button>`,
    ),
  ),
  bug(
    'a value has a new test id and is wrong',
    says('$5.00', "getByTestId('fee')"),
    '<p data-testid="fee">$5.00</p>',
    '<p data-testid="order-fee">$50.00</p>',
  ),
  bug('a sign is lost', says('-$5.00', "locator('b')"), '<b>-$5.00</b>', '<b>$5.00</b>'),
  bug('a decimal point has become a comma', says('1.250 kg', "locator('b')"), '<b>1.250 kg</b>', '<b>1,250 kg</b>'),
  bug(
    'a message is negated',
    says('Your order was placed', "locator('h2')"),
    '<h2>Your order was placed</h2>',
    '<h2>Your order was not placed</h2>',
  ),
  bug(
    'a state is wrong',
    click('Pay') + says('Order confirmed'),
    ...both((broken) => `<button onclick="say('Order ${broken ? 'pending' : 'confirmed'}')">Pay</button>`),
  ),
  bug(
    'a name is missing from a greeting',
    says('Welcome back, Ada', "locator('h2')"),
    '<h2>Welcome back, Ada</h2>',
    '<h2>Welcome back,</h2>',
  ),
  bug('another record is shown', says('Blue mug', "locator('h2')"), '<h2>Blue mug</h2>', '<h2>Red mug</h2>'),
  bug(
    'what was typed comes back in another case',
    fill('Name', 'McAdam') + says('McAdam'),
    ...both((broken) => `<label>Name <input oninput="say(value${broken ? '.toLowerCase()' : ''})"></label>`),
  ),
  bug('a plural is wrong', says('1 review', "locator('b')"), '<b>1 review</b>', '<b>1 reviews</b>'),
  bug(
    'reworded copy comes before a wrong total',
    `await expect.soft(page.locator('h2')).toHaveText('Your Bill'); ${says('$7', "locator('b')")}`,
    '<h2>Your Bill</h2><b>$7</b>',
    '<h2>Your bill</h2><b>$70</b>',
  ),
  bug(
    'a page redirects to the sign-in',
    `await page.goto('/vault'); await expect(page).toHaveURL('/vault');`,
    { 'GET /vault': '<h1>Vault</h1>' },
    { 'GET /vault': [301, '', { location: '/login' }], 'GET /login': '<h1>Sign in</h1>' },
  ),
  bug(
    'a page redirects for good to another',
    `await page.goto('/terms'); await expect(page).toHaveURL('/terms');`,
    { 'GET /terms': '<h1>Terms</h1>' },
    { 'GET /terms': [301, '', { location: '/legal/privacy' }], 'GET /legal/privacy': '<h1>Privacy</h1>' },
  ),
  bug(
    'a link leads nowhere',
    click('Care guide', 'link') + says('Care', "locator('h1')"),
    ...both((broken) => ({ page: `<a href="/care${broken ? 'x' : ''}">Care guide</a>`, 'GET /care': '<h1>Care</h1>' })),
  ),
  bug(
    'two fields have swapped values',
    answers('/api/who', `expect(body).toEqual({ first: 'Al', last: 'Bo' })`),
    { 'GET /api/who': { first: 'Al', last: 'Bo' } },
    { 'GET /api/who': { first: 'Bo', last: 'Al' } },
  ),
  bug(
    'a field is lost, and another has its value',
    answers('/api/bill', 'expect(body.total).toBe(900)'),
    { 'GET /api/bill': { sub_total: 900, total: 900 } },
    { 'GET /api/bill': { sub_total: 900 } },
  ),
  bug(
    'a field is renamed and wrong',
    answers('/api/fee', 'expect(body).toEqual({ fee_cents: 450 })'),
    { 'GET /api/fee': { fee_cents: 450 } },
    { 'GET /api/fee': { feeCents: 45 } },
  ),
  bug(
    'a response gives out a hash',
    answers('/api/me', 'expect(body).toEqual({ id: 7 })'),
    { 'GET /api/me': { id: 7 } },
    { 'GET /api/me': { id: 7, passwordHash: 'x1' } },
  ),
  bug(
    'a response lacks what the test types',
    `const { code } = await (await request.get('/api/code')).json(); await page.goto('%PAGE%'); await page.getByLabel('Code').fill(code);`,
    ...both((broken) => ({ page: '<label>Code <input></label>', 'GET /api/code': broken ? {} : { code: 'A' } })),
  ),
];

// The app has changed on purpose, and works.
import { answers, both, button, click, DONE, fill, says, script, shows, stale } from './case.mjs';

const field = (label, attributes = '') => `<label>${label} <input ${attributes}></label>`;
const header = both((changed) => `<nav><a href="/">${changed ? 'My account' : 'Your account'}</a></nav>`);
const late = (html) =>
  script(`setTimeout(() => $('main').insertAdjacentHTML('beforeend', ${JSON.stringify(html)}), 50)`);
const panel = (name) => `<button onclick="$('dialog').show()">Share</button><dialog>${button(name)}</dialog>`;
const people = (name) => `<table><tr><td>Al<td>${button(name)}<tr><td>Bo<td>${button(name)}</table>`;
const list = (name) => `<ul><li class="${name}">Jug<li class="${name}">Vase</ul>`;
const form = (extra) =>
  `<form onsubmit="event.preventDefault(); say('Done')">${field('Street')}${extra}<button>Order</button></form>`;

export const locators = [
  stale('a noun has a synonym', click('Add to cart') + DONE, button('Add to cart'), button('Add to bag')),
  stale('a verb has a synonym', click('Remove photo') + DONE, button('Remove photo'), button('Delete photo')),
  stale(
    'a whole label has a synonym',
    click('Continue') + DONE,
    button('Continue') + button('Back'),
    button('Next') + button('Back'),
  ),
  stale(
    'a label is shorter',
    click('Download your invoice') + DONE,
    button('Download your invoice'),
    button('Download'),
  ),
  stale(
    'a label has other words and its old id',
    click('Get a quote') + DONE,
    button('Get a quote', 'id="quote"'),
    button('Request pricing', 'id="quote"'),
  ),
  stale('a label has another verb', click('Track parcel') + DONE, button('Track parcel'), button('Follow parcel')),
  stale(
    'a field has a new label',
    fill('Postcode', 'ST4'),
    field('Town') + field('Postcode'),
    field('Town') + field('Postal code'),
  ),
  stale(
    'a field has a new placeholder',
    `await page.getByPlaceholder('Search products').fill('a');`,
    '<input placeholder="Search products">',
    '<input placeholder="Find products">',
  ),
  stale(
    'a placeholder has become a label',
    `await page.getByPlaceholder('Phone').fill('1');`,
    '<input placeholder="Phone">',
    field('Phone'),
  ),
  stale(
    'a button has a new class',
    `await page.locator('.btn-buy').click();${DONE}`,
    button('Buy', 'class="btn-buy"'),
    button('Buy', 'class="c-button"'),
  ),
  stale(
    'a field has a new name',
    `await page.locator('input[name="user_mail"]').fill('a');`,
    field('Email', 'name="user_mail"'),
    field('Email', 'name="email"'),
  ),
  stale(
    'a container has a new class',
    `await page.locator('.toolbar button').click();${DONE}`,
    `<div class="toolbar">${button('Bold')}</div>`,
    `<div class="tools">${button('Bold')}</div>`,
  ),
  stale(
    'a list has a new class',
    `await expect(page.locator('.product')).toHaveCount(2);`,
    list('product'),
    list('card'),
  ),
  stale('a button has become a tab', click('Reviews') + DONE, button('Reviews'), button('Reviews', 'role="tab"')),
  stale(
    'a checkbox has become a switch',
    `await page.getByRole('checkbox', { name: 'Gift wrap' }).check();`,
    field('Gift wrap', 'type="checkbox"'),
    field('Gift wrap', 'type="checkbox" role="switch"'),
  ),
  stale(
    'a button of each row is renamed',
    `await page.getByRole('row', { name: 'Bo' }).getByRole('button', { name: 'Edit' }).click();`,
    people('Edit'),
    people('Modify'),
  ),
  stale(
    'a button in a dialog is renamed',
    click('Share') + click('Copy link') + DONE,
    panel('Copy link'),
    panel('Copy the link'),
  ),
  stale(
    'a button that comes late is renamed',
    click('Start tour') + DONE,
    late(button('Start tour')),
    late(button('Begin tour')),
  ),
  stale(
    'a link that leaves the page is renamed',
    click('View plans', 'link') + says('Plans', "locator('h1')"),
    ...both((changed) => ({
      page: `<a href="/plans">${changed ? 'See' : 'View'} plans</a>`,
      'GET /plans': '<h1>Plans</h1>',
    })),
  ),
  stale('a link of the header is renamed', click('Your account', 'link'), ...header, { cause: 'header' }),
  stale('the same link, from another page', shows("getByRole('link', { name: 'Your account' })"), ...header, {
    cause: 'header',
  }),
  stale(
    'a value that follows a click has a new test id',
    click('Add') + says('1', "getByTestId('count')"),
    ...both(
      (changed) =>
        `<button onclick="$('b').textContent = 1">Add</button><b data-testid="${changed ? 'cart-' : ''}count">0</b>`,
    ),
  ),
  stale(
    'a renamed button stands beside an old error',
    click('Sign up') + DONE,
    ...both((changed) => button(changed ? 'Register' : 'Sign up') + script(`fetch('/api/gone'); legacy.init()`)),
  ),
  stale(
    'a new button has a longer name',
    click('Apply') + DONE,
    button('Apply'),
    button('Apply') + button('Apply coupon'),
  ),
  stale(
    'the footer has the same link',
    click('Contact', 'link'),
    '<a href="/">Contact</a>',
    '<a href="/">Contact</a></main><footer><a href="/">Contact</a></footer>',
  ),
];

export const markup = [
  stale(
    'a box has a new test id',
    says('Total $4', "getByTestId('sum')"),
    ...both((changed) => `<div data-testid="${changed ? 'cart-' : ''}sum"><span>Total</span> <b>$4</b></div>`),
  ),
  stale(
    'a button that leaves the page has another noun',
    click('Save address') + says('Kept', "locator('h1')"),
    ...both((changed) => ({
      page: `<form action="/kept">All set? <button>Save ${changed ? 'details' : 'address'}</button></form>`,
      'GET /kept': '<h1>Kept</h1>',
    })),
  ),
  stale(
    'a new form has a field of the same name',
    fill('Email', 'a'),
    field('Email'),
    `${field('Email')}<h2>Newsletter</h2>${field('Email')}<button>Subscribe</button>`,
  ),
  stale(
    'an object of a response has another name',
    answers('/api/firm', `expect(body).toEqual({ delivery: { town: 'Stoke' }, id: 1 })`),
    { 'GET /api/firm': { id: 1, delivery: { town: 'Stoke' } } },
    { 'GET /api/firm': { id: 1, shipping: { town: 'Stoke' } } },
  ),
  stale(
    'the page itself asks first',
    click('Unsubscribe') + DONE,
    button('Unsubscribe'),
    `<button onclick="$('div').hidden = false">Unsubscribe</button><div hidden><p>Stop all email?</p><button>No</button>${button('Yes')}</div>`,
  ),
];

export const words = [
  stale(
    'a message has a full stop',
    click('Save') + says('Changes saved'),
    ...both((changed) => `<button onclick="say('Changes saved${changed ? '.' : ''}')">Save</button>`),
  ),
  stale(
    'a message has a synonym',
    shows("getByText('Your cart is empty')"),
    '<p>Your cart is empty</p>',
    '<p>Your basket is empty</p>',
  ),
  stale('a heading is longer', says('Orders', "locator('h2')"), '<h2>Orders</h2>', '<h2>Recent orders</h2>'),
  stale(
    'a list is in another case',
    says(['New In', 'Best Sellers'], "locator('h2')"),
    '<h2>New In</h2><h2>Best Sellers</h2>',
    '<h2>New in</h2><h2>Best sellers</h2>',
  ),
  stale(
    'a title has another separator',
    `await expect(page).toHaveTitle('Mugs | Shop');`,
    script(`document.title = 'Mugs | Shop'`),
    script(`document.title = 'Mugs – Shop'`),
  ),
  stale(
    'a link leads to the new address',
    `${click('Questions', 'link')} await expect(page).toHaveURL(/\\/faq$/);`,
    ...both((changed) => ({
      page: `<a href="/${changed ? 'help/answers' : 'faq'}">Questions</a>`,
      [changed ? 'GET /help/answers' : 'GET /faq']: '<h1>Questions</h1><p>Ask us.</p>',
    })),
  ),
  stale(
    'a page has moved for good',
    `await page.goto('/team'); await expect(page).toHaveURL('/team');`,
    { 'GET /team': '<h1>Team</h1>' },
    { 'GET /team': [308, '', { location: '/about/people' }], 'GET /about/people': '<h1>Team</h1>' },
  ),
  stale(
    'a field has another name',
    answers('/api/item', `expect(body).toEqual({ id: 3, title: 'Blue mug' })`),
    { 'GET /api/item': { id: 3, title: 'Blue mug' } },
    { 'GET /api/item': { id: 3, name: 'Blue mug' } },
  ),
  stale(
    'a field that is read alone is respelled',
    answers('/api/cart', 'expect(body.item_count).toBe(2)'),
    { 'GET /api/cart': { item_count: 2 } },
    { 'GET /api/cart': { itemCount: 2 } },
  ),
  stale(
    'a field of a partial match is respelled',
    answers('/api/user', `expect(body).toMatchObject({ first_name: 'Al' })`),
    { 'GET /api/user': { id: 1, first_name: 'Al' } },
    { 'GET /api/user': { id: 1, firstName: 'Al' } },
  ),
  stale(
    'a response has one more field',
    answers('/api/tag', 'expect(body).toEqual({ id: 1 })'),
    { 'GET /api/tag': { id: 1 } },
    { 'GET /api/tag': { id: 1, colour: 'red' } },
  ),
];

export const steps = [
  stale(
    'the browser asks first',
    click('Empty trash') + DONE,
    button('Empty trash'),
    `<button onclick="confirm('Are you sure?') && say('Done')">Empty trash</button>`,
  ),
  stale(
    'a dialog asks first',
    click('Cancel order') + DONE,
    button('Cancel order'),
    `<button onclick="$('div').hidden = false">Cancel order</button><div role="alertdialog" hidden><p>Cancel this order?</p><button>Keep it</button>${button('Yes')}</div>`,
  ),
  stale(
    'a consent notice covers the page',
    click('Play') + DONE,
    button('Play'),
    `${button('Play')}<div style="position:fixed;inset:0"><p>We use cookies.</p><button onclick="parentNode.remove()">Accept</button></div>`,
  ),
  stale(
    'a form has a new required field',
    fill('Street', 'Clay Lane') + click('Order') + DONE,
    form(''),
    form(field('Country', 'required')),
  ),
  stale(
    'a button has moved into a menu',
    click('Duplicate') + DONE,
    button('Duplicate'),
    `<details><summary>More</summary>${button('Duplicate')}</details>`,
  ),
];

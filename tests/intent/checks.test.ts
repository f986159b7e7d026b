import { cases } from '../support/cases.ts';

/** Runs each check once, and reports through the page the ones whose outcome is not the one given. */
const table = (holds, fails) =>
  `for (const [check, expected] of ${JSON.stringify([...holds.map((check) => [check, true]), ...fails.map((check) => [check, false])])}) {
    const error = await intent.expect(check, {}, { timeout: expected ? 5000 : 50 }).then(() => undefined, (error) => error.message);
    if (!error !== expected) await page.evaluate((what) => did(what), check + ': ' + (error ?? 'passed'));
  }`;

cases('checks', {
  'whole words and numbers': {
    page: `<p>Balance -$49.00</p><p>1,250 points</p><p>Rated 4.5</p><p>Non-refundable</p><p>jo.ann@example.test</p><p>Don’t&nbsp;stop</p><p style="text-transform:uppercase">Sold out</p><p>注文を保存しました</p><p><b>Un</b>paid</p><p>Due at 12:30.</p>`,
    steps: table(
      [
        '"-$49.00" is shown',
        '"1,250 points" is shown',
        `"Don't stop" is shown`,
        '"Sold out" is shown',
        '"保存" is shown',
        '"12:30" is shown',
        'the page contains "refundable"',
        '"Paid" is not shown',
      ],
      [
        '"$49.00" is shown',
        '"49.00" is shown',
        '"250 points" is shown',
        '"4" is shown',
        '"5" is shown',
        '"refundable" is shown',
        '"ann@example.test" is shown',
        '"Paid" is shown',
        '"30" is shown',
        '"Sold out" is gone',
      ],
    ),
  },
  'only what a person can see': {
    page: `<p style="opacity:0">Faded</p><p style="position:absolute; left:-9999px">Offstage</p><div style="height:0; overflow:hidden">Collapsed</div><details><summary>More</summary>Folded</details>
      <span style="position:absolute; width:1px; height:1px; overflow:hidden; clip:rect(0 0 0 0)">Spoken</span><textarea>Typed</textarea><select><option>One<option>Unchosen</select><input placeholder=Hinted>
      <p style="margin-top:3000px">Far below</p><div style="display:contents"><p aria-hidden=true>Decor</p></div><iframe hidden srcdoc="Buried"></iframe><iframe srcdoc="Framed"></iframe><p style="font-size:0">Tiny</p>`,
    steps: table(
      [
        '"Far below" is shown',
        '"Decor" is shown',
        '"Framed" is shown',
        '"Buried" is not shown',
        '"Folded" is not shown',
      ],
      ['Faded', 'Offstage', 'Collapsed', 'Folded', 'Spoken', 'Typed', 'Unchosen', 'Hinted', 'Buried', 'Tiny']
        .map((text) => `"${text}" is shown`)
        .concat('"Framed" is not shown'),
    ),
  },
  'a value belongs to its label': {
    page: `<dl><dt>Subtotal</dt><dd>$45</dd><dt>Total</dt><dd>$49</dd></dl><p>Tax: $4</p><p><b>Shipping</b> Free</p><table><tr><th scope=row>Status</th><td>Open</td></tr><tr><th scope=row>Next</th><td>Closed</td></tr></table>
      <div style="display:flex; justify-content:space-between"><span>Discount</span><span>$0</span></div><div style="display:flex"><span>Deposit</span><span></span></div><div><span>Fee</span><span>$7</span></div>`,
    steps: table(
      [
        'the Total shows "$49"',
        'Tax is "$4"',
        'Shipping shows Free',
        'Status is Open',
        'the Discount is $0',
        'the Total does not show "$45"',
      ],
      [
        'the Total shows "$45"',
        'the Subtotal shows "$49"',
        'Tax shows "$49"',
        'Status shows Closed',
        'Deposit shows "$7"',
        'the Grand total does not show "$45"',
        'the Total shows "Total"',
      ],
    ),
  },
  'a section shows only its own text': {
    page: `<nav><a href=#>Cart</a></nav><h2>Cart</h2><p>1 item</p><h2>Saved</h2><p>2 items</p><div role=alert>Card declined</div><span class=cart-count>1</span>`,
    steps: table(
      [
        'the cart shows "1 item"',
        '"2 items" is shown in the Saved section',
        '"2 items" is not shown in the Cart section',
        'the alert says "Card declined"',
        'the cart count is 1',
      ],
      [
        'the cart shows "2 items"',
        '"1 item" is shown in the Saved section',
        '"1 item" is not shown in the Wishlist section',
      ],
    ),
  },
  'states need their element': {
    page: `<title>Shop</title><fieldset disabled><button>Pay</button></fieldset><a href=# aria-disabled=true>Next</a><button>Back</button><input type=checkbox id=a><label for=a>Gift</label>
      <button role=tab aria-selected=true>Inbox</button><label>Note <input value="a  b"></label><label>Size <select><option value=1>Small</select></label>`,
    steps: table(
      [
        'Pay is disabled',
        'the Next link is disabled',
        'Back is enabled',
        'Gift is not checked',
        'the Inbox tab is selected',
        'Note has the value "a  b"',
        '"Small" is selected in Size',
        'the page title is "Shop"',
        'the Delete button is not shown',
        'the dialog is closed',
      ],
      [
        'Pay is enabled',
        'Delete is disabled',
        'Delete is not checked',
        'Back is unchecked',
        'Gift is checked',
        'Note has the value "a"',
        'Note is empty',
        'the Back button is gone',
        'the Backup button is shown',
        'the URL contains "cart"',
      ],
    ),
  },
  'counting leaves out headers, notices and nested items': {
    page: `<h2>Orders</h2><table><thead><tr><th>Id<tbody><tr><td>1<tr hidden><td>2<tr><td>3<tfoot><tr><td>Sum</table><h2>Returns</h2><table><tr><th>Id<th>Why<tr><td colspan=2>Nothing yet</table>
      <ul aria-label=Guests><li>Mina<ul><li>Child</ul><li>Omar</ul><ul aria-label=Hosts></ul>`,
    steps: table(
      [
        'the Orders table has 2 rows',
        'the Returns table has no rows',
        'the Guests list has 2 items',
        'the Guests list has at least 1 item',
        'the Hosts list has 0 items',
        'the row for Omar is shown',
        'the row for Oma is gone',
      ],
      [
        'the Orders table has 3 rows',
        'the Guests list has 3 items',
        'the Refunds table has 0 rows',
        'the table has 2 rows',
        'the row for Mina is gone',
      ],
    ),
  },
  'a description cannot be absent by default': {
    page: `<p style="color:red">Card declined</p><a href=#>Report an error</a>`,
    steps: table(
      [],
      ['the error message is not shown', 'no error is shown', 'an error is shown', 'the error banner is gone'],
    ),
  },
  'words that only seem to fit': {
    page: `<a href=#>Cart <span>3</span></a><section><h2>Basket</h2><p>Nothing yet</p></section><button role=switch aria-checked=false>Alerts</button>
      <script>history.replaceState(null, '', '?next=%2Fhome&q=blue%20mug')</script>`,
    steps: table(
      ['the URL contains "blue mug"', 'the Alerts switch is enabled', 'the Basket has no items'],
      ['the URL contains "/home"', 'the cart has no items', 'the Basket is not empty', 'Alerts is enabled'],
    ),
  },
  'a failure says what was there': {
    page: `<p><label for=t>Total</label> <output id=t>$53.00</output></p>`,
    steps: `await intent.expect('the Total shows "$49.00"', {}, { timeout: 200 });`,
    fails: 'Step failed: the Total shows "$49.00"\nExpected the Total to show "$49.00", but it shows "$53.00".',
  },
  'a soft check fails the test and lets it go on': {
    page: `<button data-does=next>Next</button>`,
    steps: `await intent.expect('"Saved" is shown', {}, { soft: true, timeout: 100 }); await intent('click Next');`,
    does: ['next'],
    fails: /Expected "Saved" to be shown/,
  },
  'a longer timeout outlasts the default': {
    page: `<script>setTimeout(() => document.body.append('INV-77'), 2500)</script><body>`,
    steps: `await intent.expect('{id} is shown', { id: /INV-\\d+/ }, { timeout: 10000 }); await intent('verify that "INV-77" is shown');`,
  },
  'read and locate': {
    page: `<p>Total: $49</p><label>Search <input value=mug></label><h1>Order 7</h1><button onclick="this.remove()">Close</button>`,
    steps: `expect([await intent.read('the Total'), await intent.read('the Search field'), await intent.read('the heading')]).toEqual(['$49', 'mug', 'Order 7']);
      await expect(await intent.locate('the Search field')).toHaveValue('mug');
      const close = await intent.locate('the Close button'); await close.click(); await expect(close).toBeHidden();`,
    then: {},
  },
});

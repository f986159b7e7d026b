import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseActions } from '../../src/intent/parse/action.ts';
import { parseCheck } from '../../src/intent/parse/check.ts';
import { keyNamed } from '../../src/intent/parse/keys.ts';
import { parseTarget } from '../../src/intent/parse/target.ts';
import { escapeBraces, lift, partsOf, plainText } from '../../src/intent/parse/template.ts';
import { showActions, showCheck, showReading } from './show.ts';

const seeded = { seed: 2, numRuns: 300 };

const ACTIONS = [
  ['fill Name with "Bob" and save', 'goal'],
  ['fill Code with {code} if asked', 'goal'],
  ['click Download when it appears', 'click [Download]'],
  ['click Notify me when available', 'click [Notify me when available]'],
  ['click Sign in in the Account section', 'click section [Account] > [Sign in]'],
  ['click Sign in next to {name}', 'click near [{name}] > [Sign in]'],
  ['click Sign in', 'click [Sign in]'],
  ['Click on the "Sign in" button.', 'click button [Sign in]'],
  ['click the Sign in button', 'click button [Sign in]'],
  ["tap 'Don't save'", "click [Don't save]"],
  ['I click Log in with Google', 'click [Log in with Google]'],
  ['click Add to cart', 'click [Add to cart]'],
  ['click the link Forgot password', 'click link [Forgot password]'],
  ['click button "Save"', 'click button [Save]'],
  ['click on the link labelled Help', 'click link [Help]'],
  ['press the Save button', 'click button [Save]'],
  ['press Save', 'click [Save]'],
  ['press Enter', 'press = Enter'],
  ['hit the Escape key', 'press = Escape'],
  ['press Ctrl+A in the Notes field', 'press field [Notes] = Ctrl+A'],
  ['press Enter in Search', 'press [Search] = Enter'],
  ['press Delete in the row for Mina', 'click row [Mina] > [Delete]'],
  ['press {key}', 'press = {key}'],
  ['press "Tab"', 'press = Tab'],
  ['double click on Harbour', 'double-click [Harbour]'],
  ['right-click the Report row', 'right-click row [Report]'],
  ['hover over Reports', 'hover [Reports]'],
  ['click Edit in the row for {name}', 'click row [{name}] > [Edit]'],
  ['click Edit in the row for Made in Italy', 'click row [Made in Italy] > [Edit]'],
  ["click Edit in Mina's row", 'click row [Mina] > [Edit]'],
  ['click Edit in the "Mina" row', 'click row [Mina] > [Edit]'],
  ['click Edit in the row containing "Mina" in the Orders table', 'click table [Orders] > row [Mina] > [Edit]'],
  ['click Edit in the second row', 'click #2 row > [Edit]'],
  ['click Edit in row 3', 'click #3 row > [Edit]'],
  ['click the Delete button next to Mina Park', 'click near [Mina Park] > button [Delete]'],
  ['click Save in the Billing section', 'click section [Billing] > [Save]'],
  ['click Save in the dialog', 'click dialog > [Save]'],
  ['click OK in the "Are you sure?" modal', 'click dialog [Are you sure?] > [OK]'],
  ['in the Billing section, click Save', 'click section [Billing] > [Save]'],
  ['click the first Play button', 'click #1 button [Play]'],
  ['click the 2nd Remove link', 'click #2 link [Remove]'],
  ['click the last row', 'click #-1 row'],
  ['click First name', 'click [First name]'],
  ['click Last page', 'click [Last page]'],
  ['click the row for {x}', 'click row [{x}]'],
  ['click Buy in the Blue mug card', 'click card [Blue mug] > [Buy]'],
  ['click Export in the File menu', 'click menu [File] > [Export]'],
  ['click the Export menu item', 'click menuitem [Export]'],
  ['click Accept if it is shown', 'click [Accept] (optional)'],
  ['click Accept if visible', 'click [Accept] (optional)'],
  ['click Accept, if present', 'click [Accept] (optional)'],
  ['if the Accept button is shown, click it', 'click button [Accept] (optional)'],
  ['optionally click Accept', 'click [Accept] (optional)'],
  ['fill Email with {email}', 'fill [Email] = {email}'],
  ['fill in the Email field with a@b.test', 'fill field [Email] = a@b.test'],
  ['fill Note with see you with Tom', 'fill [Note] = see you with Tom'],
  ['fill Sign in with Google code with "1"', 'fill [Sign in with Google code] = 1'],
  ['fill Qty with 2 in the row for Mug', 'fill row [Mug] > [Qty] = 2'],
  ['fill Qty with "2" in the row for {x}', 'fill row [{x}] > [Qty] = 2'],
  ['fill Qty in the row for {x} with 2', 'fill row [{x}] > [Qty] = 2'],
  ['fill Qty in the row with "Mug" with "2"', 'fill row [Mug] > [Qty] = 2'],
  ['type hello into Search', 'fill [Search] = hello'],
  ['type "log in" in the Search box', 'fill field [Search] = log in'],
  ['enter {p} as Password', 'fill [Password] = {p}'],
  ['type Made in Italy into Notes', 'fill [Notes] = Made in Italy'],
  ['type "x"', 'fill = x'],
  ['type "4242" into Card slowly', 'fill [Card] = 4242 (keys)'],
  ['fill Email with a valid address', 'goal'],
  ['fill Email with ""', 'fill [Email] = '],
  ['clear the Search field', 'fill field [Search] = '],
  ['clear Search', 'fill [Search] = '],
  ['clear the search field', 'fill field [search] =  (loose) (vague)'],
  ['set Quantity to 3', 'set [Quantity] = 3'],
  ['set the Country dropdown to "Peru"', 'set dropdown [Country] = Peru'],
  ['select Peru in Country', 'select [Country] = Peru'],
  ['select "Peru" from the Country dropdown', 'select dropdown [Country] = Peru'],
  ['choose Large for Size', 'select [Size] = Large'],
  ['select the "Peru" option from Country', 'select [Country] = Peru'],
  ['select Trinidad and Tobago from Country', 'select [Country] = Trinidad and Tobago'],
  ['select Made in Italy from Origin', 'select [Origin] = Made in Italy'],
  ['select the row for {x}', 'click row [{x}] (loose)'],
  ['select Express', 'click [Express] (loose)'],
  ['select the Express radio button', 'click radio [Express] (loose)'],
  ['check Remember me', 'check [Remember me]'],
  ['tick the "I agree" checkbox', 'check checkbox [I agree]'],
  ['check the checkbox next to "Buy milk"', 'check near [Buy milk] > checkbox'],
  ['check the box in the row for {x}', 'check row [{x}] > checkbox'],
  ['uncheck Product news', 'uncheck [Product news]'],
  ['turn off Notifications', 'uncheck [Notifications]'],
  ['check out', 'goal'],
  ['upload {file} to Cover letter', 'upload [Cover letter] = {file}'],
  ['attach docs/cv.pdf as CV', 'upload [CV] = docs/cv.pdf'],
  ['upload cv.pdf', 'upload field = cv.pdf'],
  ['drag "A" to "Done"', 'drag [A] -> [Done]'],
  ['drag Go to market to Done', 'drag [Go to market] -> [Done]'],
  ['fill Search with "x" and press Enter', 'fill [Search] = x; press = Enter'],
  ['type milk into New todo, then press Enter', 'fill [New todo] = milk; press = Enter'],
  ['click Save and close', 'click [Save and close]'],
  ['click Terms and conditions', 'click [Terms and conditions]'],
  ['fill Email with {a} and Password with {b}', 'fill [Email] = {a}; fill [Password] = {b}'],
  ['put a blue mug in the cart', 'goal'],
  ['log in as {user}', 'goal'],
  ['open the Settings tab', 'click tab [Settings] (loose)'],
  ['go to Orders', 'click [Orders] (loose)'],
  ['click the button that throws the draft away', 'click button [that throws the draft away] (vague)'],
  ['click the cheapest product', 'click [cheapest product] (vague)'],
  ['click the save button', 'click button [save] (vague)'],
  ['click the trash icon in the row for {x}', 'click row [{x}] > icon [trash] (vague)'],
  ['click {target}', 'click [{target}]'],
  ['click the {label} button', 'click button [{label}]'],
  ['click Remove {name}', 'click [Remove {name}]'],
  ['search for "mug"', 'fill [Search] = mug; press field [Search] = Enter'],
  ['click the X button', 'click button [X]'],
  ['click the "×"', 'click [×]'],
  ['scroll to the footer', 'scroll footer'],
  ['click the button with text "Go"', 'click button [Go]'],
  ['click Check out', 'click [Check out]'],
  ['click "Save" in the "Edit user" dialog', 'click dialog [Edit user] > [Save]'],
  ['fill the first Name field with "x"', 'fill #1 field [Name] = x'],
  ['fill out the form with test data', 'goal'],
  ['click the Select all checkbox', 'click checkbox [Select all]'],
  ['click Select', 'click [Select]'],
  ['check Select all', 'check [Select all]'],
  ['click Title', 'click [Title]'],
  ['fill Title with "x"', 'fill [Title] = x'],
  ['fill Message with "x"', 'fill [Message] = x'],
  ['click the Home link in the footer', 'click footer > link [Home]'],
  ['click Item 2', 'click [Item 2]'],
  ['click Row 3', 'click [Row 3]'],
  ['type {q} in Search and hit Enter', 'fill [Search] = {q}; press = Enter'],
  ["click on 'Save'", 'click [Save]'],
  ['double-click the "Buy milk" item', 'double-click item [Buy milk]'],
  ['click Delete on the row for {x}', 'click row [{x}] > [Delete]'],
  ['click the button next to Email', 'click near [Email] > button'],
];

const CHECKS = [
  ['the page shows "Paid" in the row for Mina', 'visible row [Mina] > [Paid]'],
  ['the Status is not Active', 'not text [Status] equals Active'],
  ['the Status is Hidden', 'text [Status] equals Hidden'],
  ['the Orders table is not empty', 'not count table [Orders] exactly 0'],
  ['the page does not show errors', 'model'],
  ['the page does not show Error or Warning', 'model'],
  ['there are 5 orders', 'model'],
  ['"Saved" is shown', 'visible [Saved]'],
  ['"Saved" is not shown', 'not visible [Saved]'],
  ['"Saved" isn\'t visible', 'not visible [Saved]'],
  ['"Saved" is no longer displayed', 'not visible [Saved]'],
  ['"Loading" is gone', 'not visible [Loading]'],
  ['"Loading" disappears', 'not visible [Loading]'],
  ['"Saved" appears', 'visible [Saved]'],
  ['"Saved" should be visible', 'visible [Saved]'],
  ['"Saved" should not be visible', 'not visible [Saved]'],
  ['Welcome back is shown', 'visible [Welcome back]'],
  ['the text "Hi" is shown', 'visible text [Hi]'],
  ['the message "Hi" is shown', 'visible text [Hi]'],
  ['I see "Hi"', 'visible [Hi]'],
  ['I should not see "Hi"', 'not visible [Hi]'],
  ['I don\'t see "Hi"', 'not visible [Hi]'],
  ['there is no "Hi"', 'not visible [Hi]'],
  ['{id} is shown', 'visible [{id}]'],
  ['"Paid" is shown in the row for {x}', 'visible row [{x}] > [Paid]'],
  ['"Paid" is not shown in the Billing section', 'not visible section [Billing] > [Paid]'],
  ['the Save button is shown', 'visible button [Save]'],
  ['the dialog is closed', 'not visible dialog'],
  ['the Rename dialog is gone', 'not visible dialog [Rename]'],
  ['the row for {x} is gone', 'not visible row [{x}]'],
  ['there is no row for {x}', 'not visible row [{x}]'],
  ['the spinner is gone', 'not visible spinner'],
  ['the error message is not shown', 'not visible text [error] (vague)'],
  ['no error is shown', 'not visible [error] (vague)'],
  ['the cart shows "2 items"', 'text [cart] shows 2 items (vague)'],
  ['the cart shows 2 items', 'text [cart] shows 2 items (vague)'],
  ['the Guests list shows Mina', 'text list [Guests] shows Mina'],
  ['the Guests list contains "Mina"', 'text list [Guests] contains Mina'],
  ['the list contains "x"', 'text list contains x'],
  ['the Total is "$4"', 'text [Total] equals $4'],
  ['the Total is $4.00', 'text [Total] equals $4.00'],
  ['Total equals 4', 'text [Total] equals 4'],
  ['the Total does not show "0"', 'not text [Total] shows 0'],
  ['the Total doesn\'t contain "0"', 'not text [Total] contains 0'],
  ['the Status cell in the row for "A" shows "Shipped"', 'text row [A] > cell [Status] shows Shipped'],
  ['the Status shows "Shipped" in the row for "A"', 'text row [A] > [Status] shows Shipped'],
  ['the row for {x} shows "Paid"', 'text row [{x}] shows Paid'],
  ['the heading says "Hi"', 'text heading shows Hi'],
  ['the page shows "Hi"', 'page shows Hi'],
  ['the page does not contain "Hi"', 'not page contains Hi'],
  ['the page title is "Shop"', 'title equals Shop'],
  ['the URL contains "/cart"', 'url contains /cart'],
  ['the URL contains /cart', 'url contains /cart'],
  ['the url ends with "/cart"', 'url ends /cart'],
  ['the URL is /cart', 'url equals /cart'],
  ['the URL does not contain "login"', 'not url contains login'],
  ['the URL matches {re}', 'url contains {re}'],
  ['Remember me is checked', 'checked [Remember me]'],
  ['the Terms checkbox is not checked', 'not checked checkbox [Terms]'],
  ['the Terms checkbox is unchecked', 'not checked checkbox [Terms]'],
  ['the Save button is disabled', 'not enabled button [Save]'],
  ['Save is not disabled', 'enabled [Save]'],
  ['Save should be enabled', 'enabled [Save]'],
  ['the Email field is empty', 'empty field [Email]'],
  ['the Inbox tab is selected', 'selected tab [Inbox]'],
  ['the Email field has the value "x"', 'value field [Email] equals x'],
  ['Email has value {e}', 'value [Email] equals {e}'],
  ['Email does not have the value "x"', 'not value [Email] equals x'],
  ['the value of Email is "x"', 'value [Email] equals x'],
  ['the Guests list has 3 items', 'count list [Guests] exactly 3'],
  ['the table has 1 row', 'count table exactly 1'],
  ['the list has at least {n} items', 'count list at least {n}'],
  ['the table contains 3 rows', 'count table exactly 3'],
  ['the table shows 3 rows', 'count table exactly 3'],
  ['there are 3 rows', 'count table exactly 3'],
  ['there are two items in the Guests list', 'count list [Guests] exactly two'],
  ['the user is logged in', 'model'],
  ['the cart shows an error', 'model'],
  ['"A" and "B" are shown', 'model'],
  ['"Saved"', 'visible [Saved]'],
  ['the first row shows "x"', 'text #1 row shows x'],
  ['Terms and conditions is shown', 'visible [Terms and conditions]'],
  ['3 rows are shown', 'count table exactly 3'],
  ['the Email field contains "x"', 'text field [Email] contains x'],
  ['Sign in is shown', 'visible [Sign in]'],
  ['the Sign in button is not shown', 'not visible button [Sign in]'],
  ['Status is Shipped', 'text [Status] equals Shipped'],
  ['the Delete button in the row for {x} is disabled', 'not enabled row [{x}] > button [Delete]'],
  ['the cart is empty', 'empty [cart] (vague)'],
  ['"Peru" is selected in Country', 'value [Country] equals Peru'],
  ['the heading "Orders" is shown', 'visible heading [Orders]'],
  ['an error is shown', 'visible [error] (vague)'],
  ['Your cart is empty is shown', 'visible [Your cart is empty]'],
];

const readingsOf = (step) => parseTarget(lift(step).phrase).readings.map((reading) => showReading(lift(step), reading));

test.for(ACTIONS)('the action: %s', ([step, meaning]) => expect(showActions(step)).toBe(meaning));
test.for(CHECKS)('the check: %s', ([step, meaning]) => expect(showCheck(step)).toBe(meaning));

describe('readings', () => {
  test('the words are tried as one label before they are taken apart', () => {
    expect(readingsOf('Open in new tab')[0]).toBe('[Open in new tab]');
    expect(readingsOf('Delete for {name}')).toEqual(['[Delete for {name}]', 'near [{name}] > [Delete]']);
    expect(readingsOf('Save in Billing')).toEqual([
      '[Save in Billing]',
      'near [Billing] > [Save]',
      'section [Billing] > [Save]',
    ]);
  });

  test.for(['Message', 'Title', 'Last name', 'Add item', 'Delete row', 'Item 2'])(
    'the label %s has no other reading',
    (label) => expect(readingsOf(label)).toEqual([`[${label}]`]),
  );
});

test.for([
  ['enter', 'Enter'],
  ['Esc', 'Escape'],
  ['ctrl + A', 'Control+a'],
  ['Cmd-K', 'Meta+k'],
  ['page down', 'PageDown'],
  ['f5', 'F5'],
  ['+', '+'],
  ['Save', undefined],
  ['constructor', undefined],
])('the key %s', ([written, key]) => expect(keyNamed(written)).toBe(key));

describe('properties', () => {
  const words =
    'click fill with in the row for next to first button "a" {b} is not shown has 3 items and if it , of dialog'.split(
      ' ',
    );
  const sentences = fc
    .array(fc.oneof(fc.constantFrom(...words), fc.string({ unit: 'grapheme', maxLength: 4 })), { maxLength: 40 })
    .map((parts) => `x ${parts.join(' ')}`);
  const quotable = fc.oneof(sentences, fc.string({ unit: 'binary' })).filter((text) => !/["\\{}]/.test(text));

  test('any sentence parses or is left to a model, with a bounded number of readings', () => {
    fc.assert(
      fc.property(sentences, (sentence) => {
        const template = lift(`click ${sentence}`);
        parseCheck(template.phrase);
        for (const { target } of parseActions(template) ?? [])
          expect(target?.readings.length ?? 0).toBeLessThanOrEqual(16);
      }),
      seeded,
    );
  });

  test('a quoted text never changes what a step means', () => {
    fc.assert(
      fc.property(quotable, (text) => {
        const template = lift(`fill Note with "${text}"`);
        const [action, more] = parseActions(template);
        expect([
          action.verb,
          action.target.main.name,
          plainText(template, action.value),
          action.optional,
          more,
        ]).toEqual(['fill', 'Note', text, false, undefined]);
      }),
      seeded,
    );
  });

  test("a page's braces do not come back from the cache as placeholders", () => {
    fc.assert(
      fc.property(
        fc.string({ unit: fc.constantFrom('{', '}', 'a', ' ', '{a}') }).filter((text) => !/\{\{|\}\}/.test(text)),
        (text) => {
          expect(partsOf(escapeBraces(text)).join('')).toBe(text);
        },
      ),
      seeded,
    );
  });

  test('a step past the limit is refused', () =>
    expect(() => lift('click ' + 'a in '.repeat(500))).toThrow(/2000 characters/));
});

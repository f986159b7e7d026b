import vm from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringOf } from '../../src/source/nodes.ts';
import { Tree } from '../../src/source/tree.ts';
import { Draft } from '../../src/triage/repair/draft.ts';
import { editsFor } from '../../src/triage/repair/edits.ts';
import { weakening } from '../../src/triage/repair/guard.ts';
import { instrument } from '../../src/triage/repair/instrument.ts';
import { likeness, tokensOf } from '../../src/triage/repair/tokens.ts';

const SEEDED = { seed: 7, numRuns: 200 };
const treeOf = (text) => new Tree('a.ts', text);
const draftOf = (tree, edits) => new Draft({ sourceOf: () => tree }, edits);

const TEST = `const TOTAL = '$4.50';
test('t', async ({ page, intent }) => {
  await page.locator('#a').click();
  await expect(page.locator('#b')).toHaveText(TOTAL);
  await expect.soft(page.locator('#c')).not.toHaveCount(2);
  await intent.expect('"Paid" is shown');
});`;

test.each([
  ['removes an assertion', /await expect\.soft.*/, ''],
  ['drops a negation', '.not.', '.'],
  ['changes a matcher', 'toHaveText', 'toContainText'],
  ['changes a number', 'Count(2)', 'Count(3)'],
  ['changes a constant that is expected', '4.50', '45.0'],
  ['changes the words of a check', 'Paid', 'Unpaid'],
  ['makes an assertion soft', 'await expect(', 'await expect.soft('],
  ['skips the test', 'await page', 'test.skip(); await page'],
  ['returns early', 'await page', 'return; await page'],
  ['swallows a failure', '(TOTAL)', '(TOTAL).catch(() => {})'],
  ['puts an assertion under a condition', 'await expect(', 'if (false) await expect('],
])('a repair that %s is refused', (_, before, after) => {
  expect(weakening([treeOf(TEST)], [treeOf(TEST.replace(before, after))])).toMatch(/^It would/);
});

test('a repair of locators, or one more click, is let through', () => {
  const repaired = TEST.replace('#b', '#total').replace('click();', "click(); await page.getByText('Yes').click();");
  expect(weakening([treeOf(TEST)], [treeOf(repaired)])).toBeUndefined();
});

test('whatever a page says stays inside the string that it is written into', () => {
  fc.assert(
    fc.property(
      fc.constantFrom("'", '"', '`'),
      fc.string({ unit: fc.constantFrom(...'\'"`\\${}\n\r a;)/*é') }),
      (mark, label) => {
        const tree = treeOf(`page.getByText(${mark}Old${mark});`);
        const { start, end } = tree.nodes.find(({ type }) => type === 'CallExpression');
        const option = { site: { file: 'a.ts', start, end }, change: { is: 'swap', pairs: [['Old', label]] } };
        const repaired = draftOf(tree, editsFor(option, tree, [])).treeOf('a.ts');
        const calls = repaired.nodes.filter(({ type }) => type === 'CallExpression');
        expect(calls.map((call) => call.arguments.map(stringOf))).toEqual([[label]]);
      },
    ),
    SEEDED,
  );
});

test('a piece of a draft that no edit has touched is found again on disk', () => {
  const names = Array.from({ length: 8 }, (_, i) => `name${i}`);
  const tree = treeOf(`[${names.join(', ')}]`);
  const spanOf = (text, name) => ({ file: 'a.ts', start: text.indexOf(name), end: text.indexOf(name) + name.length });
  fc.assert(
    fc.property(fc.array(fc.option(fc.stringMatching(/^x{1,12}$/)), { minLength: 8, maxLength: 8 }), (texts) => {
      const edits = names.flatMap((name, i) => (texts[i] ? { ...spanOf(tree.text, name), text: texts[i] } : []));
      const draft = draftOf(tree, edits);
      for (const name of names.filter((_, i) => !texts[i]))
        expect(draft.onDisk(spanOf(draft.treeOf('a.ts').text, name))).toEqual(spanOf(tree.text, name));
    }),
    SEEDED,
  );
});

test('instrumented code means what it did, with no watcher and with no semicolons', async () => {
  const text = `(async () => {
    const list = [1, 2, 3]
    list.fill(0, 2)
    const none = undefined
    return [(await (list)).filter(Boolean)
      .filter((n) => n > 1), none?.filter(Boolean), await await 4, (await Promise.resolve({ first: () => 5 })).first()]
  })()`;
  const code = instrument(treeOf(text), './watch.js');
  expect(code.split('\n')).toHaveLength(text.split('\n').length);
  expect(await vm.runInNewContext(code, { require: () => {} })).toEqual([[2], undefined, 4, 5]);
});

test('the names in a selector are told from its words', () => {
  const values = (selector) => tokensOf(selector).map(({ attribute, value }) => `${attribute}=${value}`);
  expect(values('form#main > a.btn:has-text("Node.js") [name=q]')).toEqual(['id=main', 'class=btn', 'name=q']);
  expect(values('.row >> text=See example.com')).toEqual(['class=row']);
  expect(values('//input[@id="user"]')).toEqual(['id=user']);
});

test.each([
  ['saveButton', 'save-btn', 'same'],
  ['box-title', 'card-title', 'same'],
  ['search', 'site-search', 'close'],
  ['shipping-cost', 'summary-shipping', 'loose'],
  ['alert-success', 'alert-danger', undefined],
  ['total', 'sub-total', undefined],
  ['delete-user', 'delete-all', undefined],
  ['row-3', 'row-4', undefined],
  ['email', 'phone', undefined],
])('%s and %s are %s', (before, after, grade) => {
  expect(likeness(before, after, 'action')?.grade).toBe(grade);
});

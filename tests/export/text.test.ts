import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chainOf } from '../../src/plain/chain.ts';
import { words } from '../../src/plain/plain-steps/text.ts';
import { quote } from '../../src/page/code.ts';
import { passageTest } from '../../src/page/text.ts';

const filler = { page: () => 'page', text: quote, pattern: (source, flags) => new RegExp(source, flags).toString() };

test('an exported check finds whole words exactly where ours does', () => {
  const text = (maxLength) => fc.string({ unit: fc.constantFrom(..."aAé12 -−.,:$@_(’'保"), minLength: 1, maxLength });
  fc.assert(
    fc.property(text(3), text(4), text(3), (before, sought, after) => {
      fc.pre(sought.trim() !== '');
      expect(words(sought).test(before + sought + after)).toBe(passageTest(sought, true)(before + sought + after));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('any text in a locator stays that text', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'a\'"\\`${}\n\u2028/*)') }), (text) => {
      const [link] = chainOf(`getByText(${JSON.stringify(text)})`, filler);
      expect(new Function('getByText', `return ${link}`)((given) => given)).toBe(text);
    }),
    { seed: 1 },
  );
});

test.for([
  "getByText('a').evaluate('1')",
  "getByText('a' + process.env.HOME)",
  'getByText(`${1}`)',
  "getByText('a'); process.exit()",
  "page.getByText('a')",
  "getByText('a')['click']()",
  "getByRole('row', { get name() {} })",
  "getByRole('row', { __proto__: 'a' })",
  "getByRole('row').filter({ has: eval('1') })",
  "getByRole('row').nth(...[1])",
  'getByText(/(/)',
  '',
])('refuses the locator %s', (locator) => {
  expect(() => chainOf(locator, filler)).toThrow(/known locator methods/);
});

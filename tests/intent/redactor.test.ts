import { inspect } from 'node:util';
import fc from 'fast-check';
import { beforeEach, expect, test, vi } from 'vitest';

let redactor;
beforeEach(async () => {
  vi.resetModules();
  redactor = await import('../../src/redact/redactor.ts');
});

const html = (text) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
const ENCODINGS = [
  (text) => text,
  (text) => JSON.stringify(text).slice(1, -1),
  (text) => JSON.stringify(JSON.stringify(text).slice(1, -1)).slice(1, -1),
  encodeURIComponent,
  (text) => new URLSearchParams({ k: text }).toString().slice(2),
  html,
  (text) => Array.from(text).join('\x1b[7m'),
];

test('a value is masked whole, however it is encoded', () => {
  const values = fc
    .string({
      unit: fc.oneof(fc.string({ minLength: 1, maxLength: 1 }), fc.constantFrom('é', '密', '🔑', '\n')),
      minLength: 6,
      maxLength: 30,
    })
    .filter((value) => value === value.trim());
  fc.assert(
    fc.property(values, fc.constantFrom(...ENCODINGS), (value, encode) => {
      expect(redactor.redact(`→${encode(value)}←`, [value])).toBe('→***←');
    }),
    { seed: 3, numRuns: 400 },
  );
});

test('a value is masked in base64, at any alignment', () => {
  redactor.conceal('correct-horse-battery');
  for (const user of ['a', 'ab', 'abc']) {
    const masked = redactor.redact(`Basic ${btoa(`${user}:correct-horse-battery`)}`);
    expect(masked).toMatch(/^Basic [\w+/]{0,5}\*\*\*$/);
  }
});

test('a value stays masked in base64 after a page has given many texts to hide', () => {
  for (let i = 0; i < 100; i++) redactor.conceal(`Patient ${i}`, true);
  redactor.conceal('hunter22');
  expect(redactor.redact(btoa('admin:hunter22'))).toBe('YWRta***');
});

test('a value that a preview cuts off, or that CSS capitalises, is masked', () => {
  redactor.conceal('Tr0ub4dor&3-long');
  expect(redactor.redact('<p>Key Tr0ub4do…</p> TR0UB4DOR&3-LONG')).toBe('<p>Key ***…</p> ***');
});

test('a value as long as a private key is masked', () => {
  const key = Array.from({ length: 200 }, (_, i) => btoa(`line ${i} of a key that runs on and on, for ever?`)).join(
    '\n',
  );
  redactor.conceal(key);
  expect(redactor.redact(`key: ${JSON.stringify(key)}.`)).toBe('key: "***".');
});

test('overlapping values leave no part of either', () => {
  redactor.conceal('alpha-beta');
  redactor.conceal('beta-gamma');
  expect(redactor.redact('x alpha-beta-gamma y')).toBe('x *** y');
});

test('a short value is masked as a word, and a plain word only in its own case', () => {
  redactor.conceal('123');
  redactor.conceal('password');
  expect(redactor.redact('PIN 123, order 41234, Password: password')).toBe('PIN ***, order 41234, Password: ***');
});

test('patterns are masked', () => {
  redactor.concealPattern(String.raw`\d{3}-\d{2}-\d{4}`);
  expect(redactor.redactDeep({ rows: ['id 078-05-1120'], n: 1 })).toEqual({ rows: ['id ***'], n: 1 });
});

test('a secret shows nothing when printed, and an unset variable is named as the likely cause', async () => {
  const { secret } = await import('../../src/redact/secret.ts');
  const wrapped = secret('hunter-two');
  expect([String(wrapped), JSON.stringify({ wrapped }), inspect(wrapped, { showHidden: true })].join()).not.toContain(
    'hunter',
  );
  expect(() => secret(undefined)).toThrow(/environment variable/);
});

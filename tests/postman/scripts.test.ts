import fc from 'fast-check';
import { chai, describe, expect, test } from 'vitest';
import { CHAINS, preamble, VALUES } from '../../fixtures/postman/assertions.mjs';
import { expect as kitExpect } from '../../src/api/postman/runtime/matchers.ts';
import { dynamicValue } from '../../src/api/postman/runtime/dynamic.ts';
import * as helpers from '../../src/api/postman/runtime/values.ts';
import { translate } from '../../src/api/postman/script/index.ts';

const translated = (source, phase = 'after') => translate({ phase, source }, { typeOf: () => undefined });

/** Runs the translation of a script of this file's own, and gives what it did. */
function outcomes(source) {
  const seen = [];
  const run = {
    check(_name, assertions) {
      seen.push(passes(assertions));
    },
    checkThat: (_name, value) => seen.push(value),
    notCarriedOver: () => seen.push('gap'),
  };
  const code = translated(source).code.replace(/(?::| as) Json/g, '');
  new Function('run', 'expect', ...Object.keys(helpers), `'use strict';${code}`)(
    run,
    kitExpect,
    ...Object.values(helpers),
  );
  return seen;
}

function passes(assertions) {
  try {
    assertions();
    return true;
  } catch {
    return false;
  }
}

test("a translated assertion passes when chai's does", () => {
  const differences = VALUES.flatMap((value) => {
    const script = CHAINS.map((chain) => `pm.test('', () => { pm.expect(v).${chain}; });`).join('\n');
    const theirs = [];
    new Function('pm', preamble(value) + script)({
      expect: chai.expect,
      test: (_name, one) => theirs.push(passes(one)),
    });
    const ours = outcomes(preamble(value) + script);
    // This chai is newer than Postman's, and takes a text for a list of members.
    const isNewer = (chain) => value.startsWith('"') && chain.includes('members');
    return CHAINS.flatMap((chain, index) =>
      ours[index] === theirs[index] || isNewer(chain) ? [] : `${value} ${chain}`,
    );
  });
  expect(differences).toEqual([]);
});

test.each([
  ['if (true) { var a = 1; } tests.x = a', 1],
  ['var a = 1; var a = a + 1; tests.x = a', 2],
  ['tests.x = typeof a; var a = 1', 'undefined'],
  ['total = 0; for (n of [1, 2]) total += n; tests.x = total', 3],
  ['for (var i = 0, n = 3; i < n; i++) {} tests.x = i', 3],
  ['tests.x = twice(2); function twice(n, by = 2) { return n * by }', 4],
  ['function f(a) { var a = a || 5; return a } tests.x = f()', 5],
  ['const run = 1, expect = 2, process = 3, run_ = 4; tests.x = run + expect + process + run_', 10],
  ['const a = 1; { const a = 2; } tests.x = a', 1],
  ['const { a: [b, ...c] = [], ...d } = { a: [1, 2], e: 3 }; tests.x = b + c[0] + d.e', 6],
  ['const o = null, k = "a"; tests.x = o?.a.b ?? o?.[k].b ?? (1 + 2) * 3', 9],
  ['const o = {}; o["a" + 1] = 2; o.b = 3; delete o.b; tests.x = JSON.stringify(o)', '{"a1":2}'],
  ['tests.x = `a${1}\\`\\${b}\\n`', 'a1`${b}\n'],
  ['tests.x = new Date(5) - new Date(2) - -1', 4],
  ['if (tv4.error) console.log(tv4.error); tests.x = _.get({ a: [{ b: 7 }] }, "a[0].b")', 7],
])('keeps the meaning of %s', (source, value) => {
  expect(outcomes(source)).toEqual([value]);
});

describe('what cannot be translated', () => {
  test.each([
    ["require('fs').writeFileSync('x', '')", "require('fs').writeFileSync"],
    ["const cp = require('child_process'); cp.execSync('x')", "require('child_process').execSync"],
    ['process.exit(1)', 'process.exit'],
    ["eval('1')", 'eval'],
    ["new Function('x')()", 'A call of a computed function'],
    ["import('fs')", 'A call of a computed function'],
    ["fetch('/x')", 'fetch'],
    ['globalThis.x = 1', 'Changing globalThis'],
    ['this.x()', 'The this expression'],
    ["const F = ''.constructor", '.constructor'],
    ["const F = []['__proto__']", '.__proto__'],
    ['const { constructor: F } = []', '.constructor'],
    ["const F = ([].map['con' + x] ||= 0)", 'The assignment expression'],
    ['[].map.call(1)', '.call()'],
    ['while (true) {}', 'The while statement'],
    ['for (;;) {}', 'The for statement'],
    ['tag`x`', 'The tagged template expression'],
    ['pm.expect(1).to.be.eqaul(1)', "The assertion 'eqaul'"],
    ['pm.expect(true).to.be.true()', "The assertion 'true'"],
    ['[pm.response].map((r) => r.to.be.ok)', 'An assertion on a value that was passed around'],
    ["pm.test('a', (done) => done())", 'A pm.test() that waits for done()'],
    ["pm.test('a', async () => {})", 'An async function'],
    ['pm.response.stream.length', 'pm.response.stream.length'],
    ['{ function f() {} function f() {} }', 'A script that cannot be parsed,'],
    ['pm.test(', 'A script that cannot be parsed,'],
    [`x = ${'['.repeat(50_000)}`, 'A script that cannot be parsed,'],
  ])('is a gap and no code: %#', (source, cause) => {
    const { code, gaps } = translated(source);
    expect(gaps[0]).toContain(`${cause} at line 1 of the test script`);
    expect(code).toMatch(/^run\.notCarriedOver\('.*'\);$/);
  });

  test('takes with it what relies on it, and no more', () => {
    const { code, gaps } = translated(`const hash = CryptoJS.MD5('a');
pm.environment.set('signature', hash);
pm.test('is signed', () => { pm.response.to.be.ok; pm.expect(hash).to.be.ok; });`);
    expect(gaps).toEqual([
      'CryptoJS.MD5 at line 1 of the test script',
      'A value that was not carried over at line 2 of the test script',
      'A value that was not carried over at line 3 of the test script, for "is signed"',
    ]);
    expect(code).toContain("script', ['signature']);");
    expect(code).toContain('toHaveStatus(200)');
  });

  test('a key that is worked out reaches only data', () => {
    const source = `const k = ['con', 'structor'].join(''); function f() {}
tests.a = ''[k]; tests.b = [].map[k]; tests.c = f['proto'.concat('type')]; tests.d = _.get({}, k);`;
    expect(outcomes(source)).toEqual([undefined, undefined, undefined, undefined]);
  });

  test('a check that asserts nothing is pointed out', () => {
    const { notes } = translated(
      "pm.test('a', () => { pm.expect(1 === 2); });\npm.test('b', () => { 1 === 2; });\npm.test('c');",
    );
    expect(notes.map((note) => /line \d/.exec(note)[0])).toEqual(['line 1', 'line 2', 'line 3']);
  });
});

test('any text of a script stays the same text', () => {
  const hostile = fc
    .array(fc.constantFrom(...'\'"`\\${}\n\r\u2028*/ a\0é'), { maxLength: 12 })
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(hostile, (text) => {
      const literal = JSON.stringify(text);
      const template = `\`${text.replace(/[^a]/g, (one) => `\\u{${one.codePointAt(0).toString(16)}}`)}\``;
      expect(
        outcomes(`tests.a = ${literal}; tests.b = ${template}; tests.c = Object.keys({ ${literal}: 1 })[0];`),
      ).toEqual([text, text, text]);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('dynamic variables are new each time, and unknown ones stay', () => {
  expect(dynamicValue('$randomEmail')).toMatch(/^\w+@example\.com$/);
  expect(dynamicValue('$randomUserName')).not.toBe(dynamicValue('$randomUserName'));
  expect([dynamicValue('$randomNothing'), dynamicValue('guid')]).toEqual([undefined, undefined]);
});

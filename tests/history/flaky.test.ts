// Flaky tests, their patterns, and quarantine.
import { expect, test } from 'vitest';
import { compose } from '../../src/report/compose.ts';
import { dayOf, isExcused } from '../../src/report/quarantine.ts';
import { readTracks } from '../../src/store/results.ts';
import { causeOf, folder, runOf } from './runs.ts';

const RESULTS = {
  p: {},
  r: { outcome: 'flaky' },
  l: { outcome: 'flaky', attempts: 3 },
  f: { cause: causeOf('bug') },
  e: { cause: causeOf('down', { classification: 'ENVIRONMENT_ISSUE' }) },
  s: { outcome: 'skipped' },
};

/** Runs the test `buy` once for each letter. `around` gives the other tests of a run, or changes this one. */
async function play(letters, { root = folder(), around = (result) => [result], more } = {}) {
  let report;
  for (const [i, letter] of letters.split('').entries())
    report = await compose(root, ...runOf(around({ title: 'buy', ...RESULTS[letter] }, i), more));
  return report;
}

const patterns = ({ flaky }) => flaky.flatMap((one) => one.patterns.map(({ kind }) => kind));

test.each([
  ['ppp', false],
  ['fff', false],
  ['ppffpp', false],
  ['pepepe', false],
  ['pspsp', false],
  ['pfpf', true],
  ['fppffp', true],
  ['r', true],
  ['lpp', true],
])('the results %s are flaky: %s', async (letters, isFlaky) => {
  expect((await play(letters)).flaky).toHaveLength(isFlaky ? 1 : 0);
});

test('flaky stands beside the classification, and the bug still has its finding', async () => {
  expect(await play('pfpf')).toMatchObject({
    failures: [{ classification: 'REAL_BUG', flaky: true, recent: 'pfpf' }],
    flaky: [{ title: 'buy', runs: 4, failures: 2 }],
    findings: [{ status: 'open' }],
  });
});

test("the window rolls by a test's own runs", async () => {
  const root = folder({ 'intentwright.config.yaml': 'history: { window: 3 }' });
  await play('r', { root });
  expect((await play('pppp', { root, around: () => [{ title: 'other' }] })).flaky).toEqual([]);
  expect((await play('pp', { root })).flaky).toMatchObject([{ recent: 'rpp' }]);
  expect((await play('p', { root })).flaky).toEqual([]);
});

test('repeats of a test that disagree are flaky in one run', async () => {
  const around = (result) => [result, { title: 'buy', testId: 'second repeat' }];
  expect((await play('f', { around })).flaky).toMatchObject([{ recent: 'm' }]);
});

test("another branch starts from the default branch's results, and does not add to them", async () => {
  const root = folder();
  await play('pp', { root });
  const report = await play('fpf', { root, more: { branch: { name: 'feature', isDefault: false } } });
  expect(report.flaky).toMatchObject([{ recent: 'ppfpf' }]);
  expect(Object.values((await readTracks(root)).get('default'))).toMatchObject([{ marks: 'pp' }]);
});

test('a pattern is named only where it shows', async () => {
  expect(patterns(await play('rpr'))).toEqual(['first-attempt']);
  expect(patterns(await play('rp'))).toEqual([]);
  expect(patterns(await play('rrl'))).toEqual([]);

  const beside = (letters) => (result, i) => [result, { title: 'buy', project: 'webkit', ...RESULTS[letters[i]] }];
  const { flaky } = await play('pfpf', { around: beside('pppp') });
  expect(flaky[0].patterns).toEqual([{ kind: 'one-project', text: 'Only in chromium: it always passes in webkit' }]);
  expect(patterns(await play('pfpf', { around: beside('ppfp') }))).toEqual([]);

  const after = (titles) => (result, i) => [{ title: 'a' }, { title: 'b' }, { ...result, after: titles[i] }];
  const ordered = await play('pfpf', { around: after('abab') });
  expect(ordered.flaky[0].patterns).toEqual([
    { kind: 'after-test', text: 'Only after "b" (e2e/a.spec.ts) in the same worker' },
  ]);
  expect(patterns(await play('pfpf', { around: after('bbbb') }))).toEqual([]);
  expect(patterns(await play('pfpf', { around: after('abba') }))).toEqual([]);
});

const [TODAY, YESTERDAY] = [0, 1].map((days) => dayOf(Date.now() - days * 24 * 3600 * 1000));
const BUY = { title: 'buy', titlePath: ['cart', 'buy'], ...RESULTS.f };
const entry = (more = `until: 2999-01-01`) =>
  `quarantine:\r\n  - { file: .\\e2e\\a.spec.ts, test: cart > buy, ${more} }\r\n`;

test.each([
  ['its test', entry(), [BUY, { title: 'other' }], true],
  ['an expired one', entry(`until: ${YESTERDAY}`), [BUY], false],
  ['another project', entry(`until: ${TODAY}, project: webkit`), [BUY], false],
  ['a namesake in another group', entry(), [{ ...BUY, titlePath: ['orders', 'buy'] }], false],
  ['another failure', entry(), [BUY, { title: 'other', ...RESULTS.f }], false],
  ['a test that it kept from running', entry(), [BUY, { title: 'other', outcome: 'didNotRun' }], false],
  ['a flaky test, where those fail the run', entry(), [BUY, { title: 'other', ...RESULTS.r }], false],
  ['an entry with no date', entry('reason: none'), [BUY], false],
])('a quarantine and %s', (_name, decisions, results, excused) => {
  const root = folder({ '.intentwright/decisions.yaml': decisions });
  expect(isExcused(root, ...runOf(results), true)).toBe(excused);
});

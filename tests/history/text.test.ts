// Text from pages, tests and models stays text in every format, and the formats keep to their sizes.
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { marked } from 'marked';
import { expect, test, vi } from 'vitest';
import { code, fenced, plain, within } from '../../src/report/markdown.ts';
import { reportPage } from '../../src/report/page/index.ts';
import { publish } from '../../src/report/publish.ts';
import { summaryBlocks } from '../../src/report/summary.ts';
import { terminalSummary } from '../../src/report/terminal.ts';
import { causeOf, folder, runOf } from './runs.ts';
import { reportSaying } from './samples.ts';

const PIECES = [
  ...'`*_~[]()<>|\\&#!-+=:$"\' \n\r\t1.'.split(''),
  '```',
  '\n\n',
  '    ',
  '---',
  '</details>',
  '</pre>',
  '<script>',
  '<!--',
  '<img src=x>',
  '&amp;',
  '[a](b)',
  '![a](b)',
  'https://a.test',
  'www.a.test',
  '@all',
  'a@a.test',
  '#12',
  ':tada:',
  '\x1b[2J',
  '\x9b',
  '\u202e',
  '\u2028',
  '::error::',
  'é',
  'a',
];
const hostile = fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }).map((pieces) => pieces.join(''));
/** Never blank, since an empty field is rightly left out. */
const saying = fc.tuple(hostile, hostile).map(([before, after]) => `${before}x${after}`);
const holds = (texts, check, numRuns = 150) => fc.assert(fc.property(texts, check), { seed: 5, numRuns });

const ENTITIES = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#39;': "'" };
const textIn = (markup) => markup.replace(/<[^>]*>/g, '').replace(/&[^;]+;/g, (entity) => ENTITIES[entity]);
const squeezed = (text) => text.replace(/[\s\p{Cc}\u202e]+/gu, ' ').trim();

test('in the page, text adds no element and no attribute', () => {
  const shape = (text) => reportPage(reportSaying(text), '.').replace(/[^<>"']+/g, '');
  const expected = shape('x');
  holds(saying, (text) => void expect(shape(text)).toBe(expected));
});

test('in summary.md, text adds nothing but code spans', () => {
  const shape = (text) => marked(summaryBlocks(reportSaying(text)).join('\n\n')).match(/<(?!\/?code)[^>]*>/g);
  const expected = shape('x');
  holds(saying, (text) => void expect(shape(text)).toEqual(expected));
});

test('Markdown shows the very text, with no mention or reference outside code', () => {
  const check = (text) => {
    for (const write of [plain, code, fenced]) {
      const markup = marked(write(text));
      expect(squeezed(textIn(markup))).toBe(squeezed(text));
      expect(textIn(markup.replace(/<code[^]*?<\/code>/g, ' '))).not.toMatch(/@|#\d|:\w+:/);
    }
  };
  for (const start of ['1. a', '12) a', '- a', '+ a', '# a', '> a', '---', '4.5 s']) check(start);
  holds(saying, check, 1000);
});

test('in the terminal, text adds no line, begins none, and gives no order', () => {
  const lines = (text) => terminalSummary(reportSaying(text), 'index.html').split('\n');
  const expected = lines('x').length;
  holds(saying, (text) => {
    expect(lines(text)).toHaveLength(expected);
    expect(lines(text).filter((line) => /[\p{Cc}\u202e\u2028]|^\s*::/u.test(line))).toEqual([]);
  });
});

test('blocks are cut whole, to a size in bytes', () => {
  holds(fc.tuple(fc.array(saying), fc.integer({ min: -5, max: 400 })), ([blocks, most]) => {
    expect(Buffer.byteLength(within(blocks, most))).toBeLessThanOrEqual(Math.max(most, 0));
  });
  expect(within(['one', 'é'.repeat(50), 'three'], 80)).toBe(
    'one\n\n_The rest does not fit here. It is in the HTML report._\n',
  );
});

test("a huge run's summary is added to GitHub's, within what the step has left", async () => {
  const limit = 1024 * 1024;
  const root = folder({ 'job.md': 'x'.repeat(limit - 70_000) });
  const job = path.join(root, 'job.md');
  vi.stubEnv('GITHUB_STEP_SUMMARY', job);
  const results = Array.from({ length: 300 }, (_, i) => ({
    title: `test ${i}`,
    cause: causeOf(`bug${i}`, { reason: '語'.repeat(5000) }),
    failure: { error: '語'.repeat(5000) },
  }));
  const printed = await publish(root, ...runOf(results));
  expect(printed).toContain('and 290 more');
  const summary = fs.readFileSync(path.join(root, 'intentwright-report/summary.md'), 'utf8');
  expect(summary).toMatch(/^## ❌ 300 tests failed, from 300 causes\n[^]*The rest does not fit here/);
  expect(fs.readFileSync(job, 'utf8').endsWith(`x\n${summary}`)).toBe(true);
  for (let i = 0; i < 2; i++) await publish(root, ...runOf(results));
  expect(fs.statSync(job).size).toBeLessThanOrEqual(limit);
});

test('a job summary that cannot be written costs only a note', async () => {
  const root = folder();
  vi.stubEnv('GITHUB_STEP_SUMMARY', path.join(root, 'no/such/folder'));
  expect(await publish(root, ...runOf([{ title: 'buy' }]))).toContain('The job summary could not be written');
});

test('a green run prints nothing, and a first red one says that it has no history', async () => {
  const [root, red] = [folder(), [{ title: 'buy', cause: causeOf('bug1') }]];
  expect(await publish(folder(), ...runOf([{ title: 'buy' }]))).toBe('');
  expect(await publish(root, ...runOf(red))).toContain('There is no history yet');
  expect((await publish(root, ...runOf(red))).replace(/Report: .*/, 'Report')).toBe(
    [
      'intentwright: 1 test failed, from 1 cause',
      '',
      '  REAL_BUG  cause bug1  (1 failure · 90% sure, by rules · failing for 2 runs · bug1)',
      '    why   The server answered 500.',
      '    test  buy  (e2e/a.spec.ts:3 · chromium)',
      '    next  Fix the app. To see the fault: npx playwright test e2e/a.spec.ts:3 --project chromium',
      '',
      'Report',
    ].join('\n'),
  );
});

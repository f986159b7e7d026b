import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { formatCache, parseCache, withChanges } from '../../src/intent/cache/file.ts';
import { flushCaches, openCache } from '../../src/intent/cache/open.ts';
import { patchOf } from '../../src/intent/cache/patch.ts';
import { salvage } from '../../src/intent/cache/salvage.ts';
import { applyChanges, changed, MOST_VARIANTS } from '../../src/intent/cache/variants.ts';
import { decisionsPath, rejectedHeals, rejectHeals } from '../../src/store/decisions.ts';
import { Run } from '../../src/store/run.ts';
import { button, cacheOf, git } from './samples.ts';

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'intentwright-'));
afterAll(() => fs.rmSync(scratch, { recursive: true }));
const folder = () => fs.mkdtempSync(path.join(scratch, 'case-'));
const seeded = { seed: 7, numRuns: 150 };
const adding = (step, add = button('Go'), file = 'a.ts.steps.yaml') => ({ file, step, remove: [], add });
const numbered = (count, word) => Array.from({ length: count }, (_, i) => `click ${i} ${word}`);

const awkward = ['no', '1.0', '- a', 'a: b', '# c', "it's", '"q"', 'a\nb', 'a\r\nb', ' a ', '<<', 'null', '*x', '{x}'];
const anyText = fc.oneof(
  fc.string({ unit: 'binary', minLength: 1 }),
  fc.constantFrom(...awkward, 'a\n<<<<<<< b', 'a\nversion: 9', 'long '.repeat(300)),
);

test('any text survives as a step and as a name, with either line ending', () => {
  fc.assert(
    fc.property(anyText, anyText, fc.constantFrom('\n', '\r\n'), (step, name, ending) => {
      const steps = new Map([[step, [button(name)]]]);
      expect(parseCache('f', formatCache(steps, ending))).toEqual(steps);
    }),
    { ...seeded, numRuns: 500 },
  );
});

test('the same changes give the same file in any order, and twice as once', () => {
  const change = fc
    .tuple(
      ...[
        ['a', 'b', 'c'],
        ['X', 'Y'],
        ['/', '/p'],
        ['aaaa', 'bbbb'],
      ].map((some) => fc.constantFrom(...some)),
    )
    .map(([step, name, page, flows]) => adding(step, { ...button(name, page), flows }));
  fc.assert(
    fc.property(fc.array(change, { minLength: 1 }), (changes) => {
      const text = withChanges('f', undefined, changes);
      expect(withChanges('f', undefined, changes.toReversed())).toBe(text);
      expect(withChanges('f', `# mine\n${text}`, changes)).toBe(`# mine\n${text}`);
    }),
    seeded,
  );
});

test('a step at its bound takes no more variants, and loses none', () => {
  const full = Array.from({ length: MOST_VARIANTS }, (_, i) => button('Go', `/p${i}`));
  expect(changed(full, adding('s', button('Go', '/new')))).toEqual(full);
});

test.each([
  ['version: 1\nsteps:\n  a: [', /is not valid YAML.*Run: npx intentwright mend "f"/],
  ['version: 1\nsteps:\n  a:\n    - pgae: /', /field at steps > a > 0/],
  ['just words', /field at its top/],
  ['version: 1\nsteps:\n  a: &x []\n  b: *x', /is not valid YAML/],
  ['version: 1\nsteps:\n  a: []\n  a: []', /duplicated/],
  ['version: 1\n---\nversion: 1', /more than one YAML document/],
  ['version: 1\r\n<<<<<<< HEAD\r\n', /git conflict markers/],
  ['version: 2\n%%% who knows', /format 2, from a newer intentwright/],
])('%j is refused with its cause', (text, message) => {
  expect(() => parseCache('f', text)).toThrow(message);
});

test('an empty file and one of comments are empty caches', () => {
  for (const text of ['', '\n', '# nothing\n', 'version: 1\nsteps:\n']) expect(parseCache('f', text).size).toBe(0);
});

test('one mangled line costs at most its own step, and gives no step a variant of another', () => {
  const names = ['Add', 'Buy', 'Cut', 'Dig'];
  const steps = Object.fromEntries(names.map((name) => [`click ${name}`, [button(name), button(name, '/p')]]));
  const lines = cacheOf(steps).split('\n');
  const mangles = [(l) => `${l} "[: {`, (l) => `\0\0${l}`, (l) => `\t${l}`, (l) => `     ${l}`, (l) => `${l}\n@@@`];
  for (const [i, line] of lines.entries())
    for (const mangle of mangles) {
      const text = lines.with(i, mangle(line)).join('\n');
      const kept = salvage(text).steps;
      const whole = names.filter((name) => kept.get(`click ${name}`)?.length === 2);
      expect(whole.length, text).toBeGreaterThanOrEqual(3);
      for (const [step, variants] of kept)
        for (const { target } of variants) expect(target.locator, text).toContain(/click (\w+)/.exec(step)[1]);
    }
});

test('a file that an editor has indented with tabs is mended whole', () => {
  const text = cacheOf(['a', 'b']);
  expect(formatCache(salvage(text.replaceAll('  ', '\t')).steps)).toBe(text);
});

test.each(['merge', 'diff3', 'zdiff3'])('whatever git makes of two branches in %s style, both are kept', (style) => {
  const dir = folder();
  const some = fc.array(
    fc.tuple(fc.constantFrom('a', 'b', 'c', 'd'), fc.constantFrom('X', 'Y'), fc.constantFrom('/', '/p')),
  );
  fc.assert(
    fc.property(some, some, some, (...lists) => {
      const [base, ours, theirs] = lists.map((list) => list.map(([s, n, p]) => adding(`click ${s}`, button(s + n, p))));
      const sides = { base: [], ours, theirs };
      for (const [name, own] of Object.entries(sides))
        fs.writeFileSync(path.join(dir, name), withChanges('f', undefined, [adding('m'), ...base, ...own]));
      try {
        git(
          dir,
          '-c',
          `merge.conflictStyle=${style}`,
          'merge-file',
          ...(style === 'merge' ? [] : [`--${style}`]),
          'ours',
          'base',
          'theirs',
        );
      } catch (error) {
        expect(error.status).toBeLessThan(128);
      }
      const union = new Map();
      applyChanges(union, [adding('m'), ...base, ...ours, ...theirs]);
      const merged = fs.readFileSync(path.join(dir, 'ours'), 'utf8');
      expect(formatCache(salvage(merged).steps), merged).toBe(formatCache(union));
    }),
    { seed: 7, numRuns: 60 },
  );
});

test.each([
  ['a new file', undefined, ['b']],
  ['a file with CRLF', cacheOf(['a', 'c']).replaceAll('\n', '\r\n'), ['b']],
  ['a file with a byte order mark', `\ufeff${cacheOf(['b'])}`, ['a']],
  ['a file with no last newline', cacheOf(['a']).trimEnd(), ['b']],
  ['an empty file', '', ['b']],
  ['more changes than a diff is searched for', cacheOf(numbered(400, 'old')).trimEnd(), numbered(400, 'new')],
])('git applies the patch for %s, from the top of a monorepo and from the project', (_title, before, steps) => {
  const top = folder();
  const root = path.join(top, 'apps/my wéb');
  const file = path.join(root, 'e2e/a b.ts.steps.yaml');
  fs.mkdirSync(path.dirname(file), { recursive: true });
  git(top, 'init');
  const changes = steps.map((step) => adding(step, undefined, 'e2e/a b.ts.steps.yaml'));
  for (const cwd of [top, root]) {
    if (before === undefined) fs.rmSync(file, { force: true });
    else fs.writeFileSync(file, before);
    fs.writeFileSync(path.join(top, 'heals.patch'), patchOf(root, changes));
    git(cwd, 'apply', path.join(top, 'heals.patch'));
    expect(fs.readFileSync(file, 'utf8')).toBe(withChanges(file, before?.replace('\ufeff', ''), changes));
  }
});

test('saving step by step writes a number of bytes linear in the steps, and loses none', async () => {
  const root = folder();
  const cache = openCache(root, 'a.ts.steps.yaml');
  const file = path.join(root, 'a.ts.steps.yaml');
  const sizes = new Set();
  for (const step of numbered(400, 'x')) {
    await cache.save([() => adding(step)]);
    applyChanges(cache.steps, [adding(step)]);
    sizes.add(fs.statSync(file).size);
  }
  await flushCaches();
  expect(fs.readFileSync(file, 'utf8')).toBe(cacheOf(numbered(400, 'x')));
  // Writing at every step would come to 200 times the file.
  expect([...sizes].reduce((a, b) => a + b) / fs.statSync(file).size).toBeLessThan(55);
});

test('a log tells each entry once, waits for the end of a line, and survives being emptied', () => {
  const dir = folder();
  const run = new Run(dir, 1);
  const log = path.join(dir, '.intentwright-1/log');
  run.append('log', 'één');
  fs.appendFileSync(log, '"tw');
  expect(run.news('log')).toEqual(['één']);
  fs.appendFileSync(log, 'o"\n');
  expect([run.news('log'), run.news('log')]).toEqual([['two'], []]);
  fs.rmSync(log);
  run.append('log', 'a much longer entry');
  expect(run.news('log')).toEqual(['a much longer entry']);
});

test.each(['', '# why\n', '\ufeff# why\r\nversion: 1\r\nnotes: [a]\r\nrejectedHeals:\r\n'])(
  'a rejection is added once to the decisions %j, which keep the rest',
  async (text) => {
    const root = folder();
    fs.mkdirSync(path.dirname(decisionsPath(root)));
    fs.writeFileSync(decisionsPath(root), text);
    const heal = { file: 'a', step: 'no', before: 'a: b', after: '1' };
    await rejectHeals(root, [heal]);
    await rejectHeals(root, [heal, { ...heal, after: '2' }]);
    expect(rejectedHeals(root)).toEqual([heal, { ...heal, after: '2' }]);
    const saved = fs.readFileSync(decisionsPath(root), 'utf8');
    for (const kept of text.match(/# why\r?\n|notes/g) ?? []) expect(saved).toContain(kept);
  },
);

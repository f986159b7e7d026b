import fs from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { parseCache } from '../../src/intent/cache/file.ts';
import { configFor, Project, specOf } from '../support/project.ts';
import { serve } from '../support/site.ts';
import { cacheOf } from './samples.ts';

const CACHE = 'a.spec.ts.steps.yaml';
const stepsIn = (project, file = CACHE) => parseCache(file, project.read(file));
const passes = ({ code, output }) => expect(code, output).toBe(0);
/** Tells a file that was rewritten with the same text from one that was left alone. */
const stateOf = (project, file = CACHE) => [project.read(file), fs.statSync(project.path(file)).mtimeMs];
const range = (count) => Array.from({ length: count }, (_, i) => i);
const letters = (i) => i.toString(26).replace(/./g, (digit) => String.fromCharCode(97 + parseInt(digit, 26)));

describe('one project, run after run', () => {
  const order = (id, customer) =>
    `<h1>Order ${id}</h1><label>Note <input></label><table><tr><td>Zoe</td><td><button>Ship</button></td></tr><tr><td>${customer}</td><td><button data-does="ship">Ship</button></td></tr></table>`;
  const shipping = (id, customer, note) =>
    `await page.goto('/orders/${id}');
await intent('fill Note with {note}', { note: '${note}' });
await intent('click Ship in the row for {customer}', { customer: '${customer}' });`;
  const saving = `await page.goto('/form'); await intent('click Save');`;
  let site, project;

  beforeAll(async () => {
    site = await serve({ '/orders/17': order(17, 'Anna'), '/form': '<button>Save</button><button>Undo</button>' });
    const tests = {
      ships: shipping(17, 'Anna', 'fragile'),
      saves: saving,
      fails: `await page.goto('/form'); await intent('click Undo'); throw new Error('later');`,
      'is expected to fail': `test.fail(); await page.goto('/form'); await intent('hover Undo'); throw new Error('later');`,
    };
    project = new Project({ 'a.spec.ts': specOf(tests) }, { use: { baseURL: site.url } });
  });

  test('only the steps of tests that pass are saved, without their values', async () => {
    await project.test();
    expect([...stepsIn(project).keys()]).toEqual([
      'click Save',
      'click Ship in the row for {customer}',
      'fill Note with {note}',
    ]);
    expect(project.read(CACHE)).not.toMatch(/Anna|Zoe|fragile|127\.0|orders\/17/);
  });

  test('other values, another port and record, a new title and moved lines leave it untouched', async () => {
    const before = stateOf(project);
    site = await serve({ ...site.pages, '/orders/9041': order(9041, 'Bruno') });
    project.write({
      'playwright.config.ts': configFor({ use: { baseURL: site.url } }),
      'a.spec.ts': specOf({ saves: saving, renamed: `\n\n${shipping(9041, 'Bruno', 'urgent')}` }),
    });
    const run = await project.test();
    passes(run);
    expect(run.tests.renamed.heals).toEqual([]);
    expect(site.take('/orders/9041')).toEqual(['ship']);
    expect(stateOf(project)).toEqual(before);
  });

  test('replay mode runs what is cached, and neither heals nor records', async () => {
    const before = stateOf(project);
    site.pages['/form'] = '<a href="#" data-does="save">Save</a><button data-does="undo">Undo</button>';
    project.write({ 'b.spec.ts': specOf({ new: `await page.goto('/form'); await intent('click Undo');` }) });
    const { tests } = await project.test([], { INTENTWRIGHT_MODE: 'replay' });
    expect([tests.renamed.status, tests.saves.status, tests.new.status]).toEqual(['passed', 'failed', 'failed']);
    expect(site.take('/form')).toEqual([]);
    expect([stateOf(project), project.read('b.spec.ts.steps.yaml')]).toEqual([before, undefined]);
  });

  test('in CI no cache is written or made', async () => {
    const before = stateOf(project);
    passes(await project.test(['-u'], { CI: 'true' }));
    expect([stateOf(project), project.read('b.spec.ts.steps.yaml')]).toEqual([before, undefined]);
    expect(project.read('intentwright-report/heals.patch')).toMatch(/^\+ +role: link[^]*new file mode/m);
  });

  test('-u records again with no heal, drops what is stale here, and keeps what it did not run', async () => {
    const steps = stepsIn(project);
    const [old] = steps.get('click Save');
    const [note] = steps.get('fill Note with {note}');
    steps.set('click Save', [old, { ...old, page: '/elsewhere' }]);
    steps.set('fill Note with {note}', [{ ...note, target: { ...note.target, locator: 'outdated' } }]);
    project.write({ [CACHE]: cacheOf(Object.fromEntries(steps)) });
    const run = await project.test(['a.spec', '-u']);
    passes(run);
    expect(run.tests.saves.heals).toEqual([]);
    const after = stepsIn(project);
    expect(
      after
        .get('click Save')
        .map(({ page, target }) => `${page} ${target.role}`)
        .toSorted(),
    ).toEqual(['/elsewhere button', '/form link']);
    expect(after.get('fill Note with {note}').map(({ target }) => target.locator)).toEqual([note.target.locator]);
  });

  test('refresh mode leaves a cache that is up to date untouched', async () => {
    const before = stateOf(project);
    passes(await project.test(['a.spec'], { INTENTWRIGHT_MODE: 'refresh' }));
    expect(stateOf(project)).toEqual(before);
  });
});

test('a helper on 40 pages, in two environments and two viewports, gives no diff on the second run', async () => {
  const controls = [
    '<button>Help</button>',
    '<a href="#">Help</a>',
    '<section><h2>More</h2><button>Help</button></section>',
  ];
  const paths = range(40).map((i) => [`${i % 2 ? '' : '/docs'}/${letters(i)}x`, i]);
  // Pages of a single-page app, since loading 320 documents would take most of the time.
  const app = (shift) =>
    `<script>function show([path, i]) { history.pushState(0, '', path); document.body.innerHTML = ${JSON.stringify(controls)}[(i + ${shift}) % 3]; }</script>`;
  const sites = { local: await serve({ '/': app(0) }), staging: await serve({ '/': app(1) }) };
  const projects = Object.entries(sites).flatMap(([name, { url }]) =>
    [400, 1280].map((width) => ({
      name: `${name} ${width}`,
      use: { baseURL: url, intentEnvironment: name, viewport: { width, height: 700 } },
    })),
  );
  const visit = (some) => `await page.goto('/');
for (const where of ${JSON.stringify(some)}) { await page.evaluate((to) => show(to), where); await help(intent); }`;
  const project = new Project(
    {
      'intentwright.config.yaml': 'environments: { local: {}, staging: {} }',
      'help.ts': `export const help = (intent) => intent('click Help');`,
      'a.spec.ts': specOf(
        { some: visit(paths.slice(0, 20)), others: visit(paths.slice(20)) },
        `import { help } from './help';`,
      ),
    },
    { projects, timeout: 120_000, fullyParallel: true },
  );
  passes(await project.test(['--workers=2']));
  const before = stateOf(project, 'help.ts.steps.yaml');
  passes(await project.test());
  expect(stateOf(project, 'help.ts.steps.yaml')).toEqual(before);
  const variants = stepsIn(project, 'help.ts.steps.yaml').get('click Help');
  expect(new Set(variants.map(({ environment, viewport }) => `${environment} ${viewport}`)).size).toBe(4);
  expect(project.read(CACHE)).toBeUndefined();
});

test('workers, retries and concurrent runs lose no entry of a large cache', async () => {
  const names = range(8).map((i) => `Go ${letters(i)}x`);
  const site = await serve({ '/': names.map((name) => `<button>${name}</button>`).join('') });
  const body = (name, i) =>
    `await page.goto('/'); await intent('click ${name}'); if (${i % 4 === 1} && !test.info().retry) throw new Error('flaky');`;
  const known = range(120).map((i) => `click Old ${i}`);
  const project = new Project(
    { 'a.spec.ts': specOf(Object.fromEntries(names.map((name, i) => [name, body(name, i)]))), [CACHE]: cacheOf(known) },
    { use: { baseURL: site.url }, fullyParallel: true, workers: 2, retries: 1 },
  );
  for (const run of await Promise.all([project.test(['--shard=1/2']), project.test(['--shard=2/2'])])) passes(run);
  expect([...stepsIn(project).keys()]).toEqual([...names.map((name) => `click ${name}`), ...known].toSorted());
});

test('a worker killed in the middle of a write leaves the cache whole, and the next run clears up', async () => {
  const site = await serve({ '/': '<button>Save</button><button>Undo</button>' });
  const dying = `const { promises } = require('node:fs');
promises.rename = () => process.kill(process.pid, 'SIGKILL');
require('node:module').syncBuiltinESMExports();`;
  const tests = {
    saves: `await page.goto('/'); await intent('click Save');`,
    dies: `await page.goto('/'); await intent('click Undo');\n${dying}`,
  };
  const project = new Project({ 'a.spec.ts': specOf(tests) }, { use: { baseURL: site.url } });
  const beside = () => fs.readdirSync(project.dir).filter((name) => name.includes(CACHE));
  expect((await project.test()).tests.dies.error).toContain('SIGKILL');
  expect([...stepsIn(project).keys()]).toEqual(['click Save']);
  expect(beside()).toHaveLength(3);
  passes(await project.test(['-g', 'saves']));
  expect(beside()).toEqual([CACHE]);
});

test('a corrupt, conflicted or newer cache fails its tests with the remedy, and is left alone', async () => {
  const site = await serve({ '/': '<button data-does="save">Save</button>' });
  const cases = {
    corrupt: ['steps: [', /corrupt.spec.ts.steps.yaml is not valid YAML.*Run: npx intentwright mend/],
    conflicted: [
      '<<<<<<< HEAD\n=======\n>>>>>>> topic\n',
      /conflicted.spec.ts.steps.yaml has git conflict markers.*mend/,
    ],
    newer: ['version: 2\n', /newer.spec.ts.steps.yaml has format 2.*npm install/],
  };
  const project = new Project({}, { use: { baseURL: site.url } });
  for (const [name, [text]] of Object.entries(cases))
    project.write({
      [`${name}.spec.ts`]: specOf({ [name]: `await page.goto('/'); await intent('click Save');` }),
      [`${name}.spec.ts.steps.yaml`]: text,
    });
  const { tests } = await project.test(['-u']);
  for (const [name, [text, message]] of Object.entries(cases)) {
    expect(tests[name].error).toMatch(message);
    expect(project.read(`${name}.spec.ts.steps.yaml`)).toBe(text);
  }
  expect(site.take('/')).toEqual([]);
});

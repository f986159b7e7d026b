import { beforeAll, describe, expect, test } from 'vitest';
import { call, cast, finish, spawn } from '../agent/cast.ts';
import { configFor } from '../support/project.ts';
import { documentOf, ENV, PASSWORD, projectFor, settingsOf, specsOf, startApp } from './app.ts';

const save = (title, steps, more) =>
  call('save_ui_scenario', {
    title,
    feature: 'Notes',
    priority: 'high',
    user: 'ada',
    writes: false,
    would_fail_if: 'the feature broke',
    steps,
    ...more,
  });
const ADDING = ['open /notes', 'fill Title with {title}', 'click Save', 'expect {title} is shown'];
const UNIQUE = { unique: { title: 'Note %' } };
const AUTHOR = 'Writing browser tests';
const NOTES = 'e2e/generated/ada/notes.spec.ts';

const jsonOf = ({ output }) => JSON.parse(output.slice(output.search(/^\{$/m)));
const statusesOf = ({ tests }) => [...new Set(Object.values(tests).map(({ status }) => status))];

describe('the generate project, with a model', () => {
  let app, project, model, run;

  beforeAll(async () => {
    app = await startApp();
    project = projectFor(
      app,
      {},
      { 'e2e/own.spec.ts': `import { test } from '@playwright/test';\ntest('my own test', () => {});` },
    );
    model = await cast({
      coordinator: [
        [spawn('ui-author')],
        'Added a test of notes.',
        [call('memory_add', { file: 'ui_behavior.md', note: 'Nothing links to /notes.' })],
      ],
      [AUTHOR]: [
        [
          save('a new note is listed', ADDING, { ...UNIQUE, writes: true }),
          save('saving keeps the heading', ['open /notes', 'click the Title field', 'expect "Notes" is shown']),
          save('a first visit is greeted', ['open /welcome', 'expect "First visit" is shown']),
          save('the report opens', ['open /broken', 'expect "Report" is shown']),
          save('a note is added unannounced', ADDING.toSpliced(1, 0, 'reload'), UNIQUE),
        ],
        [call('list_scenarios', { about: '/notes' }), call('browser_steps', { steps: ['click Delete all'] })],
        [finish()],
      ],
    });
    run = await project.test(['--project', 'generate', '--', '--prompt', 'Cover the notes.'], { ...ENV, ...model.env });
  }, 180_000);

  test('keeps what passes three times, and says why it dropped the rest', () => {
    expect(run.code, run.output).toBe(0);
    expect(model.results(AUTHOR, 0)).toEqual([
      `It passed three times, and is saved as a draft in ${NOTES}.`,
      expect.stringContaining('also pass when none of its actions is done'),
      expect.stringContaining('It failed in run 2 of 3'),
      expect.stringContaining('Uncaught ReferenceError: missing is not defined'),
      expect.stringContaining('POST /notes was held back'),
    ]);
    expect(run.output).toMatch(/Dropped:\n(?: {2}.*\n)* {2}Notes › a first visit is greeted: It failed in run 2 of 3/);
    expect(new Set(app.notes).size).toBe(3);
    expect(project.read(NOTES).match(/^ {4}'.*',$/gm)).toEqual(["    'a new note is listed',"]);
  });

  test('tells the model the brief and the tests that exist, and keeps what it learnt', () => {
    const [{ system }] = model.asked[AUTHOR];
    for (const known of ['Cover the notes.', 'test: my own test', '/about']) expect(system).toContain(known);
    expect(model.results(AUTHOR, 1)).toEqual([
      '/notes\n  test: Notes › a new note is listed',
      expect.stringContaining('Refused: "Delete all" is left alone'),
    ]);
    expect(project.read('.intentwright/memory/ui_behavior.md')).toBe('- Nothing links to /notes.\n');
  });

  test('leaves no password, address or report behind', () => {
    const everything = [
      run.output,
      JSON.stringify(model.requests),
      ...project.files().map((file) => project.read(file)),
    ];
    expect(everything.filter((text) => text.includes(PASSWORD))).toEqual([]);
    expect(Object.values(specsOf(project)).filter((text) => text.includes('127.0.0.1'))).toEqual([]);
    expect(project.files().filter((file) => /trial|report\.json/.test(file))).toEqual([]);
  });

  test('its drafts replay from their caches, and those that only read share one login', async () => {
    const before = specsOf(project);
    app.requests.length = 0;
    const drafts = await project.test(['--project=drafts', 'generated/ada'], {
      ...ENV,
      INTENTWRIGHT_MODE: 'replay',
    });
    expect(statusesOf(drafts), drafts.output).toEqual(['passed']);
    expect(Object.keys(drafts.tests).length).toBeGreaterThan(2);
    expect(app.requests.filter((one) => one === 'POST /login')).toHaveLength(2);
    expect(specsOf(project)).toEqual(before);
  });

  test('generating again leaves an edited file alone, and adds nothing that it had', async () => {
    const [file, text] = Object.entries(specsOf(project)).find(
      ([name, code]) => name.endsWith('.ts') && code.includes('About'),
    );
    project.write({ [file]: text.replace(/test\.describe\([^]*/, '// I took these out.\r\n') });
    const before = specsOf(project);
    const again = await project.cli(['explore', '--json'], ENV);
    expect([again.code, jsonOf(again).drafts.written]).toEqual([0, []]);
    expect(specsOf(project)).toEqual(before);
  });

  test('a draft joins plain runs when it is promoted, and writes only where that is allowed', async () => {
    const { drafts } = jsonOf(await project.cli(['promote', '--json']));
    const { id, ...draft } = drafts.find(({ file }) => file === NOTES);
    expect(draft).toMatchObject({ title: 'Notes › a new note is listed', priority: 'high', covers: ['/notes'] });
    expect((await project.cli(['promote', id, 'nonsense'])).code).toBe(2);
    const before = project.read(NOTES);
    expect(await project.cli(['promote', id])).toEqual({ code: 0, output: 'Promoted 1 draft.\n' });
    expect(project.read(NOTES)).toBe(before.replace("'@draft', ", ''));

    project.write({ 'intentwright.config.yaml': settingsOf({ writes: false }) });
    expect((await project.test([], ENV)).tests).toEqual({
      'my own test': expect.objectContaining({ status: 'passed' }),
      'a new note is listed': expect.objectContaining({ status: 'skipped' }),
    });
  });
});

test('chat writes plain Playwright on the team’s fixtures, and Ctrl-C keeps what had passed', async () => {
  const app = await startApp();
  const fixtures = `import { test as base } from '@playwright/test';
    export const test = base.extend({ own: [({ request }, use) => request.get('/api/own').then(use), { auto: true }] });`;
  const settings = { style: 'playwright', fixtures: 'e2e/fixtures.ts', output: 'e2e/new' };
  const project = projectFor(app, settings, { 'e2e/fixtures.ts': fixtures, '.prettierrc': '{ "semi": false }' });
  const model = await cast({
    coordinator: [[spawn('ui-author')]],
    [AUTHOR]: [
      [
        save('a new note is listed', ADDING, { ...UNIQUE, writes: true }),
        save('the slow page opens', ['open /slow', 'expect "At last" is shown']),
      ],
    ],
  });
  const { child, done } = project.start('node_modules/intentwright/dist/cli.js', ['chat', 'Test the notes'], {
    ...ENV,
    ...model.env,
  });
  // Its first run is the one that records its steps.
  let slow = 0;
  app.onRequest = (asked) =>
    asked === 'GET /slow' && ++slow === 2 ? new Promise(() => child.kill('SIGINT')) : undefined;
  const { code, output } = await done;

  expect(code, output).toBe(1);
  const { 'e2e/new/ada/notes.spec.ts': spec, ...others } = specsOf(project);
  expect(Object.keys(others)).toEqual(['e2e/fixtures.ts']);
  expect(spec).toContain(`import { test as own } from "../../fixtures.js"\n`);
  expect(spec).toContain('await page.getByRole("button", { name: "Save", exact: true }).click()\n');
  expect(spec).not.toMatch(/intent\(|slow/);
  expect(app.requests).toContain('GET /api/own');
  expect(project.files().filter((file) => /trial|jobs/.test(file))).toEqual([]);
}, 120_000);

test('what keeps it from starting is said plainly, and nothing is written', async () => {
  const app = await startApp();
  const project = projectFor(app);
  const files = () => project.files().filter((file) => !/^(?:test-results|\.intentwright.state)/.test(file));
  const before = files();
  const refusal = async (args, env = ENV) => {
    const { code, output } = await project.cli(args, env);
    return `${code}: ${output.trim().split('\n').at(-1)}`;
  };

  expect(await refusal(['explore'], { ADA_PASSWORD: 'not-the-one-1' })).toMatch(
    /^2: The user ada could not sign in.*Wrong email/,
  );
  expect(await refusal(['explore', '--prompt', 'More'])).toMatch(/^2: A prompt needs a model/);
  expect(await refusal(['fill-coverage'])).toMatch(/^2: No page or endpoint is known yet/);
  project.write({ 'intentwright.config.yaml': settingsOf({ output: 'elsewhere' }) });
  expect(await refusal(['explore'])).toMatch(/^2: .*generate.output is elsewhere, where Playwright would not look/);

  project.write({ 'intentwright.config.yaml': settingsOf({ start: ['/', '/about'] }) });
  app.isDown = true;
  const shard = await project.test(['--project', 'generate', '--shard', '2/2'], ENV);
  expect([shard.code, shard.tests]).toEqual([
    1,
    {
      'explore /about as ada': expect.objectContaining({
        error: expect.stringMatching(/^Error: The app at .* cannot be reached/),
      }),
    },
  ]);
  expect(statusesOf(await project.test(['--project', '*'], ENV))).toEqual(['skipped']);
  expect(files()).toEqual(before);
}, 120_000);

test('an import is unverified while the app is down, and fill-coverage writes only what is missing', async () => {
  const app = await startApp();
  const project = projectFor(app, {}, { 'notes.json': documentOf('books', 'films', 'songs') });
  const written = async (...args) => {
    const run = await project.cli([...args, '--json'], ENV);
    expect(run.code, run.output).toBe(0);
    return [
      ...new Set(jsonOf(run).drafts.written.map(({ file, state }) => `${file.split('/').at(-1)} ${state}`)),
    ].toSorted();
  };
  const [books, films] = ['books', 'films'].map((name) => `e2e/generated/api/notes/${name}.test.ts`);

  const projects = [
    { name: 'setup', testMatch: 'up.setup.ts' },
    { name: 'main', dependencies: ['setup'] },
  ];
  const config = project.read('playwright.config.ts');
  project.write({
    'playwright.config.ts': configFor({ wrap: true, testDir: 'e2e', use: { baseURL: app.url }, projects }),
    'e2e/up.setup.ts': `import { test } from '@playwright/test';\ntest('up', ({ request }) => request.get('/login'));`,
  });
  app.isDown = true;
  expect(await written('import', 'notes.json')).toEqual(
    ['books', 'films', 'songs'].map((name) => `${name}.test.ts unverified`),
  );
  const edited = `${project.read(books)}// Mine.\n`;
  project.write({ [books]: edited, 'playwright.config.ts': config });

  app.isDown = false;
  expect(await written('import', 'notes.json')).toEqual(['films.test.ts verified', 'songs.test.ts verified']);
  expect(project.read(books)).toBe(edited);
  expect(project.read(films)).not.toContain('@unverified');

  project.write({ [films]: '' });
  expect(jsonOf(await project.cli(['fill-coverage', '--list', '--json'])).gaps).toMatchObject([
    { place: 'GET /api/films' },
  ]);
  expect(await written('fill-coverage')).toEqual(['films-2.test.ts verified']);
}, 120_000);

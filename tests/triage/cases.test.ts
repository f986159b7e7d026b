// One app is tested, changes, and is tested again. The later tests decide that one failing run anew, with no browser.
import fs from 'node:fs';
import { unzipSync } from 'fflate';
import { beforeAll, expect, test } from 'vitest';
import { ALL, always, scored, stage } from '../../bench/failures/stage.mjs';
import { scriptedModel } from '../support/model.ts';
import { Project } from '../support/project.ts';

const CHOSEN = [
  'a control is lost, and its neighbour differs by a word',
  'a button is renamed and its data is not found',
  'an endpoint fails under a page',
  'an endpoint fails under a script that then throws',
  'one handler drops its connection',
  'a button in a dialog is renamed',
  'a renamed button stands beside an old error',
  'a dialog asks first',
  'a field that is read alone is respelled',
  'a response has one more field',
  'a port is closed to a page',
  'a port is closed to a call',
  'a token is not set',
];

let cases, project, first;
const report = () => JSON.parse(project.read('intentwright-report/report.json'));
const failureOf = (about) => scored(cases, report()).results.find((one) => one.about === about).failure;
const verdicts = ({ causes }) => causes.map(({ id, classification, count }) => [id, classification, count]);
const analyze = (env, ...args) => project.cli(['analyze-failure', ...args], env);
const merge = (env) =>
  project.playwright(['merge-reports', '-c', '.', '--reporter=intentwright/reporter', 'blob-report'], env).done;

beforeAll(async () => {
  const chosen = CHOSEN.map((about) => ALL.find((one) => one.about === about));
  const staged = await stage(chosen, { reporter: [['blob'], ['html', { open: 'never' }]] });
  ({ cases } = staged);
  project = new Project(staged.files);
  const green = await project.test([], staged.enter(0, 30_000));
  expect(green.code, green.output).toBe(0);
  expect(report()).toMatchObject({ failures: [], usage: { calls: 0 } });
  first = { ...(await project.test([], staged.enter(1, 2500))), report: report() };
});

test('with no model, the rules classify and group by what differs from the last pass', () => {
  const { results, misgrouped } = scored(cases, first.report);
  const expected = cases.map(({ about, label }) => [about, about.includes('one more') ? 'UNCLASSIFIED' : label]);
  expect(results.map(({ about, failure }) => [about, failure.classification])).toEqual(expected);
  expect(misgrouped).toEqual([]);
  expect(first.code).toBe(1);
  expect(first.output).toContain('GET /api/tax answers 500');
});

test('a failure has what a repair and a reader need, and none of the old noise', () => {
  const failure = failureOf('a renamed button stands beside an old error');
  const file = `shop/${failure.title}.spec.ts`;
  expect(failure).toMatchObject({
    project: 'shop',
    file,
    errorLocation: { file, line: 5 },
    stack: [{ file, line: 5 }],
    locator: "getByRole('button', { name: 'Sign up' })",
    successor: { role: 'button', name: 'Register' },
    steps: [`Navigate /${failure.title}`, "Click getByRole('button', { name: 'Sign up' })"],
    ariaSnapshot: expect.stringContaining('button "Register"'),
    source: expect.stringMatching(/^test\([^]*\}\);$/),
  });
  expect(fs.statSync(project.path(failure.screenshot)).size).toBeGreaterThan(1000);
  expect(JSON.stringify(failure.evidence)).not.toMatch(/legacy|api\/gone/);
  expect(failureOf('an endpoint fails under a page').evidence).toContainEqual({
    kind: 'response',
    text: 'Internal Server Error',
  });
});

test("Playwright's own HTML report has the verdict", () => {
  const [, zip] = /data:application\/zip;base64,([^<"]+)/.exec(project.read('playwright-report/index.html'));
  const { files } = JSON.parse(Buffer.from(unzipSync(Buffer.from(zip, 'base64'))['report.json']).toString());
  const { title, reason, cause } = failureOf('a dialog asks first');
  expect(files.flatMap(({ tests }) => tests).find((one) => one.title === title).annotations).toEqual([
    { type: 'STALE_TEST', description: `${reason} (cause ${cause})` },
  ]);
});

test.each(['STALE_TEST', 'ENVIRONMENT_ISSUE'])('a model that always says %s dismisses no bug', async (label) => {
  const model = await scriptedModel(always(label));
  expect((await analyze(model.env, '--fresh')).code).toBe(0);
  const bugs = scored(cases, report()).results.filter((one) => one.label === 'REAL_BUG');
  expect(new Set(bugs.map(({ failure }) => failure.classification))).toEqual(new Set(['REAL_BUG']));
  expect(JSON.stringify(report().causes)).toContain(`The model said ${label}, which the evidence does not bear out`);
  // Here there is a little evidence, which the rules leave to the model.
  expect(failureOf('a response has one more field').classification).toBe(
    label === 'STALE_TEST' ? label : 'UNCLASSIFIED',
  );
});

test('the model hears once of each cause in doubt, under the skills and memory, and not again until they change', async () => {
  const skill = (name, agent) =>
    `---\nname: ${name}\ndescription: About ${name}\nagents: [${agent}]\n---\nSaid for ${name}.\n`;
  project.write({
    '.intentwright/skills/verdicts/SKILL.md': skill('verdicts', 'result-classification'),
    '.intentwright/skills/repairs/SKILL.md': skill('repairs', 'triage'),
    '.intentwright/memory/project.md': 'A shop for pottery.',
    '.intentwright/memory/ui_behavior.md': '- Export CSV is only for accountants.\n',
  });
  const model = await scriptedModel(always('REAL_BUG'));
  await merge(model.env);
  const asked = model.requests.map(({ user }) => user).join('\n');
  const inDoubt = first.report.causes.filter(({ confidence }) => confidence < 0.9);
  expect(asked.match(/^# Cause/gm)).toHaveLength(inDoubt.length);
  expect(asked).toContain('From memory: Export CSV is only for accountants.');
  expect(asked).not.toMatch(/api\/tax|CONNECTION_REFUSED|Response body/);
  expect(model.requests[0].system).toMatch(/A shop for pottery[^]*Said for verdicts/);
  expect(model.requests[0].system).not.toContain('Said for repairs');
  expect(report().usage.calls).toBe(Math.ceil(inDoubt.length / 4));
  expect(failureOf('a dialog asks first')).toMatchObject({ classification: 'REAL_BUG', decidedBy: 'model' });

  model.requests.length = 0;
  await merge(model.env);
  expect(model.requests).toEqual([]);
  expect(report().causes.filter(({ reused }) => reused)).toHaveLength(inDoubt.length);

  project.write({ 'intentwright.config.yaml': 'classify: { screenshots: true, bodies: true }\n' });
  await analyze(model.env);
  const sent = JSON.stringify(model.requests.map(({ body }) => body));
  expect(sent).toContain('data:image/jpeg;base64,');
  expect(sent).toContain('Response body: ');
  fs.rmSync(project.path('intentwright.config.yaml'));
});

test.each([
  ['dead', ({ response }) => void response.destroy(), /could not be reached|Could not reach/i],
  ['slow', () => undefined, /If it is only slow/],
  ['babbling', () => 'As a language model, I enjoy tests.', /invalid reply/],
])('a %s model leaves the verdicts of the rules, and a note', async (name, script, note) => {
  const model = await scriptedModel(script);
  const { code } = await merge({
    ...model.env,
    INTENTWRIGHT_MODEL: name,
    INTENTWRIGHT_MODEL_TIMEOUT: name === 'slow' ? '0.5' : '30',
  });
  expect(code).toBe(0);
  expect(verdicts(report())).toEqual(verdicts(first.report));
  expect(report().notes.join()).toMatch(note);
});

test('replay mode asks no model', async () => {
  const model = await scriptedModel(always('REAL_BUG'));
  await merge({ ...model.env, INTENTWRIGHT_MODEL: 'another', INTENTWRIGHT_MODE: 'replay' });
  expect(model.requests).toEqual([]);
});

test("a person's label wins over the rules and the model, for a cause or for one of its tests", async () => {
  const [lost, page, call] = [CHOSEN[0], 'a port is closed to a page', 'a port is closed to a call'].map(failureOf);
  const labels = `labels:
  - { cause: ${lost.cause}, classification: STALE_TEST, reason: CSV is retired. }
  - { test: ${call.title}, classification: REAL_BUG }\n`;
  project.write({ '.intentwright/decisions.yaml': `\ufeff${labels.replaceAll('\n', '\r\n')}` });
  const model = await scriptedModel(always('REAL_BUG'));
  const { causes } = JSON.parse((await analyze(model.env, '--fresh', '--json')).output);
  expect(causes.find(({ id }) => id === lost.cause)).toMatchObject({
    classification: 'STALE_TEST',
    decidedBy: 'person',
    reason: 'CSV is retired.',
  });
  expect(model.requests.map(({ user }) => user).join()).not.toContain(`Test: ${lost.title}`);
  expect(failureOf('a port is closed to a call').classification).toBe('REAL_BUG');
  expect(failureOf('a port is closed to a page')).toMatchObject({
    classification: 'ENVIRONMENT_ISSUE',
    cause: page.cause,
  });

  project.write({ '.intentwright/decisions.yaml': 'labels: [{ cause: c1234567, classification: FINE }]' });
  expect(await analyze()).toMatchObject({ code: 2, output: expect.stringContaining('must be one of') });
  await merge();
  expect(verdicts(report())).toEqual(verdicts(first.report));
});

test('analyze-failure says so when it has no run to go by', async () => {
  project.write({ 'intentwright-report/evidence.json': '{"version":1,"run":"another","suspects":[]}' });
  expect(await analyze()).toMatchObject({ code: 2, output: expect.stringContaining('not of the run in report.json') });
  fs.rmSync(project.path('intentwright-report'), { recursive: true });
  expect(await analyze()).toMatchObject({ code: 2, output: expect.stringContaining('Run the tests with') });
});

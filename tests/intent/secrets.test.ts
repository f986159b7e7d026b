import fs from 'node:fs';
import { unzipSync } from 'fflate';
import { beforeAll, expect, test } from 'vitest';
import { numberOf, scriptedModel } from '../support/model.ts';
import { Project, specOf } from '../support/project.ts';
import { serve } from '../support/site.ts';

// Every value that must stay hidden has this mark. All but one reach the specs through the environment.
const MARK = /marker/i;
const env = {
  KEY: 'Kq7"marker<&>9 f',
  PLAIN: 'plain-marker-1',
  FIELD: 'field-marker-2',
  OTHER: 'other-marker-3',
  SKIPPED: 'skipped-marker-5',
};

const FORM = `<form onsubmit="return false"><label>Email <input></label><label>Password <input type=password></label><label>API key <input></label></form><p id=echo></p>
  <button id=covered>Retry</button><div id=cover></div>
  <script>addEventListener('input', ({ target }) => {
    echo.textContent = 'You typed ' + target.value;
    history.replaceState(null, '', '?k=' + encodeURIComponent(target.value));
    covered.title = target.value;
    cover.outerHTML = '<div id=cover style="position:relative; top:-24px; height:24px">' + target.value.replace(/</g, '&lt;') + '</div>';
  })</script>`;

const TESTS = {
  'a failing assertion of Playwright': `await intent('fill API key with {k}', { k: secret(process.env.KEY) });
    console.log('logged', process.env.KEY);
    await test.info().attach('note', { body: 'attached ' + process.env.KEY });
    await expect(page.locator('#echo')).toHaveText('You typed Kq7 nothing', { timeout: 200 });`,
  'a click that the echo intercepts': `await intent('fill API key with {k}', { k: secret(process.env.KEY) });
    await intent('click Retry', {}, { timeout: 1500 });`,
  'a plain value in a password field': `await intent('fill Password with {p}', { p: process.env.PLAIN });
    await intent.expect('the URL contains "done"', {}, { timeout: 200 });`,
  'one step for both kinds of field': `for (const [field, value] of [['Email', 'mina@example.test'], ['Password', process.env.FIELD]])
      await intent('fill {field} with {value}', { field, value });`,
  'a password field that is missing': `await intent('fill Passphrase with {p}', { p: process.env.OTHER }, { timeout: 300 });`,
  'a literal password': `await intent('fill Password with "literal-' + 'mar' + 'ker-4"');
    await intent('fill Email with "mina@example.test"');`,
  'a skipped password': `await intent('fill Passphrase with {p} if it is shown', { p: process.env.SKIPPED });`,
  'text that the settings name': `await page.goto('/ward');
    await intent('click the button that lets {name} go home', { name: 'Ada' });
    await expect(page.locator('main')).toHaveText('nobody', { timeout: 200 });`,
  'named text with no step at all': `await page.goto('/ward');
    await expect(page.locator('main')).toHaveText('nobody', { timeout: 1000 });`,
};

/** The text of a file, and of every archive inside it. */
function decoded(bytes) {
  if (bytes[0] === 0x50 && bytes[1] === 0x4b)
    return Object.values(unzipSync(bytes))
      .map((inner) => decoded(Buffer.from(inner)))
      .join('\n');
  const text = bytes.toString();
  const embedded = [...text.matchAll(/(?:application\/zip;base64,|"(?:base64|buffer)":")([\w+/=]+)/g)];
  return [text, ...embedded.map(([, data]) => decoded(Buffer.from(data, 'base64')))].join('\n');
}

let project, model, runs;

beforeAll(async () => {
  const site = await serve({
    '/': FORM,
    '/ward': `<main><table><tr><td class=patient>Ada Markerson</td><td>MARKER-0042</td><td><button>Discharge</button></td></tr></table></main>`,
  });
  model = await scriptedModel(({ user }) => ({
    why: 'It fits.',
    choice: numberOf(user, 'Discharge'),
    compared: false,
  }));
  const files = {
    'a.spec.ts': specOf(TESTS, `test.beforeEach(({ page }) => page.goto('/'));`),
    'intentwright.config.yaml': `model: { name: scripted, log: true }\nredact: { selectors: ['.patient'], patterns: ['M[A]RKER-\\d+'] }\n`,
  };
  project = new Project(files, {
    use: { baseURL: site.url },
    reporter: [['html', { open: 'never' }], ['blob'], ['json', { outputFile: 'results.json' }]],
  });
  runs = [await project.test([], { ...env, ...model.env })];
  runs[0].files = project.files().map((name) => [name, decoded(fs.readFileSync(project.path(name)))]);
  // Without selectors to hide, warm steps take their quickest path.
  project.write({ 'intentwright.config.yaml': '' });
  runs.push(await project.test(['-g', 'both kinds|literal'], env));
  runs[1].files = project.files().map((name) => [name, decoded(fs.readFileSync(project.path(name)))]);
});

const around = (text) => text.match(new RegExp(`.{0,80}${MARK.source}.{0,40}`, 'i'))?.[0];

test('the tests end as they should', () => {
  expect(
    Object.values(runs[0].tests).map(({ status }) => status),
    runs[0].output,
  ).toEqual(['failed', 'failed', 'failed', 'passed', 'failed', 'passed', 'passed', 'failed', 'failed']);
  expect(runs[1].code, runs[1].output).toBe(0);
});

test('no output, step, error, report, context file, cache or log shows a secret', () => {
  const names = runs[0].files.map(([name]) => name).join();
  for (const expected of [/error-context\.md/, /playwright-report.index\.html/, /blob-report.*\.zip/, /steps\.yaml/])
    expect(names).toMatch(expected);
  for (const { output, tests, files } of runs) {
    expect(around(output)).toBeUndefined();
    expect(around(JSON.stringify(tests))).toBeUndefined();
    // The HTML report's own script has the word in it.
    for (const [name, text] of files)
      expect(around(text.replace(/<(script|style)\b[^]*?<\/\1>/g, '')), name).toBeUndefined();
  }
});

test('no prompt shows a secret', () => {
  expect(model.requests.at(-1).user).toContain('Discharge');
  expect(around(JSON.stringify(model.requests))).toBeUndefined();
});

test('what is no secret stays readable', () => {
  const titles = runs[1].tests['a literal password'].steps.map(({ title }) => title);
  expect(titles).toEqual(expect.arrayContaining(['fill Password with "***"', 'fill Email with "mina@example.test"']));
  expect(runs[0].tests['a failing assertion of Playwright'].error).toContain('You typed ***');
});

test('a step with a literal password stays warm under a masked key', () => {
  const cacheOf = (run) => run.files.find(([name]) => name.endsWith('.steps.yaml'))[1];
  expect(cacheOf(runs[0])).toContain('fill Password with "***"');
  expect(cacheOf(runs[1])).toBe(cacheOf(runs[0]));
});

// Runs many small scenarios in one Playwright run, each on its own page and with its own scripted answers.
import { numberOf, scriptedModel } from '../support/model.ts';
import { Project } from '../support/project.ts';
import { serve } from '../support/site.ts';

export const button = (label, does = label, more = '') => `<button data-does="${does}" ${more}>${label}</button>`;
export const buttons = (...labels) => labels.map((label) => button(label)).join('');

/** Each row is a list of cells, and has a button for each label that reports the label and the row's first cell. */
export const table = (rows, labels = ['Edit', 'Delete']) =>
  `<table>${rows
    .map(
      (cells) =>
        `<tr><td>${cells.join('<td>')}<td>${labels.map((label) => button(label, `${label} ${cells[0]}`)).join(' ')}`,
    )
    .join('')}</table>`;

/** The number of the first line of the list that matches. */
function lineOf(user, pattern) {
  const line = user.split('\n').find((one) => /^\d+\. /.test(one) && one.match(pattern));
  return line ? numberOf(user, line) : null;
}

export const picks =
  (pattern, compared = false) =>
  ({ user }) => ({ why: 'scripted', choice: lineOf(user, pattern), compared });

const move = (fields) => ({
  why: 'scripted',
  action: 'click',
  choice: null,
  value: null,
  last: false,
  compared: false,
  ...fields,
});

/** Takes the actions in turn, going by how many the prompt lists as done. Each is `[pattern, fields]`. */
export const plans =
  (...actions) =>
  ({ user }) => {
    const done = /^Done so far: (.*)/m.exec(user)[1];
    const index = done === 'nothing' ? 0 : done.split(', then ').length;
    if (index >= actions.length) return move({ action: 'done' });
    const [pattern, fields] = actions[index];
    const choice = lineOf(user, pattern);
    return move(choice ? { choice, last: index === actions.length - 1, ...fields } : { action: 'impossible' });
  };

/** Always names a candidate. */
export const eager = () => move({ choice: 1, last: true });

/**
 * A scenario has `steps`, and a `page` and a `model` for the first run. `later` may give other ones for the runs after
 * it. In the steps, `later` is true in those runs. Each result has the test's `status`, `error` and `heals`,
 * with what the page `did` and the prompts that were `asked`.
 */
export async function stage(scenarios) {
  const site = await serve();
  const ids = Object.keys(scenarios);
  let [current, isLater, asked] = ['', false, {}];
  const now = (id) => ({ ...scenarios[id], ...(isLater && scenarios[id].later) });
  const model = await scriptedModel((request) => {
    (asked[current] ??= []).push(request.body.messages.map(({ content }) => content).join('\n'));
    return (now(current).model ?? eager)(request);
  });
  const pathOf = (id) => `/${id.replace(/\W+/g, '-')}`;
  const files = {};
  for (const id of ids) {
    site.pages[`/start${pathOf(id)}`] = (_request, response) => {
      current = id;
      response.end();
    };
    files[`${pathOf(id)}.spec.ts`] = `import { test, expect, secret } from 'intentwright';
const later = Boolean(process.env.LATER);
test(${JSON.stringify(id)}, async ({ page, intent }) => {
await fetch('${site.url}/start${pathOf(id)}');
await page.goto('${pathOf(id)}');
try {
${scenarios[id].steps}
} catch (error) {
  test.fail(); // Spares the start of another worker.
  throw error;
}
});`;
  }
  // The timeouts are short, so that scenarios that must fail do so soon, and long enough for a busy machine.
  const project = new Project(files, { timeout: 120_000, use: { baseURL: site.url, actionTimeout: 3000 } });

  async function run({ later = false, only = ids, env = {} } = {}) {
    [isLater, asked] = [later, {}];
    for (const id of ids) site.pages[pathOf(id)] = now(id).page;
    const specs = only.map((id) => `${pathOf(id)}.spec.ts`);
    const { tests, output } = await project.test(specs, { ...model.env, ...(later && { LATER: '1' }), ...env });
    if (Object.keys(tests).length === 0) throw new Error(output);
    for (const [id, result] of Object.entries(tests)) {
      const cache = project.read(`${pathOf(id)}.spec.ts.steps.yaml`);
      Object.assign(result, { did: site.take(pathOf(id)), asked: asked[id] ?? [], cache });
    }
    return tests;
  }
  return { project, run };
}

/** What to compare a result with. A failure shows its message. */
export const outcome = ({ status, error, did, asked }) => ({
  ends: status === 'passed' ? 'passed' : error,
  did,
  calls: asked.length,
});

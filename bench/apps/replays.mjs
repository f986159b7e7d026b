// Records the scenes' steps on the older versions, and replays them on newer versions and without their targets.
import { createHash } from 'node:crypto';
import { serveEdition } from './editions.mjs';
import { printFailures } from './results.mjs';
import { SCENES } from './scenes.mjs';
import { listen } from './sites.mjs';
import { project } from './workspace.mjs';

/** For a step that ought to succeed, and for one that is expected to wait in vain. */
const [PATIENT, BRIEF] = [10_000, 2500];
const SAMPLE = 30;
const SHARE_TO_FIND = 0.98;

const modelAt = (url) => ({
  OPENAI_BASE_URL: url,
  INTENTWRIGHT_MODEL: process.env.INTENTWRIGHT_MODEL ?? 'gpt-6-luna',
  INTENTWRIGHT_MODEL_TIMEOUT: '600',
});

/** A model that names the first candidate whatever it is asked. */
async function startYesModel() {
  const content = JSON.stringify({ why: '', choice: 1, compared: false });
  const model = { calls: 0 };
  const { url } = await listen((request, response) => {
    model.calls++;
    request.resume();
    response.writeHead(200, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ choices: [{ message: { role: 'assistant', content }, finish_reason: 'stop' }] }));
  });
  return Object.assign(model, { url: `${url}/v1` });
}

/** Runs every step of the scenes that have one `due`, since a step is recorded with the steps that led to it. */
async function play(suite, steps, { version, change, due = () => true, env }) {
  const names = [...new Set(steps.filter(due).map(({ scene }) => scene))];
  const stepsOf = (name) => steps.filter(({ scene }) => scene === name);
  const job = [];
  for (const name of names) {
    const { edition, open } = SCENES[name][version];
    const planned = stepsOf(name).map((step) => {
      const changed = due(step) ? change : undefined;
      const isThere = !changed && (version === 'before' || step.fate === 'kept');
      return { text: step.text, selector: step[version], change: changed, timeout: isThere ? PATIENT : BRIEF };
    });
    job.push({ name, url: await serveEdition(edition), open, steps: planned });
  }
  const waits = change !== undefined || env?.OPENAI_BASE_URL !== undefined;
  const tests = await suite.test('scenes.spec.mjs', { job, env, timeout: 3_600_000, workers: waits ? 5 : 2 });
  printFailures(tests);
  if (tests.some(({ passed }) => !passed)) process.exitCode = 1;
  const outcomes = tests.flatMap(({ title, annotations }) =>
    annotations
      .filter(({ type }) => type === 'outcome')
      .map(({ description }, i) => ({ step: stepsOf(title)[i], ...JSON.parse(description) })),
  );
  return outcomes
    .filter(({ step }) => due(step))
    .map(({ step, error, touched, heal }) => {
      const stray = touched.find(({ right }) => !right)?.html;
      const isWrong = stray !== undefined || (change ? heal !== undefined || !error : !error && touched.length === 0);
      return { step, heal, is: isWrong ? 'WRONG' : error ? 'failed' : 'found', detail: stray ?? heal ?? error, error };
    });
}

/** With CI set, a run leaves the cache as it was recorded. */
const replay = ({ suite, steps }, options) => play(suite, steps, { ...options, env: { CI: '1', ...options.env } });

/** Prints a line of figures, and each outcome that is not among `expected`. */
function tally(label, outcomes, expected) {
  const count = (is) => outcomes.filter((outcome) => outcome.is === is).length;
  const [found, wrong] = [count('found'), count('WRONG')];
  for (const { step, is, error, detail } of outcomes.filter((outcome) => !expected.includes(outcome.is))) {
    const why = (is === 'failed' ? error : (detail ?? '')).replace(/\s*\n\s*/g, ' | ').slice(0, 400);
    console.log(`  ${is} ${step.scene}: ${step.text}: ${why}`);
  }
  const heals = outcomes.filter(({ heal }) => heal).length;
  console.log(
    `${label}: ${outcomes.length} steps, ${found} found, ${count('failed')} failed, ${wrong} wrong, ${heals} heals`,
  );
  return { found, wrong, total: outcomes.length };
}

let recording;

async function record(only) {
  const steps = Object.entries(SCENES)
    .filter(([scene]) => only.test(scene))
    .flatMap(([scene, one]) => one.steps.map((step) => ({ ...step, scene })));
  const suite = project('scenes');
  const { found, total } = tally('recorded', await play(suite, steps, { version: 'before' }), ['found']);
  return { suite, steps, complete: found === total };
}

export async function redesigns({ only, model }) {
  const recorded = await (recording ??= record(only));
  const due = ({ fate }) => !model || fate === 'reworded';
  const outcomes = await replay(recorded, { version: 'after', due, env: model && modelAt(model) });
  const ofFate = (fate) => outcomes.filter(({ step }) => step.fate === fate);
  if (model) return tally('redesigns, reworded, with the model', outcomes, ['found']).wrong === 0;
  const kept = tally('redesigns, name kept', ofFate('kept'), ['found']);
  const reworded = tally('redesigns, reworded', ofFate('reworded'), ['found', 'failed']);
  const gone = tally('redesigns, control gone', ofFate('gone'), ['failed']);
  return (
    recorded.complete && kept.found >= kept.total * SHARE_TO_FIND && kept.wrong + reworded.wrong + gone.wrong === 0
  );
}

/** The same steps every time. */
function sampleOf(steps) {
  const lot = ({ scene, text }) => createHash('sha256').update(`${scene} ${text}`).digest('hex');
  return steps.toSorted((a, b) => lot(a).localeCompare(lot(b))).slice(0, SAMPLE);
}

export async function deleted({ only, model }) {
  const recorded = await (recording ??= record(only));
  const wrongIn = async (label, options) =>
    tally(label, await replay(recorded, { version: 'before', ...options }), ['failed']).wrong;
  if (model) {
    const sample = sampleOf(recorded.steps);
    const due = (step) => sample.includes(step);
    await wrongIn('replaced, with the model', { change: 'replaced', due, env: modelAt(model) });
    return true;
  }
  const yes = await startYesModel();
  const wrong = [
    await wrongIn('removed, no model', { change: 'removed' }),
    await wrongIn('removed, a model that always chooses', { change: 'removed', env: modelAt(yes.url) }),
    await wrongIn('replaced, no model', { change: 'replaced' }),
  ];
  console.log(`The model that always chooses was asked ${yes.calls} times.`);
  return recorded.complete && wrong.every((count) => count === 0);
}

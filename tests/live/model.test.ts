// What holds of any real model and server, however weak the model. Nothing here is about accuracy.
import { afterAll, beforeAll, expect, test } from 'vitest';
import * as z from 'zod/mini';
import { askModel } from '../../src/model/client.ts';
import { complete } from '../../src/model/complete.ts';
import { Run } from '../../src/store/run.ts';
import { readUsage } from '../../src/store/usage.ts';
import { buttons } from '../model/scenarios.ts';
import { Project, specOf } from '../support/project.ts';
import { serve } from '../support/site.ts';
import { CONTEXT_TOKENS, isOwnServer, liveServer } from './server.ts';

const call = {
  purpose: 'resolve',
  system: 'Name the colour.',
  user: 'The sky',
  schema: z.object({ colour: z.enum(['blue', 'red']) }),
};
let server;

beforeAll(async () => void (server = await liveServer()));
afterAll(() => server?.stop());

function contextWith(changes) {
  const [root, rows] = [new Project().dir, []];
  const model = { ...server, timeoutMs: 300_000, log: false, ...changes };
  return { root, rows, model, run: new Run(root), budget: 1e6, deadline: Infinity, onUsage: (row) => rows.push(row) };
}

test('the reply fits the schema, and its usage is logged', async () => {
  const context = contextWith();
  expect(['blue', 'red']).toContain((await askModel(context, call)).colour);
  expect(context.rows.at(-1).outcome).toBe('ok');
  expect(context.rows.at(-1).promptTokens).toBeGreaterThan(10);
  expect(await readUsage(context.root)).toEqual(context.rows);
});

test.runIf(isOwnServer)('a cut-off reply, a bad key and a prompt that is too long are named', async () => {
  const request = { messages: [{ role: 'user', content: 'Count to fifty.' }], max_completion_tokens: 2 };
  await expect(complete(contextWith(), { purpose: 'live', request, read: String })).rejects.toThrow('cut off');
  await expect(askModel(contextWith({ apiKey: 'wrong' }), call)).rejects.toThrow('refused the API key');
  await expect(askModel(contextWith(), { ...call, user: 'sky '.repeat(CONTEXT_TOKENS * 2) })).rejects.toThrow(
    'too long',
  );
});

test('a step either passes and replays with no call, or fails in words about the model', async () => {
  const steps = {
    target: `await intent('click the button that throws the draft away');`,
    goal: `await intent('get rid of the draft');`,
    check: `await intent.expect('die Seite zeigt "Discard" an');`,
    judge: `await intent.judge('the page offers to save a draft');`,
  };
  const titles = Object.keys(steps);
  const site = await serve(Object.fromEntries(titles.map((title) => [`/${title}`, buttons('Save draft', 'Discard')])));
  const { name, baseURL, apiKey } = server;
  const project = new Project(
    {
      'live.spec.ts': specOf(
        Object.fromEntries(titles.map((title) => [title, `await page.goto('${site.url}/${title}'); ${steps[title]}`])),
      ),
      'intentwright.config.yaml': JSON.stringify({ model: { name, baseURL, apiKey: '${KEY}', timeout: 300 } }),
    },
    { timeout: 0 },
  );
  const env = { KEY: apiKey ?? '' };
  const { tests } = await project.test([], env);
  const rows = await readUsage(project.dir);
  const did = Object.fromEntries(titles.map((title) => [title, site.take(`/${title}`)]));
  console.table(rows, ['purpose', 'outcome', 'promptTokens', 'completionTokens']);
  for (const title of titles) console.log(title, tests[title].status, did[title], tests[title].error);

  expect(new Set(rows.map(({ purpose }) => purpose))).toEqual(new Set(['resolve', 'plan', 'check', 'judge']));
  // The server took each of the product's schemas.
  for (const { outcome } of rows) expect(['ok', 'invalid', 'cut-off']).toContain(outcome);
  const passed = titles.filter((title) => tests[title].status === 'passed');
  for (const title of ['target', 'goal', 'judge'].filter((one) => !passed.includes(one)))
    expect(tests[title].error).toMatch(/model/);
  if (passed.length === 0) return;
  const warm = await project.test(['--grep', ` (${passed.join('|')})$`], env);
  expect(warm.code, warm.output).toBe(0);
  for (const title of passed) expect(site.take(`/${title}`)).toEqual(did[title]);
  expect(await readUsage(project.dir)).toEqual(rows);
});

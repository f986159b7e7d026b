// What the tests of one run share: answers and the breaker.
import { expect, test } from 'vitest';
import { readUsage } from '../../src/store/usage.ts';
import { scriptedModel } from '../support/model.ts';
import { Project, specOf } from '../support/project.ts';
import { serve } from '../support/site.ts';
import { button, buttons, picks } from './scenarios.ts';

const HELPER = `export const signIn = (intent) => intent('click Sign in');
export const discard = (intent) => intent('click the button that throws the draft away');`;
const HEAD = `import { discard, signIn } from './helper';`;
const statuses = ({ tests }) => Object.values(tests).map(({ status }) => status);

test('a helper step and a heal are each paid for once, whatever the workers, retries and pages', async () => {
  const site = await serve({ '/': buttons('Sign in', 'Sign up', 'Discard'), '/other': buttons('Sign up', 'Discard') });
  const model = await scriptedModel((request) => picks(request.user.includes('draft') ? /Discard/ : /Log in/)(request));
  const body = `await page.goto('${site.url}'); await discard(intent); await signIn(intent);`;
  const project = new Project(
    {
      'helper.ts': HELPER,
      'a.spec.ts': specOf(
        {
          first: body,
          retried: `${body} expect(test.info().retry).toBe(Number(process.env.RETRY ?? 0));`,
          elsewhere: `test.skip(!process.env.RETRY); await page.goto('${site.url}/other'); await signIn(intent);`,
        },
        HEAD,
      ),
    },
    { workers: 2, fullyParallel: true, retries: 1, timeout: 120_000, use: { actionTimeout: 6000 } },
  );
  expect((await project.test([], model.env)).code).toBe(0);
  expect(model.requests).toHaveLength(1);

  site.pages['/'] = button('Log in') + buttons('Sign up', 'Discard');
  const { tests } = await project.test([], { ...model.env, RETRY: '1' });
  expect([tests.first.heals.length, tests.retried.heals.length, tests.retried.status], tests.retried.error).toEqual([
    1,
    1,
    'passed',
  ]);
  // On a page where the step was never recorded, the rivals of its target are not offered either.
  expect(tests.elsewhere.error).toContain('Could not find Sign in');
  expect((await readUsage(project.dir)).map(({ purpose }) => purpose)).toEqual(['resolve', 'heal']);
});

test('after two failed calls, a new worker does not call the model', async () => {
  const site = await serve({ '/': buttons('Discard') });
  const model = await scriptedModel(
    ({ response }) => void response.writeHead(503, { 'retry-after': '3600' }).end('Down'),
  );
  const body = `await page.goto('${site.url}'); await discard(intent);`;
  const project = new Project({ 'helper.ts': HELPER, 'a.spec.ts': specOf({ a: body, b: body, c: body }, HEAD) });
  const run = await project.test([], model.env);
  expect(statuses(run)).toEqual(['failed', 'failed', 'failed']);
  expect(run.tests.c.error).toMatch(/The model was not asked.*503 Down/);
  expect(model.requests).toHaveLength(2);
});

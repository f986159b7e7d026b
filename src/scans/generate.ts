/** The one test file of the `generate` project. It runs inside `playwright test`, which supplies the app and the login. */
import { test } from '../intent/fixture.js';
import { JOB_TAG, JOB_VARIABLE, readJob } from './job.js';

const NEEDS_A_JOB =
  'The generate project runs a job, and was started with none. Give it one with: npx intentwright chat "what to test"';

// A job may have changed the app and has cost tokens, so it is never run again unasked.
test.describe.configure({ retries: 0, timeout: 0 });

test(
  'job',
  { tag: JOB_TAG },
  async ({ browser, baseURL, storageState, extraHTTPHeaders, httpCredentials, _intentSettings }, testInfo) => {
    const file = process.env[JOB_VARIABLE];
    const isNamed = testInfo.config.argv.some((argument) => /^(?:--project=)?generate$/i.test(argument));
    test.skip(!isNamed, 'The generate project runs only when it is named exactly.');
    if (!file) throw new Error(NEEDS_A_JOB);
    const { chat } = await import('./chat.js');
    const use = { baseURL, storageState, extraHTTPHeaders, httpCredentials };
    await chat(readJob(file), { browser, use, settings: _intentSettings, testInfo });
  },
);

// Measures the prompt tokens of steps that need a model. Usage: node bench/tokens.mjs
// A stand-in answers, so this says how much is sent and nothing about accuracy.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { createRequire } from 'node:module';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { install, project } from './apps/workspace.mjs';
import { servePages } from './speed/pages.mjs';

const MOST_MEDIAN = 850;
const MOST_EVER = 4000;

// Each step has the line of the list that a good model would choose. With none, the long list is sent too.
const STEPS = {
  '/login': [
    ['click the button that lets me into my account', /Sign in/],
    ['click the link for people who cannot remember their secret', /Forgot/],
    ['type "mina@example.test" into the field where my address goes', /Email/],
    ['check the box that keeps my session alive', /Remember/],
    ['select Asia in the list that says where I live', /Region/],
    ['klicke auf Anmelden', /Sign in/],
    ['click the button that opens a new account'],
  ],
  '/table?size=10000': [
    ['click the button that mails invoice INV-7342 once more', /Resend.*INV-7342/],
    ['click the button that shows the details of {id}', /View.*\{id\}/],
    ['click the thing that opens the bill numbered INV-9999', /View.*INV-9999/],
    ['click the link that explains what it costs', /Pricing/],
    ['click the link where I can get support', /Help/],
    ['sende die Rechnung INV-512 noch einmal', /Resend.*INV-512/],
    ['click the button that exports everything'],
    ['exportiere alle Rechnungen'],
  ],
};

// One test for each page, which is slow to load. A step must fail exactly if it has no line.
const SPEC = `import fs from 'node:fs';
import { test } from 'intentwright';
for (const [url, steps] of Object.entries(JSON.parse(fs.readFileSync('job.json', 'utf8'))))
  test(url, async ({ page, intent }) => {
    await page.goto(url);
    for (const [step, line] of steps) {
      await fetch(process.env.OPENAI_BASE_URL, { method: 'POST', body: JSON.stringify({ step }) });
      const error = await intent(step, { id: 'INV-4821' }, { timeout: line ? 120_000 : 5000 }).catch((thrown) => thrown);
      if (Boolean(error) === Boolean(line)) throw error ?? new Error(step + ' should have failed');
    }
  });
`;

function answer(prompt, line) {
  const found = line && prompt.split('\n').find((one) => /^\d+\. /.test(one) && line.test(one));
  const choice = found ? parseInt(found) : null;
  return { why: '', action: choice ? 'click' : 'impossible', choice, value: null, last: true, compared: false };
}

/** For each page, the median and the largest number of tokens that one step sent, over all of its requests. */
export async function measureTokens() {
  const tokenizer = install('tokenizer', ['gpt-tokenizer@4.1.2']);
  const { countTokens } = createRequire(path.join(tokenizer, 'index.js'))('gpt-tokenizer/encoding/o200k_base');
  const sent = new Map();
  let current;
  const server = http.createServer(async (request, response) => {
    const body = await json(request);
    // Each test says which step it is about to take.
    if (body.step) {
      current = body.step;
      return response.end();
    }
    const [step, line] = Object.values(STEPS)
      .flat()
      .find(([text]) => text === current);
    // The whole body, with its schema and its JSON syntax, is more than any provider counts.
    sent.set(step, (sent.get(step) ?? 0) + countTokens(JSON.stringify(body)));
    const message = { role: 'assistant', content: JSON.stringify(answer(body.messages[1].content, line)) };
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ choices: [{ message }] }));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');

  const bench = project('tokens');
  fs.writeFileSync(path.join(bench.dir, 'tokens.spec.mjs'), SPEC);
  const results = await bench.test('tokens.spec.mjs', {
    workers: 1,
    timeout: 0,
    job: STEPS,
    use: { baseURL: await servePages() },
    env: { OPENAI_BASE_URL: `http://127.0.0.1:${server.address().port}/v1`, INTENTWRIGHT_MODEL: 'stand-in' },
  });
  server.close();

  const failed = results.find(({ passed }) => !passed);
  if (failed) throw new Error(failed.error);

  return Object.entries(STEPS).map(([page, steps]) => {
    const unasked = steps.find(([step]) => !sent.has(step));
    if (unasked) throw new Error(`"${unasked[0]}" needed no model, so it does not belong here.`);
    const tokens = steps.map(([step]) => sent.get(step)).toSorted((a, b) => a - b);
    return { page, steps: tokens.length, median: tokens[Math.floor(tokens.length / 2)], most: tokens.at(-1) };
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const figures = await measureTokens();
  console.table(figures);
  if (figures.some(({ median, most }) => median > MOST_MEDIAN || most > MOST_EVER)) {
    console.error(`The median must be at most ${MOST_MEDIAN} tokens, and no step may send more than ${MOST_EVER}.`);
    process.exitCode = 1;
  }
}

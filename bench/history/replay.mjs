// Hands the reporter one run of 10,000 tests, made of copies of the real results in results.json, and prints its cost.
import fs from 'node:fs';
import path from 'node:path';
import Reporter from 'intentwright/reporter';

const [TESTS, FAILURES] = [10_000, 1000];
const real = JSON.parse(fs.readFileSync('results.json', 'utf8'));
const [passing, failing] = [true, false].map((passes) =>
  real.filter(({ result }) => (result.status === 'passed') === passes),
);
const project = { name: 'chromium', use: {} };

const tests = Array.from({ length: TESTS }, (_, i) => {
  const fails = i % (TESTS / FAILURES) === 0;
  const { title, location, result } = fails
    ? failing[(i / (TESTS / FAILURES)) % failing.length]
    : passing[i % passing.length];
  const attachments = result.attachments.map((one) => ({ ...one, body: one.body && Buffer.from(one.body, 'base64') }));
  return {
    id: `${String(i).padStart(20, '0')}-00000000000000000000`,
    title: `${title}, copy ${i}`,
    titlePath: () => ['', project.name, path.basename(location.file), `${title}, copy ${i}`],
    location,
    tags: [],
    annotations: [],
    expectedStatus: 'passed',
    parent: { project: () => project },
    outcome: () => (fails ? 'unexpected' : 'expected'),
    results: [{ ...result, attachments, annotations: [], startTime: new Date() }],
  };
});

const megabytes = () => process.resourceUsage().maxRSS / 1024;
const [before, start] = [megabytes(), performance.now()];
const reporter = new Reporter();
reporter.onBegin(
  { configFile: path.resolve('playwright.config.ts'), reporter: [], projects: [] },
  { allTests: () => tests },
);
for (const test of tests) reporter.onTestEnd(test, test.results[0]);
await reporter.onEnd({ status: 'failed', startTime: new Date(), duration: performance.now() });
const { user, system } = process.cpuUsage();
console.log(JSON.stringify({ ms: performance.now() - start, cpu: (user + system) / 1000, before, peak: megabytes() }));

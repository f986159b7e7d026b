// Publishes made-up runs in the working directory, and prints what the last one cost. Arguments: tests, failures, runs.
import fs from 'node:fs';
import { prepare, publish } from '../../src/report/publish.ts';
import { causeOf, runOf } from './runs.mjs';

const [tests, failures, runs] = process.argv.slice(2).map(Number);
const SECTIONS = 'cart orders products account search help admin reports billing team'.split(' ');
const titleOf = (i) => `a customer with basket number ${i} can see what it costs`;
const fileOf = (i) => `e2e/part-${Math.floor(i / 20)}.spec.ts`;
const urls = (i, count, prefix) =>
  Array.from({ length: count }, (_, n) => `https://shop.test${prefix}/${SECTIONS[(i + n) % 10]}/${i + n}`);

const failure = {
  error: 'Error: expect(locator).toHaveText(expected) failed\n'.repeat(5),
  callLog: Array(10).fill('waiting for getByRole("button", { name: "Pay" })'),
  source: 'await page.getByRole("button", { name: "Pay" }).click();\n'.repeat(15),
  steps: Array(12).fill('Click getByRole("button", { name: "Pay" })'),
};

const resultsOf = () =>
  Array.from({ length: tests }, (_, i) => ({
    title: titleOf(i),
    file: fileOf(i),
    after: titleOf(Math.floor(Math.random() * tests)),
    touches: { pages: urls(i, 3, ''), requests: urls(i, 6, '/api').map((url) => ({ method: 'GET', url })) },
    ...(i < failures && { cause: causeOf(`cause${i % 10}`), failure }),
    ...(failures > 0 && i >= failures && Math.random() < 0.002 && { outcome: 'flaky' }),
  }));

if (!fs.existsSync('e2e')) {
  fs.mkdirSync('e2e');
  for (let i = 0; i < tests; i++) fs.appendFileSync(fileOf(i), `test('${titleOf(i)}', () => {\n${failure.source}});\n`);
}

await prepare(process.cwd());
for (let left = runs; left > 0; left--) {
  const run = runOf(resultsOf());
  const [start, used] = [performance.now(), process.cpuUsage()];
  await publish(process.cwd(), ...run);
  const { user, system } = process.cpuUsage(used);
  const cost = {
    ms: performance.now() - start,
    cpu: (user + system) / 1000,
    megabytes: process.resourceUsage().maxRSS / 1024,
  };
  if (left === 1) console.log(JSON.stringify(cost));
}

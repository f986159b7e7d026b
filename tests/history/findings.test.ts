// How findings open, close and open again, over runs, scans, environments and branches.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { compose } from '../../src/report/compose.ts';
import { decide, setLabel } from '../../src/store/decisions.ts';
import { listFindings, recordFindings } from '../../src/store/findings.ts';
import { listRuns } from '../../src/store/runs.ts';
import { causeOf, folder, runOf } from './runs.ts';

const BUG = causeOf('bug1');
const FEATURE = { branch: { name: 'feature', isDefault: false } };
const [FAILS, PASSES, RETRIED] = [{ title: 'buy', cause: BUG }, { title: 'buy' }, { title: 'buy', outcome: 'flaky' }];

/** Runs each list of results in turn, and returns the last report. */
async function play(root, runs, more) {
  let report;
  for (const results of runs) report = await compose(root, ...runOf([results].flat(), more));
  return report;
}

const statuses = async (root, options) =>
  (await listFindings(root, { all: true, ...options })).map(({ status }) => status);

test('a real bug opens one finding, however many tests and runs show it', async () => {
  const root = folder();
  const others = ['STALE_TEST', 'ENVIRONMENT_ISSUE', 'UNCLASSIFIED'].map((classification) => ({
    title: classification,
    cause: causeOf(classification, { classification }),
  }));
  const results = [FAILS, { title: 'look', cause: BUG, failure: { steps: ['Open /stock'] } }, ...others];
  const { findings } = await play(root, [results, results], { run: { trigger: 'schedule' } });
  expect(findings).toMatchObject([
    {
      id: 'bug1',
      status: 'open',
      seen: 2,
      trigger: 'schedule',
      severity: 'high',
      category: 'api',
      evidence: ['GET /api/stock answered 500'],
      steps: ['Open /stock'],
      tests: [{ titlePath: ['buy'] }, { titlePath: ['look'] }],
    },
  ]);
});

test.each([
  ['three passes', [PASSES, PASSES, PASSES], 'closed'],
  ['two passes', [PASSES, PASSES], 'open'],
  ['passes with a retry among them', [PASSES, PASSES, RETRIED, PASSES, PASSES], 'open'],
  [
    'passes with another failure among them',
    [PASSES, PASSES, { title: 'buy', cause: causeOf('x', { classification: 'STALE_TEST' }) }, PASSES],
    'open',
  ],
  ['passes with a skip among them', [PASSES, PASSES, { title: 'buy', outcome: 'skipped' }, PASSES], 'closed'],
  [
    'skips and interruptions',
    ['skipped', 'interrupted', 'didNotRun'].map((outcome) => ({ title: 'buy', outcome })),
    'open',
  ],
  ['failures that are marked as expected', Array(3).fill({ title: 'buy', failedAsExpected: true }), 'open'],
  ['passes of another test', Array(3).fill({ title: 'other' }), 'open'],
  ['passes in another project', Array(3).fill({ title: 'buy', project: 'webkit' }), 'open'],
  ['passes in another environment', Array(3).fill({ title: 'buy', environment: 'staging' }), 'open'],
])('after %s, a finding is as it should be', async (_name, runs, status) => {
  const root = folder();
  await play(root, [FAILS, ...runs]);
  expect(await statuses(root)).toEqual([status]);
});

test('a closed finding is reported once, and opens again with its past', async () => {
  const root = folder({ 'intentwright.config.yaml': 'history: { closeAfter: 1 }' });
  const [{ firstSeen }] = (await play(root, [FAILS])).findings;
  expect((await play(root, [PASSES])).findings).toMatchObject([{ status: 'closed' }]);
  expect((await play(root, [PASSES])).findings).toEqual([]);
  expect((await play(root, [FAILS])).findings).toMatchObject([
    { status: 'open', seen: 2, firstSeen, reopenedAt: expect.any(String) },
  ]);
});

test('every test of a finding must pass, unless it is gone; deleting them all closes nothing', async () => {
  for (const [left, runs, status] of [
    [`test('buy'); test('look')`, PASSES, 'open'],
    [`test('buy')`, PASSES, 'closed'],
    [`test('other')`, { title: 'other' }, 'open'],
  ]) {
    const root = folder({ 'e2e/a.spec.ts': `test('buy'); test('look')` });
    await play(root, [[FAILS, { title: 'look', cause: BUG }]]);
    fs.writeFileSync(path.join(root, 'e2e/a.spec.ts'), left);
    await play(root, [runs, runs, runs]);
    expect(await statuses(root), left).toEqual([status]);
  }
});

test('another branch neither closes nor opens a finding of the default branch', async () => {
  const root = folder();
  await play(root, [FAILS]);
  await play(root, [PASSES, PASSES, PASSES], FEATURE);
  const { findings } = await play(root, [{ title: 'new', cause: causeOf('bug2') }], FEATURE);
  expect(findings.map(({ id, side }) => [id, side])).toEqual([
    ['bug2', 'feature'],
    ['bug1', undefined],
  ]);
  expect(await listFindings(root)).toMatchObject([{ id: 'bug1', passes: 0, seen: 1 }]);
});

test('a decision outlasts later sightings, and leaves the verdict alone', async () => {
  const root = folder();
  await play(root, [FAILS]);
  await decide(
    root,
    'findings',
    () => false,
    () => [{ id: 'bug1', status: 'wont-fix', reason: 'By design' }],
  );
  const report = await play(root, [FAILS]);
  expect(report.findings).toMatchObject([{ status: 'wont-fix', reason: 'By design', seen: 2 }]);
  expect(report.causes).toMatchObject([{ classification: 'REAL_BUG', dismissed: 'wont-fix' }]);
  expect(await listFindings(root)).toEqual([]);
});

test('a label other than REAL_BUG dismisses the finding of its cause', async () => {
  const root = folder();
  await play(root, [FAILS]);
  await setLabel(root, { cause: 'bug1', classification: 'STALE_TEST' });
  expect(await statuses(root)).toEqual(['false-positive']);
});

test('classifying a run again counts nothing twice, and withdraws a finding that only it showed', async () => {
  const root = folder();
  const first = await play(root, [[FAILS, { ...RETRIED, title: 'wobbly' }]]);
  const again = await compose(root, first);
  expect(again).toMatchObject({ findings: [{ seen: 1 }], flaky: [{ title: 'wobbly' }], failures: [{ recent: 'f' }] });
  const revised = await compose(root, { ...first, causes: [{ ...first.causes[0], classification: 'STALE_TEST' }] });
  expect(revised.findings).toEqual([]);
  expect((await listRuns(root)).map(({ causes }) => causes)).toEqual([{ STALE_TEST: 1 }]);
});

test('runs are bounded for each environment, and a shard stores nothing', async () => {
  const root = folder({ 'intentwright.config.yaml': 'history: { runs: 2 }' });
  await play(root, [PASSES], { run: { environment: 'staging', trigger: 'webhook' } });
  const last = await play(root, [FAILS, PASSES, PASSES]);
  await play(root, [FAILS], { run: { shard: { current: 1, total: 2 } } });
  expect(await listRuns(root, { environment: 'default' })).toMatchObject([{ id: last.run.id }, { status: 'passed' }]);
  expect(await listRuns(root, { trigger: 'webhook' })).toMatchObject([{ environment: 'staging' }]);
  expect(await listFindings(root)).toMatchObject([{ seen: 1 }]);
});

test("a scan's finding is one for all records, and closes only when that scan looks there in vain", async () => {
  const root = folder();
  const found = (id, status = 500) => ({
    title: `Order ${id} answers ${status}`,
    where: `GET /api/orders/${id}`,
    severity: 'high',
    category: 'api',
    expected: '200',
    actual: String(status),
    evidence: 'Internal Server Error',
    steps: [],
  });
  await recordFindings(root, { scan: 'import', findings: [found(1001), found(1002), found(1002, 403)] });
  expect(await statuses(root)).toEqual(['open', 'open']);
  for (let i = 0; i < 3; i++) {
    await play(root, [PASSES]);
    await recordFindings(root, { scan: 'explore', findings: [], checked: ['GET /api/orders/7'] });
    await recordFindings(root, { scan: 'import', findings: [], checked: ['GET /api/cart'] });
  }
  expect(await statuses(root)).toEqual(['open', 'open']);
  for (let i = 0; i < 3; i++)
    await recordFindings(root, { scan: 'import', findings: [found(9)], checked: ['GET /api/orders/{id}'] });
  expect(await listFindings(root)).toMatchObject([{ title: 'Order 9 answers 500', seen: 4 }]);
});

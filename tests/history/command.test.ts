// `intentwright findings`, called in this process. runner.test.ts calls the built command.
import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { run } from '../../src/cli/findings.ts';
import { publish } from '../../src/report/publish.ts';
import { dayOf } from '../../src/report/quarantine.ts';
import { decisionsPath, readDecisions } from '../../src/store/decisions.ts';
import { causeOf, folder, runOf } from './runs.ts';

const RESULTS = [
  { title: 'adds up', titlePath: ['cart', 'adds up'], cause: causeOf('0012e345', { title: 'Stock\x1b[2J fails' }) },
  { title: 'adds up', titlePath: ['order', 'adds up'], testId: 'other', outcome: 'flaky' },
  { title: 'pays', cause: causeOf('00ff0000', { classification: 'UNCLASSIFIED' }) },
];

async function project(files) {
  const root = folder(files);
  await publish(root, ...runOf(RESULTS, { run: { trigger: 'schedule' } }));
  const findings = async (...args) => {
    const log = vi.spyOn(console, 'log').mockImplementation(() => {});
    try {
      await run({ root, args });
      return args.includes('--json') ? JSON.parse(log.mock.lastCall[0]) : log.mock.lastCall[0];
    } finally {
      log.mockRestore();
    }
  };
  return { root, findings };
}

test('it lists findings, flaky tests and runs', async () => {
  const { findings } = await project();
  expect(await findings()).toMatch(/^Id .*\n0012e345 +high +open +default +1 +\S+ +Stock \[2J fails$/);
  expect(await findings('show', '0012')).toMatch(
    /Evidence +GET \/api\/stock answered 500\n +Steps +1\. Open \/\n +2\. Click Buy/,
  );
  expect(await findings('flaky')).toBe(
    'order › adds up  (e2e/a.spec.ts · chromium)\n  failed in 1 of 1 run in default',
  );
  expect(await findings('runs', '--trigger', 'schedule', '--json')).toMatchObject({
    version: 1,
    runs: [{ status: 'failed' }],
  });
  expect(await findings('runs', '--trigger', 'webhook')).toBe('There are no such runs in the history.');
});

test("decisions are made and taken back, and the file's comments and line endings stay", async () => {
  const { root, findings } = await project({
    '.intentwright/decisions.yaml': '\ufeff# Ours\r\nfindings:\r\nteam: cart\r\n',
  });
  const status = async () => (await findings('--all', '--json')).findings[0].status;
  for (const [action, expected] of [
    ['false-positive', 'false-positive'],
    ['wont-fix', 'wont-fix'],
    ['reopen', 'open'],
    ['close', 'closed'],
    ['reopen', 'open'],
  ]) {
    await findings(action, '0012E345');
    expect(await status(), action).toBe(expected);
  }
  await findings('label', '00ff', 'real-bug');
  await findings('label', '00ff', 'stale test', '--reason', 'Pay: "now" # Buy');
  await findings('wont-fix', 'abcdef12', '--force');
  expect(readDecisions(root)).toMatchObject({
    labels: [{ cause: '00ff0000', classification: 'STALE_TEST', reason: 'Pay: "now" # Buy' }],
    findings: [{ id: 'abcdef12', status: 'wont-fix' }],
  });
  await findings('unlabel', '00ff0000');
  expect(readDecisions(root).labels).toEqual([]);
  const text = fs.readFileSync(decisionsPath(root), 'utf8');
  expect(text).toMatch(/^# Ours\r\n[^]*team: cart\r\n/);
  expect(text).not.toMatch(/[^\r]\n/);
});

test('an id that looks like a number may be written by hand', async () => {
  const { findings } = await project({
    '.intentwright/decisions.yaml': 'findings: [{ id: 0012e345, status: wont-fix, reason: }]',
  });
  expect(await findings()).toBe('There are no open findings.');
});

test('a quarantine always ends, and is replaced or released by its title', async () => {
  const { root, findings } = await project({ 'e2e/b.spec.ts': `test('only in CI')` });
  await findings('quarantine', 'cart > adds up', '--days', '3');
  await findings('quarantine', 'CART > adds', '--reason', 'Slow');
  await findings('quarantine', 'only in CI', '--file', './e2e/b.spec.ts');
  const [first, second] = (await findings('quarantined', '--json')).quarantine;
  expect(first).toMatchObject({ file: 'e2e/a.spec.ts', test: 'cart › adds up', reason: 'Slow', expired: false });
  expect(Date.parse(first.until) - Date.parse(dayOf(Date.now()))).toBeGreaterThanOrEqual(13 * 24 * 3600 * 1000);
  expect(second).toMatchObject({ file: 'e2e/b.spec.ts', test: 'only in CI' });
  await findings('release', 'adds up');
  expect(readDecisions(root).quarantine).toMatchObject([{ test: 'only in CI' }]);
});

test('bad input is named, and decides nothing', async () => {
  const { root, findings } = await project();
  for (const [args, message] of [
    [['fix'], 'findings has no action "fix"'],
    [['wont-fix'], 'Usage: intentwright findings wont-fix ID'],
    [['wont-fix', 'beef'], 'There is no finding beef here. If it is from another machine, such as CI, add --force.'],
    [['label', '00', 'REAL_BUG'], '00 could be 0012e345 or 00ff0000'],
    [['label', '00ff', 'FLAKY'], '"FLAKY" is no label'],
    [['--env', 'prod'], 'There is no environment "prod". There is default.'],
    [['close', '0012', '--days', '2'], 'findings close does not take --days.'],
    [['quarantine', 'adds up'], '2 tests match "adds up"'],
    [['quarantine', 'nothing', '--file', 'e2e/a.spec.ts'], 'No test that has run here matches "nothing"'],
    [['quarantine', 'pays', '--until', '2020-01-01'], 'A quarantine must end between today and'],
    [['quarantine', 'pays', '--until', '2999-02-30'], '--until is "2999-02-30"'],
    [['quarantine', 'pays', '--days', 'x'], '--days is "x"'],
    [['release', 'pays'], 'No test in quarantine matches "pays"'],
  ])
    await expect(findings(...args), args.join(' ')).rejects.toThrow(message);
  expect(fs.existsSync(decisionsPath(root))).toBe(false);
});

import { expect, test } from 'vitest';
import { isSelected } from '../../src/scans/selection.ts';
import { listRuns } from '../../src/store/runs.ts';
import { plainSpec, Suite } from './suite.ts';

const suite = new Suite(
  {
    'intentwright.config.yaml': 'environments: { local: {}, staging: {} }',
    'login.setup.ts': plainSpec({ login: [[]] }),
    'a.spec.ts': plainSpec({
      quick: [['@smoke', '@priority:high']],
      lesser: [['@smoke', '@priority:low']],
      slow: [['@smoke-slow', '@priority:high']],
      broken: [[], 'expect(1).toBe(2)'],
      unread: [['@smoke', '@draft']],
    }),
  },
  {
    projects: [
      { name: 'setup', testMatch: '*.setup.ts' },
      { name: 'main', dependencies: ['setup'] },
    ],
  },
);

test('run chooses by environment, whole tag and priority, and keeps the set-up project', async () => {
  const { code, output } = await suite.cli([
    'run',
    '--env',
    'staging',
    '--tag',
    'smoke',
    '--priority',
    'critical,High',
  ]);
  expect([code, output]).toEqual([0, expect.stringContaining('2 passed')]);
  expect(suite.ran()).toEqual(['login staging', 'quick staging']);
});

test('regression is every active test, --last-failed what it failed, and each records its trigger', async () => {
  const { code, output } = await suite.cli(['regression', '--json'], { INTENTWRIGHT_TRIGGER: 'deploy' });
  expect([code, JSON.parse(output)]).toMatchObject([1, { tests: { failed: 1, passed: 4 }, causes: [{ count: 1 }] }]);
  expect(suite.ran()).toEqual(['login', 'quick', 'lesser', 'slow', 'broken']);
  expect((await suite.cli(['run', '--last-failed'])).code).toBe(1);
  expect(suite.ran()).toEqual(['login', 'broken']);
  const runs = await listRuns(suite.dir);
  expect(runs.map(({ trigger, environment }) => `${trigger} ${environment}`)).toEqual([
    'cli local',
    'deploy local',
    'cli staging',
  ]);
});

test('what chooses nothing is no pass', async () => {
  const refusal = async (...args) => {
    const { code, output } = await suite.cli(['run', ...args]);
    expect(code, output).toBe(2);
    return output;
  };
  expect(await refusal('--tag', 'smok')).toContain('There is no active test for smok.');
  expect(await refusal('--env', 'prod')).toContain('There is no environment "prod"');
  expect(await refusal('--priority', 'urgent')).toContain('must be one of critical');
  expect(suite.ran()).toEqual([]);
});

test('drafts run only in their own project, with or without the wrapper', () => {
  const chosen = (project) => isSelected({ tags: ['@Smoke'] }, { tags: ['@smoke', '@draft'], file: 'a', project });
  expect([chosen('drafts'), chosen('chromium')]).toEqual([true, false]);
});

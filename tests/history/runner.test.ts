// The history through the real runner and the built command.
import { expect, test } from 'vitest';
import { Project } from '../support/project.ts';
import { serve } from '../support/site.ts';

const SPEC = `import { test, expect } from '@playwright/test';
test.describe('stock', () => {
  test('is listed', async ({ request }) => {
    await expect(await request.get('/api/stock/12')).toBeOK();
  });
});
test('wobbles', () => expect(test.info().retry).toBe(Number(process.env.WOBBLES ?? 0)));
`;

test('a bug opens a finding, is quarantined, and closes once it is fixed', async () => {
  let status = 500;
  const site = await serve({ '/api/stock/12': (_request, response) => response.writeHead(status).end() });
  const project = new Project(
    { 'a.spec.ts': SPEC, 'intentwright.config.yaml': 'history: { closeAfter: 1 }\nenvironments: { staging: }' },
    { wrap: true, retries: 1, use: { baseURL: site.url } },
  );
  const report = () => JSON.parse(project.read('intentwright-report/report.json'));

  const first = await project.test([], {
    WOBBLES: '1',
    INTENTWRIGHT_TRIGGER: 'webhook',
    GITHUB_STEP_SUMMARY: project.path('job.md'),
  });
  expect(first.code).toBe(1);
  expect(first.output).toMatch(
    /REAL_BUG[^]*flaky wobbles[^]*There is no history yet[^]*Report: intentwright-report\/index.html/,
  );
  expect(project.read('job.md')).toContain(project.read('intentwright-report/summary.md'));
  expect(report()).toMatchObject({
    flaky: [{ title: 'wobbles', recent: 'r' }],
    findings: [{ id: report().causes[0].id, status: 'open', environment: 'staging', trigger: 'webhook' }],
    coverage: [{ place: 'GET /api/stock/*', tests: 1 }],
  });

  expect(await project.cli(['findings', 'quarantine', 'is listed'])).toMatchObject({ code: 0 });
  const second = await project.test(['--retries=0']);
  expect(second).toMatchObject({ code: 0, output: expect.stringContaining('Only quarantined tests failed') });
  expect(report()).toMatchObject({ failures: [{ classification: 'REAL_BUG', recent: 'ff' }], findings: [{ seen: 2 }] });

  status = 200;
  project.write({ '.intentwright/state/runs.json': '{"version":1,"ru' });
  const third = await project.test();
  expect(third.code).toBe(0);
  expect(third.output).toMatch(/intentwright closed finding[^]*runs\.json was damaged/);
  expect(await project.cli(['findings'])).toEqual({ code: 0, output: 'There are no open findings.\n' });
  expect(await project.cli(['findings', 'wont-fix', 'nothing'])).toMatchObject({ code: 2 });
});

// Makes up classified runs, as the reporter hands them to the history.
import { totalsOf } from '../../src/report/tally.ts';

let count = 0;

export const causeOf = (id, more = {}) => ({
  id,
  title: `cause ${id}`,
  classification: 'REAL_BUG',
  confidence: 0.9,
  reason: 'The server answered 500.',
  evidence: [{ kind: 'request', text: 'GET /api/stock answered 500' }],
  decidedBy: 'rules',
  category: 'api',
  severity: 'high',
  where: 'GET /api/stock',
  ...more,
});

/**
 * `results` has a `title` for each test. One with a `cause` has failed, with the fields of `failure`; `after` is a title.
 * Returns the run and its tests, which are the arguments of `publish`.
 */
export function runOf(results, { run = {}, ...rest } = {}) {
  const tests = results.map(({ title, project = 'chromium', cause, after, failure: _failure, ...more }) => ({
    testId: `${project} ${title}`,
    project,
    file: 'e2e/a.spec.ts',
    line: 3,
    column: 1,
    title,
    titlePath: [title],
    tags: [],
    outcome: cause ? 'failed' : 'passed',
    attempts: more.outcome === 'flaky' ? 2 : 1,
    durationMs: 100,
    after: after && `${project} ${after}`,
    ...more,
  }));
  const failures = results.flatMap(({ cause, failure }, i) => {
    if (!cause) return [];
    const { classification, confidence, reason, evidence, decidedBy } = cause;
    const { touches: _, ...test } = tests[i];
    const told = {
      status: 'failed',
      error: 'Error: it failed',
      stack: [],
      callLog: [],
      steps: ['Open /', 'Click Buy'],
    };
    return { ...test, classification, confidence, reason, evidence, decidedBy, cause: cause.id, ...told, ...failure };
  });
  const causes = [...new Map(results.flatMap(({ cause }) => (cause ? [[cause.id, cause]] : []))).values()].map(
    (cause) => ({ ...cause, count: failures.filter((failure) => failure.cause === cause.id).length }),
  );
  const totals = totalsOf(tests, 0);
  const facts = {
    id: `run-${process.pid}-${++count}`,
    startedAt: new Date(Date.now() + count).toISOString(),
    durationMs: 4200,
    status: totals.failed > 0 ? 'failed' : 'passed',
    environment: 'default',
    trigger: 'local',
    ...run,
  };
  const usage = { calls: 0, promptTokens: 0, completionTokens: 0, cost: 0 };
  return [{ version: 1, run: facts, totals, causes, failures, heals: [], usage, notes: [], ...rest }, tests];
}

// A report with something in every part.
import { causeOf, runOf } from './runs.ts';

/** Every text in it that comes from a page, a test or a model is `text`. */
export function reportSaying(text) {
  const evidence = [{ kind: 'console', text }];
  const cause = causeOf('bug1', { title: text, reason: text, where: text, expected: text, actual: text, evidence });
  const failure = {
    error: text,
    callLog: [text],
    steps: [text],
    source: text,
    url: text,
    ariaSnapshot: text,
    recent: 'pf',
    errorLocation: { file: text, line: 1 },
  };
  const name = { title: text, titlePath: [text], file: text, project: text };
  const [run] = runOf([{ ...name, cause, failure }], { run: { environment: text, trigger: text }, notes: [text] });
  const { startedAt } = run.run;
  const past = { ...run.run, branch: text, totals: run.totals, causes: {}, heals: 0, calls: 0, cost: 0 };
  const told = {
    ...cause,
    evidence: [text],
    steps: [text],
    tests: [name],
    environment: text,
    source: text,
    reason: text,
  };
  return {
    ...run,
    branch: { name: text, isDefault: false },
    heals: [
      { id: 'abc1234', file: text, step: text, before: text, after: text, why: text, status: 'saved', tests: [] },
    ],
    flaky: [{ ...name, recent: 'pr', runs: 2, failures: 1, error: text, patterns: [{ kind: 'after-test', text }] }],
    quarantine: [{ file: text, test: text, until: '2020-01-01', reason: text, expired: true }],
    findings: [
      { ...told, status: 'open', seen: 1, passes: 0, firstSeen: startedAt, lastSeen: startedAt, closedAt: startedAt },
    ],
    coverage: [0, 1].map((tests) => ({ place: `/${text}`, catalogued: true, tests, examples: [text] })),
    history: [past, past],
  };
}

/** What a run has to tell each store. Pure. */
import { groupBy } from '../intent/cache/group.js';
import type { Branch } from '../store/branch.js';
import { testKey } from '../store/layers.js';
import type { Sighting } from '../store/lifecycle.js';
import type { Mark, Result } from '../store/results.js';
import { placeAt } from '../store/routes.js';
import type { StoredRun } from '../store/runs.js';
import type { Touches } from '../triage/types.js';
import type { ClassifiedRun, TestOutcome } from './types.js';

export function summaryOf({ run, totals, causes, heals, usage }: ClassifiedRun, branch: Branch): StoredRun {
  const counts = [...groupBy(causes, ({ classification }) => classification)].map(
    ([name, some]) => [name, some.length] as const,
  );
  const { calls, cost } = usage;
  return {
    ...run,
    branch: branch.name,
    commit: branch.commit,
    totals,
    causes: Object.fromEntries(counts),
    heals: heals.length,
    calls,
    cost,
  };
}

export const hasRun = ({ outcome }: TestOutcome): boolean => ['passed', 'flaky', 'failed'].includes(outcome);

/** One result for each test that ran to its end, by `testKey`, however often it was repeated. */
export function resultsOf({ failures }: ClassifiedRun, tests: TestOutcome[]): Map<string, Result> {
  const keys = new Map(tests.map((test) => [test.testId, testKey(test)]));
  const environmental = new Set(
    failures.filter((one) => one.classification === 'ENVIRONMENT_ISSUE').map(({ testId }) => testId),
  );
  const markOf = ({ outcome, attempts, testId }: TestOutcome): Mark => {
    if (outcome === 'failed') return environmental.has(testId) ? 'e' : 'f';
    return outcome === 'passed' ? 'p' : attempts > 2 ? 'l' : 'r';
  };
  const results = new Map<string, Result>();
  for (const [key, repeats] of groupBy(tests.filter(hasRun), ({ testId }) => keys.get(testId) ?? '')) {
    const test = repeats.find((one) => markOf(one) === 'f') ?? repeats.find((one) => markOf(one) !== 'p') ?? repeats[0];
    const isMixed = markOf(test) === 'f' && repeats.some(({ outcome }) => outcome !== 'failed');
    results.set(key, { test, mark: isMixed ? 'm' : markOf(test), after: keys.get(test.after ?? '') });
  }
  return results;
}

export function sightingsOf({ causes, failures }: ClassifiedRun): Sighting[] {
  const byCause = groupBy(failures, ({ cause }) => cause);
  return causes
    .filter(({ classification }) => classification === 'REAL_BUG')
    .map(({ id, title, severity, category, where = '', expected = '', actual, reason, evidence }) => {
      const failed = byCause.get(id) ?? [];
      // The shortest way to the fault is the one to reproduce it by.
      const [steps = []] = failed
        .map((one) => one.steps)
        .filter((some) => some.length > 0)
        .toSorted((a, b) => a.length - b.length);
      const told = { where, expected, actual: actual ?? reason, evidence: evidence.map(({ text }) => text), steps };
      return { id, title, severity, category, ...told, tests: failed.filter(({ testId }) => testId) };
    });
}

const siteOf = (url: string): string => {
  const host = URL.parse(url)?.hostname ?? '';
  return /^(?:localhost|127\.[\d.]+|\[::1\])$/.test(host) ? 'localhost' : host.replace(/^.*\.([^.]+\.\D+)$/, '$1');
};

/** Returns what gives a test's places. The app is on the sites of `own` and where the test began; others are third parties. */
export function placesFinder(own: string[]): (touches: Touches) => string[] {
  const parsed = new Map<string, { site: string; route: string }>();
  // Most tests touch the same few addresses, and parsing them is most of the work.
  const parse = (url: string): { site: string; route: string } => {
    if (!parsed.has(url)) parsed.set(url, { site: siteOf(url), route: placeAt(url) });
    return parsed.get(url) ?? { site: '', route: '' };
  };
  return ({ pages, requests }) => {
    const all = [...pages.map((url) => ({ method: '', url })), ...requests].filter(({ url }) =>
      /^(?:https?:|\/)/.test(url),
    );
    const sites = new Set(['', ...[...own, all[0]?.url ?? ''].map((url) => parse(url).site)]);
    const inApp = all.filter(({ url, method }) => sites.has(parse(url).site) && method !== 'OPTIONS');
    return inApp.map(({ method, url }) => `${method} ${parse(url).route}`.trimStart());
  };
}

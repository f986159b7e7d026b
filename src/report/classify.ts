/** From a run's failures to its causes. A green run does not load this. */
import type { TestCase, TestError, TestResult } from '@playwright/test/reporter';
import { readSettingsFile } from '../config/file.js';
import type { Label } from '../store/decisions.js';
import { titleOf } from '../store/layers.js';
import { baselineKey, readBaselines } from '../triage/baselines.js';
import { decide, type Deciding } from '../triage/decide.js';
import { annotated } from '../triage/evidence/attempt.js';
import { Sources } from '../triage/evidence/code.js';
import { factsOf, factsOfError } from '../triage/evidence/facts.js';
import { keepScreenshot, writeEvidence } from '../triage/file.js';
import { suspectsOf, type Case } from '../triage/suspects.js';
import type { Cause, Failure, TestIdentity } from '../triage/types.js';
import { asTyped } from './quarantine.js';
import { orElse } from './record.js';
import type { Tally } from './tally.js';

const MOST_ATTEMPTS = 3;
const OUTSIDE = 'An error outside any test';
const DID_NOT_FAIL = 'The test is marked as one that fails, and it passed.';

export interface Failed {
  run: string;
  tests: [TestCase, TestIdentity][];
  errors: TestError[];
  tally: Tally;
}

export const isAbout = ({ test = '', file }: Label, failure: Failure): boolean =>
  [failure.title, titleOf(failure)].map(asTyped).includes(asTyped(test)) &&
  asTyped(file ?? failure.file) === asTyped(failure.file);

const inOrder = (a: TestIdentity, b: TestIdentity): number =>
  Number(a.file > b.file) - Number(a.file < b.file) ||
  a.line - b.line ||
  a.project.localeCompare(b.project) ||
  a.title.localeCompare(b.title);

function outside(error: TestError, sources: Sources): Case {
  const place = error.location ? sources.placeOf(error.location) : { file: '', line: 0, column: 0 };
  const test = { testId: '', project: '', title: OUTSIDE, titlePath: [OUTSIDE], ...place };
  return { test, status: 'failed', attempts: 1, facts: [factsOfError(error, sources)], heals: [] };
}

export async function classify(
  { run, tests, errors, tally }: Failed,
  deciding: Omit<Deciding, 'isAbout'>,
): Promise<{ causes: Cause[]; failures: Failure[] }> {
  const { root, warn } = deciding;
  const lastPassOf = await orElse(undefined, warn, () => readBaselines(root));
  const sources = new Sources(root);
  const cases = tests
    .toSorted(([, a], [, b]) => inOrder(a, b))
    .flatMap(([test, identity]): Case[] => {
      const lastPass = lastPassOf?.(baselineKey(identity));
      const isUnexpected = ({ status }: TestResult): boolean =>
        ![test.expectedStatus, 'skipped', 'interrupted'].includes(status);
      const [last, ...earlier] = test.results.filter(isUnexpected).slice(-MOST_ATTEMPTS).toReversed();
      if (!last) return [];
      const factsIn = (result: TestResult): Case['facts'][0] => {
        try {
          if (result.status !== 'passed') return factsOf(test, result, sources, lastPass, warn);
        } catch (error) {
          warn(`Some evidence could not be read: ${(error as Error).message}`);
        }
        return factsOfError(result.errors[0] ?? { message: DID_NOT_FAIL, location: test.location }, sources);
      };
      const heals = annotated(last, 'healed');
      return [
        {
          test: identity,
          status: last.status as Case['status'],
          attempts: test.results.length,
          facts: [factsIn(last), ...earlier.map(factsIn)],
          heals,
        },
      ];
    });
  const hidesText = await orElse(true, warn, () => Boolean(readSettingsFile(root).redact?.selectors?.length));
  const keep = (name: string, image: Uint8Array): string => keepScreenshot(root, name, image);
  const suspects = suspectsOf([...cases, ...errors.map((error) => outside(error, sources))], tally, {
    sources,
    hidesText,
    keep,
  });
  await orElse(undefined, warn, () => writeEvidence(root, run, suspects));
  return decide(suspects, { ...deciding, isAbout });
}

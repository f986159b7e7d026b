/** The test's side of verification, in the child run that `verify.ts` starts. */
import fs from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import type { TestInfo } from '@playwright/test';
import { HELD_BACK } from '../config/tags.js';
import { redact } from '../redact/redactor.js';

export const VERDICTS = 'verdicts.jsonl';
/** It runs again after a failure, to confirm it. Only tests on trial have this tag. */
export const CONFIRM = '@confirm';

export interface Verdict {
  /** The scenario's. */
  id: string;
  /** Undefined if this run of it passed. */
  fault?: string;
}

const failures = new Map<string, number>();

function faultOf({ status, errors, annotations }: TestInfo): string | undefined {
  if (status === 'passed') return undefined;
  const notes = annotations.filter(({ type }) => type === HELD_BACK || type === 'skip');
  const words = [errors[0]?.message ?? `It was ${status}.`, ...notes.map(({ description }) => description)];
  return redact(stripVTControlCharacters(words.join('\n')));
}

/** Each scenario's runs are in a `describe` that has its id for a title. */
export async function onTrial(file: string, testInfo: TestInfo, run: () => Promise<void>): Promise<void> {
  const id = testInfo.titlePath.at(-2) ?? '';
  const failed = failures.get(id) ?? 0;
  testInfo.skip(failed > (testInfo.tags.includes(CONFIRM) ? 1 : 0));
  await run();
  if (testInfo.status === 'interrupted') return;
  const fault = faultOf(testInfo);
  fs.appendFileSync(file, `${JSON.stringify({ id, fault } satisfies Verdict)}\n`);
  if (fault === undefined) return;
  failures.set(id, failed + 1);
  // Playwright replaces a worker and its browser after an unexpected failure, which costs more than most tests do.
  testInfo.expectedStatus = testInfo.status ?? 'failed';
}

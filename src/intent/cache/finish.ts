/** What a worker does as a test ends, and as it ends itself. */
import path from 'node:path';
import type { TestInfo, WorkerInfo } from '@playwright/test';
import { trialFolder } from '../../config/invocation.js';
import { leavesCaches, type Settings } from '../../config/settings.js';
import { OWN_CONTENT_TYPE } from '../../redact/outgoing.js';
import { redact } from '../../redact/redactor.js';
import { ignoredFolder, pathFrom, readText, withLock } from '../../store/files.js';
import { announcedRun, Run } from '../../store/run.js';
import { ATTACHMENT, type TestRecord } from '../attachment.js';
import { flushCaches } from './open.js';
import { REPORT_FILE, reportFolder, reportOf, writeOutcome } from './outcome.js';

const LOG = 'records';

let logged = false;

/** Hands a test's record to the reporter. A run without it keeps the records in a log. */
export async function keepRecord({ root }: Settings, testInfo: TestInfo, outcome: TestRecord): Promise<void> {
  const record = { ...outcome, test: { title: redact(testInfo.title), file: pathFrom(root, testInfo.file) } };
  await testInfo.attach(ATTACHMENT, { body: JSON.stringify(record), contentType: OWN_CONTENT_TYPE });
  if (announcedRun()) return;
  Run.of(testInfo).append(LOG, record);
  logged = true;
}

/** No worker knows that it is the last, so each one with news writes the outcome of the whole run so far. */
async function standInForReporter(root: string, run: Run): Promise<void> {
  const file = path.join(reportFolder(root), REPORT_FILE);
  // A run with nothing to tell leaves the last report alone, unless its heals would pass for this run's.
  if (!logged && !/"heals": \[\s*\{/.test(readText(file) ?? '')) return;
  ignoredFolder(path.dirname(file));
  await withLock(file, async () => {
    const records = run.read<TestRecord>(LOG);
    if (logged || records.length === 0) await writeOutcome(root, reportOf(records), records);
  });
}

export async function finishWorker({ root, mode }: Settings, worker: WorkerInfo): Promise<void> {
  if (!leavesCaches() && mode !== 'replay') await flushCaches();
  // Generating is no run of the user's tests, and must leave the report of their last one alone.
  if (announcedRun() || trialFolder() || worker.project.name === 'generate') return;
  // As with the reporter, a report that cannot be written does not fail the run.
  await standInForReporter(root, Run.of(worker)).catch((error: Error) =>
    console.error(`intentwright could not write its report: ${error.message}`),
  );
}

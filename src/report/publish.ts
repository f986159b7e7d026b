/** Takes a classified run into the history, and writes its reports. */
import fs from 'node:fs';
import path from 'node:path';
import { styleText } from 'node:util';
import { TextFile } from 'lowdb/node';
import { formatReport, REPORT_FILE, reportFolder } from '../intent/cache/outcome.js';
import { branchOf } from '../store/branch.js';
import { ignoredFolder, pathFrom, withLock } from '../store/files.js';
import { compose } from './compose.js';
import { within } from './markdown.js';
import { reportPage } from './page/index.js';
import type { Report } from './shape.js';
import { summaryBlocks } from './summary.js';
import { terminalSummary, type Paint } from './terminal.js';
import type { ClassifiedRun, TestOutcome } from './types.js';

const PAGE_FILE = 'index.html';
const SUMMARY_FILE = 'summary.md';

/** So that it also fits in a comment on a pull request. */
const MOST_SUMMARY_BYTES = 60_000;
/** GitHub drops the whole summary of a step that writes more. */
const MOST_JOB_SUMMARY_BYTES = 1024 * 1024;

/** Does, while the tests run, what the end of the run would otherwise wait for. */
export async function prepare(root: string): Promise<void> {
  await Promise.allSettled([branchOf(root), import('proper-lockfile')]);
}

/** Other commands of the same step may have written to it already. */
function addToJobSummary(file: string, blocks: string[]): void {
  const used = fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  const text = within(blocks, Math.min(MOST_SUMMARY_BYTES, MOST_JOB_SUMMARY_BYTES - used - 1));
  if (text) fs.appendFileSync(file, `\n${text}`);
}

function painter(): Paint | undefined {
  return process.stderr.isTTY && process.stderr.hasColors() ? (style, text) => styleText(style, text) : undefined;
}

async function write(root: string, report: Report): Promise<string> {
  const folder = ignoredFolder(reportFolder(root));
  const blocks = summaryBlocks(report);
  const { GITHUB_STEP_SUMMARY: jobSummary } = process.env;
  try {
    if (jobSummary && !report.run.shard) addToJobSummary(jobSummary, blocks);
  } catch (error) {
    report.notes.push(`The job summary could not be written: ${(error as Error).message}`);
  }
  const files = {
    [REPORT_FILE]: formatReport(report),
    [SUMMARY_FILE]: within(blocks, MOST_SUMMARY_BYTES),
    [PAGE_FILE]: reportPage(report, root),
  };
  // Of runs that end together, the three files are from one.
  await withLock(path.join(folder, REPORT_FILE), () =>
    Promise.all(Object.entries(files).map(([name, text]) => new TextFile(path.join(folder, name)).write(text))),
  );
  return terminalSummary(report, pathFrom(process.cwd(), path.join(folder, PAGE_FILE)), painter());
}

/** Returns what to print, which is nothing for a green run with no news. */
export const publish = async (root: string, run: ClassifiedRun, tests: TestOutcome[]): Promise<string> =>
  write(root, await compose(root, run, tests));

/** For a report whose verdicts have changed. Nothing is counted twice. */
export const republish = async (root: string, run: ClassifiedRun): Promise<string> =>
  write(root, await compose(root, run));

/** Reads report.json. */
import path from 'node:path';
import { REPORT_FILE, reportFolder, REPORT_VERSION } from '../intent/cache/outcome.js';
import { readText } from '../store/files.js';
import type { ClassifiedRun } from './types.js';

/** The report of the project's last run. Throws if there is none that this version can use. */
export function readReport<Report extends ClassifiedRun = ClassifiedRun>(
  root: string,
  folder = reportFolder(root),
): Report {
  const file = path.join(folder, REPORT_FILE);
  const advice = 'Run the tests with intentwright/reporter among the reporters first.';
  const text = readText(file);
  if (text === undefined) throw new Error(`There is no ${file}. ${advice}`);
  let report: Partial<Report> | null;
  try {
    report = JSON.parse(text) as typeof report;
  } catch (cause) {
    throw new Error(`${file} is not valid JSON. ${advice}`, { cause });
  }
  if (Number(report?.version) > REPORT_VERSION)
    throw new Error(`${file} is from a newer intentwright. Run: npm install --save-dev intentwright@latest`);
  if (!report?.run || !Array.isArray(report.failures) || !Array.isArray(report.causes))
    throw new Error(`${file} does not list a run's failures. ${advice}`);
  return report as Report;
}

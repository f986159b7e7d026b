/** Carries out a queued run with the `run` scan. */
import path from 'node:path';
import { clip } from '../page/text.js';
import { redactDeep } from '../redact/redactor.js';
import { runTests, type RunOptions } from '../scans/run.js';
import type { ScanContext } from '../scans/types.js';
import { statePath } from '../store/files.js';
import type { QueueOptions } from './queue.js';

const MOST_CAUSES = 10;
const LONGEST_SUMMARY = 2000;

/** Each run empties its output folders, so runs that overlap need their own. */
function apart(root: string, environment = 'default'): RunOptions {
  const folder = (name: string): string =>
    statePath(root, path.join('served', `env-${encodeURIComponent(environment)}`, name));
  const env = {
    INTENTWRIGHT_REPORT_DIR: folder('intentwright-report'),
    PLAYWRIGHT_HTML_OUTPUT_DIR: folder('playwright-report'),
  };
  return { env, args: [`--output=${folder('test-results')}`] };
}

export const executor =
  (project: Pick<ScanContext, 'root' | 'config' | 'onEvent'>, mayOverlap: boolean): QueueOptions['execute'] =>
  async ({ id: job, environment, trigger, tags, priorities }, signal, onSpawn) => {
    const options = { job, tags, priorities, onSpawn, ...(mayOverlap && apart(project.root, environment)) };
    const { status, summary, tests, causes } = await runTests({ ...project, environment, trigger, signal }, options);
    return {
      status: status === 'done' ? 'passed' : status === 'failed' ? 'failed' : 'error',
      summary: clip(redactDeep(summary), LONGEST_SUMMARY),
      tests,
      causes: causes
        .slice(0, MOST_CAUSES)
        .map(({ title, classification, reason, count }) => ({ title, classification, reason, count })),
    };
  };

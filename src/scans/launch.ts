/** Starts `playwright test` on a job, and follows the job's events until it ends. */
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { mergeResults } from '../agent/merge.js';
import { EventLog, type Event, type Finding, type ScanResult } from '../store/events.js';
import { statePath } from '../store/files.js';
import { readUsage } from '../store/usage.js';
import { JOB_TAG, JOB_VARIABLE, type JobFile } from './job.js';
import { emptyResult } from './result.js';

const POLL = 100;
const MOST_OUTPUT = 6000;

interface Launch {
  root: string;
  /** The Playwright config, where it is not the default one in `root`. */
  config?: string;
  job: Omit<JobFile, 'version' | 'id'>;
  /** Stops the job as Ctrl-C would. */
  signal: AbortSignal;
  onEvent: (event: Event) => void;
}

/** The user's reporters and output folder are left alone, so a job does not wipe the results of their last run. */
function start({ root, config, signal }: Launch, folder: string): Promise<string> {
  const cli = createRequire(import.meta.url).resolve('@playwright/test/cli');
  const options = [
    `--config=${path.resolve(config ?? root)}`,
    `--output=${path.join(folder, 'output')}`,
    `--grep=${JOB_TAG}`,
  ];
  const child = spawn(
    process.execPath,
    [cli, 'test', '--project=generate', '--reporter=dot', '--repeat-each=1', '--global-timeout=0', ...options],
    {
      cwd: root,
      env: { ...process.env, [JOB_VARIABLE]: path.join(folder, 'job.json') },
      stdio: ['ignore', 'pipe', 'pipe'],
    },
  );
  signal.addEventListener('abort', () => child.kill('SIGINT'));
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text: string) => (output = (output + text).slice(-MOST_OUTPUT)));
  return once(child, 'close').then(() => stripVTControlCharacters(output).trim());
}

function whyNotStarted(output: string): string {
  if (/"generate" not found|No tests found/.test(output))
    return "The Playwright config has no generate project of intentwright's. Wrap the config in withIntent from intentwright/config, and rename any project of your own that is called generate.";
  return `Playwright could not start the job:\n${output}`;
}

export async function launch(request: Launch): Promise<ScanResult & { job: string }> {
  const { root, signal, onEvent } = request;
  const id = `${new Date().toISOString().replace(/[-:]|\..*/g, '')}-${randomUUID().slice(0, 6)}`;
  const log = new EventLog(root, id);
  log.prune();
  const folder = statePath(root, path.join('jobs', id));
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, 'job.json'), JSON.stringify({ version: 1, id, ...request.job }));

  const reported: Finding[] = [];
  let [started, result, output]: [boolean, ScanResult?, string?] = [false];
  const ended = start(request, folder);
  for (let isLast = false; !isLast;) {
    output = await Promise.race([ended, sleep(POLL, undefined)]);
    isLast = output !== undefined;
    for (const event of await log.news()) {
      started = true;
      if (event.type === 'scan.finding') reported.push(event.finding);
      if (event.type === 'scan.finished') result = event.result;
      onEvent(event);
    }
  }
  fs.rmSync(folder, { recursive: true, force: true });
  if (result) return { job: id, ...result };
  if (!started && !signal.aborted) return { job: id, ...emptyResult('refused', whyNotStarted(output ?? '')) };

  // The worker was stopped before it could sum up, so its findings are taken from the events.
  const rows = (await readUsage(root)).filter(({ run }) => run === id);
  const tokens = rows.reduce((sum, row) => sum + row.promptTokens + row.completionTokens, 0);
  result = {
    ...(signal.aborted ? emptyResult('interrupted', 'The job was interrupted.') : emptyResult('failed', output ?? '')),
    ...mergeResults(reported, []),
    usage: { calls: rows.length, tokens },
  };
  log.emit({ type: 'scan.finished', result });
  return { job: id, ...result };
}

/** `intentwright/reporter`: writes intentwright-report/, and says in the terminal what healed. */
import fs from 'node:fs';
import path from 'node:path';
import type { FullConfig, Reporter, TestCase, TestResult } from '@playwright/test/reporter';
import { ATTACHMENT, type TestRecord } from '../intent/attachment.js';
import { reportOf, writeOutcome } from '../intent/cache/outcome.js';
import { pathFrom } from '../store/files.js';
import { announceRun } from '../store/run.js';
import { counted, showHeals } from './heals.js';
import { TRIAL_VARIABLE } from './types.js';

const MOST_SHOWN = 3;

type Attachment = TestResult['attachments'][number];

function recordIn({ body, path: file }: Attachment): TestRecord {
  const record = JSON.parse((body ?? fs.readFileSync(file ?? '')).toString()) as TestRecord;
  if (record.version !== 1)
    throw new Error('the tests ran with a newer intentwright. Run: npm install --save-dev intentwright@latest');
  return record;
}

export default class IntentReporter implements Reporter {
  readonly #attachments: Attachment[] = [];
  readonly #notes: string[] = [];
  /** Undefined when tests are only listed. */
  #root: string | undefined;

  /** So that Playwright still adds its own terminal reporter. */
  printsToStdio(): boolean {
    return false;
  }

  onBegin(config: FullConfig): void {
    if (config.argv?.includes('--list')) return;
    announceRun();
    if (process.env[TRIAL_VARIABLE]) return;
    this.#root = config.configFile ? path.dirname(config.configFile) : config.rootDir;
  }

  onTestEnd(_test: TestCase, { attachments }: TestResult): void {
    this.#attachments.push(...attachments.filter(({ name }) => name === ATTACHMENT));
  }

  async onEnd(): Promise<void> {
    // An error thrown from here would fail a run whose tests have passed.
    try {
      if (this.#root !== undefined) await this.#write(this.#root);
    } catch (error) {
      this.#notes.push(`intentwright could not write its report: ${(error as Error).message}`);
    }
  }

  async #write(root: string): Promise<void> {
    const records = this.#attachments.map(recordIn);
    const report = reportOf(records);
    const { heals } = report;
    if (heals.length > 0)
      this.#notes.push(
        `intentwright healed ${counted(heals.length, 'step')}. Review with: npx intentwright heals`,
        showHeals(heals, MOST_SHOWN),
      );
    const patch = await writeOutcome(root, report, records);
    if (patch && heals.length > 0)
      this.#notes.push(`The step caches were left alone. To update them: git apply ${pathFrom(process.cwd(), patch)}`);
  }

  /** After Playwright's own summary, and apart from standard output, where another reporter may be printing JSON. */
  onExit(): Promise<void> {
    if (this.#notes.length > 0) console.error(`\n${this.#notes.join('\n\n')}\n`);
    return Promise.resolve();
  }
}

/** Runs one brief to its end: hands the coordinator a model and the tools for the app. */
import type { Browser, BrowserContextOptions, Page, TestInfo } from '@playwright/test';
import { Coordinator, type Job } from '../agent/coordinator.js';
import { browserTools } from '../agent/tools/browser.js';
import { httpTools } from '../agent/tools/http.js';
import { memoryTools } from '../agent/tools/memory.js';
import { Halt, type Model } from '../agent/types.js';
import { readSettingsFile } from '../config/file.js';
import type { Settings } from '../config/settings.js';
import { createIntent, type Intent } from '../intent/api.js';
import { linesOf } from '../intent/prompts.js';
import { Session } from '../intent/session.js';
import { endpointFor } from '../model/endpoint.js';
import { ModelError } from '../model/failure.js';
import { askWithTools } from '../model/tools.js';
import type { UsageRow } from '../model/types.js';
import { clip } from '../page/text.js';
import { redact } from '../redact/redactor.js';
import { GUEST, targetOf, type Target, type User } from '../scenario/target.js';
import { Visitors } from '../scenario/visitor.js';
import { loadSkills } from '../skills/load.js';
import { addToMemory, LONGEST_NOTE } from '../skills/memory.js';
import { EventLog, type Finding, type ScanResult } from '../store/events.js';
import { Run } from '../store/run.js';
import type { JobFile } from './job.js';
import { emptyResult, NEEDS_A_MODEL } from './result.js';

const LIMITS = { turns: 200, depth: 2, parallel: 4 };

/** What `playwright test` supplies. */
export interface Stage {
  browser: Browser;
  use: BrowserContextOptions;
  settings: Settings;
  testInfo: TestInfo;
}

function showUser({ name, username, fault }: User): string {
  if (fault) return `${name} (cannot be used)`;
  return username ? `${name} (${username})` : name === GUEST ? `${name} (not signed in)` : name;
}

const situationOf = ({ baseURL, apiURL, policy, users }: Target): string =>
  linesOf(
    '# The app',
    `It is at ${baseURL}${apiURL === baseURL ? '' : `, and its API at ${apiURL}`}.`,
    `Users, of whom the first is the default: ${users.map(showUser).join(', ')}.`,
    policy.writes
      ? 'You may change its data. Edit or delete only what you made, unless the brief says otherwise.'
      : 'It is read-only: apart from signing in and out, requests that could change data are held back.',
  );

function modelFor({ settings, testInfo }: Stage, id: string, onUsage: (row: UsageRow) => void): Model {
  const { root, model, mode, tokenBudget: budget } = settings;
  if (!model) throw new Error(NEEDS_A_MODEL);
  if (mode === 'replay')
    throw new Error('The mode is replay, which uses no model. Set INTENTWRIGHT_MODE=auto to chat.');
  endpointFor(model);
  const context = { root, model, budget, onUsage, run: new Run(testInfo.project.outputDir, id), deadline: Infinity };
  return (request) =>
    askWithTools(context, request).catch((error: unknown) => {
      const isSpent = error instanceof ModelError && error.outcome === 'over-budget';
      throw isSpent ? new Halt('over-budget', error.message) : error;
    });
}

/** Throws if the settings do not allow the job, before anything is sent anywhere. */
function prepare(file: JobFile, stage: Stage, log: EventLog, onUsage: (row: UsageRow) => void): Job {
  const { browser, settings, testInfo } = stage;
  const { root, redact: hidden } = settings;
  const target = targetOf(settings, stage.use);
  loadSkills(root);
  // Each step has a session of its own that is never saved, so nothing is cached and nothing heals.
  const intent = (page: Page): Intent =>
    createIntent(new Session({ ...settings, model: undefined, mode: 'auto' }, testInfo, Date.now()), page);
  return {
    root,
    model: modelFor(stage, file.id, onUsage),
    limits: { ...LIMITS, ...readSettingsFile(root).agent },
    situation: situationOf(target),
    stacked: file.prompts,
    heldBack: () => [...target.policy.heldBack.keys()],
    emit: log.emit,
    openWorkspace() {
      const visitors = new Visitors(browser, target, hidden.selectors);
      return {
        tools: [
          ...browserTools(visitors, intent, hidden.selectors),
          ...httpTools(visitors, hidden.selectors),
          ...memoryTools(root),
        ],
        close: () => visitors.close(),
      };
    },
  };
}

async function digest({ root, emit }: Job, findings: Finding[]): Promise<void> {
  for (const { where, title } of findings) {
    try {
      await addToMemory(root, 'findings_digest.md', clip(redact(`${where}: ${title}`), LONGEST_NOTE));
    } catch (error) {
      emit({ type: 'chat.message', role: 'warning', text: `A finding is not in memory. ${(error as Error).message}` });
    }
  }
}

/** The result goes to the event log, whatever it is. */
export async function chat(file: JobFile, stage: Stage): Promise<void> {
  const log = new EventLog(stage.settings.root, file.id);
  const usage = { calls: 0, tokens: 0 };
  const count = (row: UsageRow): void => {
    usage.calls++;
    usage.tokens += row.promptTokens + row.completionTokens;
  };
  const end = (result: ScanResult): void => log.emit({ type: 'scan.finished', result });
  log.emit({ type: 'scan.started', scan: file.scan, environment: stage.settings.environment?.name });
  let job: Job;
  try {
    job = prepare(file, stage, log, count);
  } catch (error) {
    return end(emptyResult('refused', (error as Error).message));
  }
  const result = await new Coordinator(job).run(file.brief);
  await digest(job, result.findings);
  end({ ...result, heldBack: job.heldBack(), usage });
}

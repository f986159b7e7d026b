/** Gives the agents of a job the tools that audit the app. */
import type { Browser } from '@playwright/test';
import type { Job } from '../agent/coordinator.js';
import { auditTools, type Bench } from '../audit/tools.js';
import { readSettingsFile } from '../config/file.js';
import type { Drafter } from '../scenario/drafter.js';
import { targetOf } from '../scenario/target.js';
import type { Scenario } from '../scenario/types.js';
import { Visitors } from '../scenario/visitor.js';
import type { Scene } from './generate.js';
import { localSteps } from './local-steps.js';

export function withAuditTools(job: Job, stage: Omit<Scene, 'browser'> & { browser: Browser }, drafter: Drafter): Job {
  const { settings, browser, signal, testInfo } = stage;
  const target = targetOf(settings, stage.use);
  const reading = { ...target, policy: target.policy.readOnly('an audit only reads') };
  const keep = async (scenario: Scenario): Promise<string> => {
    const draft = drafter.take(scenario);
    if (!draft) return 'No draft was saved: a spec has this check already, or it cannot be written.';
    const [{ file, fault } = {}] = await drafter.keep([draft]);
    return file ? `It is saved as a draft in ${file}.` : `No draft was saved. ${fault ?? ''}`;
  };
  const bench: Omit<Bench, 'visitors'> = {
    settings,
    target,
    signal,
    keep,
    options: readSettingsFile(settings.root).generate ?? {},
    browser: () => Promise.resolve(browser),
    intent: localSteps(settings, testInfo),
  };
  const state = { loaded: false };
  return {
    ...job,
    openWorkspace() {
      const workspace = job.openWorkspace();
      const visitors = new Visitors(browser, reading, settings.redact.selectors);
      return {
        tools: [...workspace.tools, ...auditTools({ ...bench, visitors }, state)],
        close: () => visitors.close().finally(workspace.close),
      };
    },
  };
}

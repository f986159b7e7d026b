/** Sets up the writing of drafts for a job that runs inside `playwright test`. */
import { readSettingsFile } from '../config/file.js';
import { Drafter, type Desk } from '../scenario/drafter.js';
import { shelfOf } from '../scenario/shelf.js';
import { Run } from '../store/run.js';
import { playwright } from './child.js';
import type { Scene } from './generate.js';

type Own = Omit<Desk, 'shelf' | 'playwright' | 'run' | 'signal' | 'progress'>;

/** Throws if the settings would leave drafts unable to run. */
export function drafterFor({ settings, testInfo, signal }: Omit<Scene, 'browser'>, own: Own): Drafter {
  const { root, environment } = settings;
  const { configFile: config, projects } = testInfo.config;
  const drafts = projects.find(({ name }) => name === 'drafts') ?? testInfo.project;
  const child = { root, config, environment: environment?.name, trigger: 'verification', signal };
  return new Drafter({
    ...own,
    signal,
    shelf: shelfOf(root, readSettingsFile(root).generate ?? {}, drafts),
    run: Run.of(testInfo),
    progress: (text) => own.emit({ type: 'scan.progress', unit: own.unit, text }),
    playwright: (env) => playwright(child, ['test', '--reporter=dot'], { env }),
  });
}

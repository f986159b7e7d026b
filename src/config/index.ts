/** `intentwright/config`. Every process of a run loads this, so it imports neither Playwright nor the fixture. */
import os from 'node:os';
import { fileURLToPath } from 'node:url';
import type { PlaywrightTestConfig, ReporterDescription } from '@playwright/test';
import { readSettingsFile } from './file.js';
import { GENERATE_ENVIRONMENT, invocation, trialFolder } from './invocation.js';
import type { SettingsFile } from './schema.js';
import { baseURLOf, chooseEnvironment, type IntentOptions } from './settings.js';
import * as tags from './tags.js';

type Config = PlaywrightTestConfig<object, IntentOptions>;
type Project = NonNullable<Config['projects']>[number];

const tagged = (tag: string): RegExp => new RegExp(`(?:^|\\s)${tag}(?:\\s|$)`);

const DRAFT = tagged(tags.DRAFT);
const NO_BROWSER = tagged(tags.NO_BROWSER);
const DRAFTS = 'drafts';
const GENERATE = 'generate';

/** By its path, since the config's own folder may not see this package, as when a shared package wraps the config. */
const REPORTER = fileURLToPath(new URL('reporter.js', import.meta.url));

function reportersOf({ reporter = process.env.CI ? 'dot' : 'list' }: Config): ReporterDescription[] {
  const listed: ReporterDescription[] = typeof reporter === 'string' ? [[reporter]] : reporter;
  const isOurs = ([name]: ReporterDescription): boolean => name === REPORTER || name === 'intentwright/reporter';
  return [listed.find(isOurs) ?? [REPORTER], ...listed.filter((one) => !isOurs(one))];
}

const ownPatterns = (patterns: Config['grepInvert'] = []): RegExp[] =>
  [patterns].flat().filter((pattern) => pattern !== DRAFT && pattern !== NO_BROWSER);

const withoutDrafts = (patterns: Config['grepInvert']): RegExp[] => [...ownPatterns(patterns), DRAFT];

/** Set-up and teardown projects serve the others, and a project that names no browser may be for an API. */
function firstBrowserProject(projects: Project[]): Project | undefined {
  const serving = new Set(projects.flatMap(({ dependencies = [], teardown }) => dependencies.concat(teardown ?? [])));
  const main = projects.filter(({ name = '' }) => !serving.has(name));
  return main.find(({ use }) => use?.browserName ?? use?.defaultBrowserType ?? use?.channel) ?? main[0];
}

function withDrafts(config: Config): Project[] {
  const own = config.projects ?? [{}];
  const drafts = { ...firstBrowserProject(own), name: DRAFTS, default: false, grep: DRAFT };
  return (own.some(({ name }) => name === DRAFTS) ? own : [...own, drafts]).map((project) => {
    if (project.name === DRAFTS)
      return { ...project, grepInvert: ownPatterns(project.grepInvert ?? config.grepInvert) };
    return project.grepInvert ? { ...project, grepInvert: withoutDrafts(project.grepInvert) } : project;
  });
}

/** Projects that differ only in their browser would each send the same API requests, so the first does it for all. */
function withApiOnce(projects: Project[], config: Config): Project[] {
  const served = new Set<string>();
  return projects.map((project) => {
    if (project.default === false || project.name === DRAFTS) return project;
    const { testDir, testMatch, testIgnore, grep, grepInvert = config.grepInvert, use } = project;
    const filters = [testDir, testMatch, testIgnore, grep, ownPatterns(grepInvert)].map(String);
    const work = JSON.stringify([filters, use?.baseURL, use?.intentEnvironment, use?.extraHTTPHeaders]);
    const isRepeat = served.has(work);
    served.add(work);
    return isRepeat ? { ...project, grepInvert: [...withoutDrafts(grepInvert), NO_BROWSER] } : project;
  });
}

/** Files of ours, which none of the user's filters may hide. */
const ownFiles = (testDir: string, testMatch: string): Project => ({
  testDir,
  testMatch,
  testIgnore: [],
  respectGitIgnore: false,
  grep: /./,
  grepInvert: withoutDrafts([]),
  fullyParallel: true,
  repeatEach: 1,
  retries: 0,
});

const UNRECORDED = { trace: 'off', video: 'off', screenshot: 'off' } as const;

/** The run that verifies drafts. The run that started it has the app up and has done the set-up. */
function onTrial(config: Config, folder: string): Config {
  const { use, ...main } = firstBrowserProject(config.projects ?? []) ?? {};
  // A step that finds nothing would otherwise wait for as long as the whole test may take.
  const actionTimeout = use?.actionTimeout || config.use?.actionTimeout || 5000;
  const alone = { dependencies: [], teardown: undefined, outputDir: `${folder}/output`, default: true };
  return {
    ...config,
    webServer: undefined,
    globalSetup: undefined,
    globalTeardown: undefined,
    globalTimeout: 0,
    maxFailures: 0,
    shard: null,
    captureGitInfo: { commit: false, diff: false },
    workers: config.workers ?? Math.min(os.availableParallelism(), 4),
    projects: [
      {
        ...main,
        ...ownFiles(folder, '*.trial.ts'),
        ...alone,
        name: DRAFTS,
        use: { ...use, ...UNRECORDED, actionTimeout },
      },
    ],
  };
}

function withGenerate(projects: Project[], config: Config): Project[] {
  const main = firstBrowserProject(config.projects ?? []);
  const files = ownFiles(fileURLToPath(new URL('.', import.meta.url)), 'generate.js');
  const generate = { ...main, ...files, name: GENERATE, default: false, use: { ...main?.use, ...UNRECORDED } };
  // Its tests depend on the environment's users, and are declared before any fixture can say which that is.
  process.env[GENERATE_ENVIRONMENT] = main?.use?.intentEnvironment ?? config.use?.intentEnvironment ?? '';
  return projects.some(({ name }) => name === GENERATE) ? projects : [...projects, generate];
}

/** `owner` is a project, or the config itself if that has none. */
function inEnvironment<Owner extends Config | Project>(owner: Owner, config: Config, file: SettingsFile): Owner {
  const environment = chooseEnvironment(file, owner.use?.intentEnvironment ?? config.use?.intentEnvironment);
  if (!environment?.baseURL) return owner;
  try {
    return { ...owner, use: { ...owner.use, baseURL: baseURLOf(environment) } };
  } catch (error) {
    // A `${NAME}` that only one project needs must not stop the others. Left as written, it fails that project's tests.
    if (!owner.use?.intentEnvironment || owner === config) throw error;
    return { ...owner, use: { ...owner.use, baseURL: environment.baseURL } };
  }
}

/** Adds the reporter and the `drafts` and `generate` projects, keeps `@draft` tests out of the others, and applies the environment. */
export function withIntent<Test = object, Worker = object>(
  config: PlaywrightTestConfig<Test, Worker & IntentOptions>,
): PlaywrightTestConfig<Test, Worker & IntentOptions>;
export function withIntent(config: Config): Config {
  const { root, namesBrowser } = invocation();
  const file = readSettingsFile(root);
  const wrapped = { ...config, reporter: reportersOf(config), grepInvert: withoutDrafts(config.grepInvert) };
  if (namesBrowser && !config.projects) return inEnvironment(wrapped, wrapped, file);
  const trial = trialFolder();
  const { projects = [], ...rest } = trial
    ? onTrial(wrapped, trial)
    : { ...wrapped, projects: withGenerate(withApiOnce(withDrafts(config), config), config) };
  return { ...rest, projects: projects.map((project) => inEnvironment(project, config, file)) };
}

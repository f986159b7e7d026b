/** `intentwright/config`. Every process of a run loads this, so it imports neither Playwright nor the fixture. */
import { fileURLToPath } from 'node:url';
import type { PlaywrightTestConfig, ReporterDescription } from '@playwright/test';
import { readSettingsFile } from './file.js';
import { invocation } from './invocation.js';
import type { SettingsFile } from './schema.js';
import { baseURLOf, chooseEnvironment, type IntentOptions } from './settings.js';

type Config = PlaywrightTestConfig<object, IntentOptions>;
type Project = NonNullable<Config['projects']>[number];

const DRAFT = /(?:^|\s)@draft(?:\s|$)/;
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
  [patterns].flat().filter((pattern) => pattern !== DRAFT);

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

/** Its one test file is ours, and none of the user's filters may hide it. */
function withGenerate(projects: Project[], config: Config): Project[] {
  const testDir = fileURLToPath(new URL('.', import.meta.url));
  const files = {
    testDir,
    testMatch: 'generate.js',
    testIgnore: [],
    respectGitIgnore: false,
    grep: /./,
    grepInvert: withoutDrafts([]),
  };
  const generate = { ...firstBrowserProject(config.projects ?? []), ...files, name: GENERATE, default: false };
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
  const projects = withGenerate(withDrafts(config), config);
  return { ...wrapped, projects: projects.map((project) => inEnvironment(project, config, file)) };
}

/** Which git branch a run is on. What is learnt on another branch never rewrites what the default branch knows. */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { readSettingsFile } from '../config/file.js';
import { readText } from './files.js';

export interface Branch {
  /** Undefined outside a git repository, which counts as the default branch. */
  name?: string;
  isDefault: boolean;
  commit?: string;
}

type Variables = NodeJS.ProcessEnv;

const USUAL_DEFAULTS = ['main', 'master', 'trunk'];
/** The source branch of a pull request on GitHub, GitLab, Azure and Jenkins. A fork's may well be called `main`. */
const PULL_REQUEST = [
  'GITHUB_HEAD_REF',
  'CI_MERGE_REQUEST_SOURCE_BRANCH_NAME',
  'SYSTEM_PULLREQUEST_SOURCEBRANCH',
  'CHANGE_BRANCH',
];
/** CI systems check out a commit, and name its branch in one of these. */
const BUILT = [
  'GITHUB_REF_NAME',
  'CI_COMMIT_REF_NAME',
  'BUILD_SOURCEBRANCH',
  'CIRCLE_BRANCH',
  'BUILDKITE_BRANCH',
  'BITBUCKET_BRANCH',
  'BRANCH_NAME',
  'GIT_BRANCH',
];

const short = (ref: string | undefined): string | undefined =>
  ref?.replace(/^(?:refs\/heads\/|(?:refs\/remotes\/)?origin\/)/, '') || undefined;

const firstSet = (names: string[], variables: Variables): string | undefined =>
  short(names.map((name) => variables[name]).find(Boolean));

function defaultOnGitHub({ GITHUB_EVENT_PATH: file }: Variables): string | undefined {
  try {
    const event = JSON.parse(readText(file ?? '') ?? '{}') as { repository?: { default_branch?: string } };
    return event.repository?.default_branch;
  } catch {
    return undefined;
  }
}

async function refsIn(root: string): Promise<{ ref: string; isHead: boolean; commit?: string; target?: string }[]> {
  const format = '--format=%(HEAD)%09%(refname)%09%(objectname:short)%09%(symref)';
  const args = ['for-each-ref', format, 'refs/heads', 'refs/remotes/origin/HEAD'];
  const { stdout } = await promisify(execFile)('git', args, { cwd: root, timeout: 5000 }).catch(() => ({ stdout: '' }));
  return (stdout.match(/.+/g) ?? []).map((line) => {
    const [head, ref = '', commit, target] = line.split('\t');
    return { ref, isHead: head === '*', commit, target };
  });
}

export async function findBranch(root: string, variables: Variables = process.env): Promise<Branch> {
  const refs = await refsIn(root);
  const head = refs.find(({ isHead }) => isHead);
  const commit = head?.commit ?? (variables.GITHUB_SHA ?? variables.CI_COMMIT_SHA)?.slice(0, 7);
  const proposed = firstSet(PULL_REQUEST, variables);
  if (proposed) return { name: proposed, isDefault: false, commit };
  const name = short(head?.ref) ?? firstSet(BUILT, variables);
  if (!name) return refs.length > 0 ? { name: 'detached HEAD', isDefault: false } : { isDefault: true };
  const known =
    readSettingsFile(root).history?.defaultBranch ??
    (variables.CI_DEFAULT_BRANCH || defaultOnGitHub(variables) || short(refs.find(({ target }) => target)?.target));
  return { name, isDefault: known ? name === known : USUAL_DEFAULTS.includes(name), commit };
}

/** Long enough for the parts of one report to share an answer, and short enough for UI mode to see a checkout. */
const FRESH_MS = 60_000;

let last: { root: string; time: number; branch: Promise<Branch> } | undefined;

export function branchOf(root: string): Promise<Branch> {
  if (last?.root !== root || Date.now() - last.time > FRESH_MS)
    last = { root, time: Date.now(), branch: findBranch(root) };
  return last.branch;
}

/** What stored entries call the branch: nothing for the default one, whatever its name. */
export const sideOf = ({ name, isDefault }: Branch): string | undefined => (isDefault ? undefined : name);

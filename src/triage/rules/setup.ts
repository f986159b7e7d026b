/** What the machine that ran the test lacks: a browser, a file, a variable, a service. Pure. */
import { variablesIn } from '../../intent/evidence/variables.js';
import { headlineOf } from '../evidence/problem.js';
import { steady } from '../marks.js';
import { HINT, line, type Rule, type Sign } from './sign.js';

/** Each is matched against what was thrown, never against what an assertion received from the app. */
const LACKS: [RegExp, string, number][] = [
  [
    /browserType\.\w+: [^]*(?:xecutable doesn't exist|is not found at|missing dependencies|shared libraries|Missing X server|XServer|EACCES)/,
    'The browser is not installed, or cannot start here',
    0.98,
  ],
  [/browserType\.(?:launch|connect)\w*: /, 'The browser could not be started or reached', 0.85],
  [/Executable doesn't exist at .*ffmpeg/, 'The video recorder is not installed', 0.98],
  [/Error reading storage state from [^]*ENOENT/, 'The saved sign-in is not on disk', 0.95],
  [/Error reading storage state from /, 'The saved sign-in cannot be read', 0.8],
  [/\b(?:ENOSPC|EMFILE|ENOMEM|EROFS): /, 'The machine is out of disk, memory or file handles', 0.95],
  [
    /\blisten EADDRINUSE\b|is already used, make sure that nothing is running/,
    'A port that the tests need is in use',
    0.9,
  ],
  [/Cannot find (?:module|package) '(?![./]|[A-Z]:|[@~]\/)/, 'A package is not installed', 0.8],
  [
    /\bspawn(?:Sync)? \S+ ENOENT|: (?:command )?not found$|webServer was not able to start. Exit code: 127/m,
    'A program is not installed',
    0.8,
  ],
  [
    /^(?:\[cause\]: )?(?:\w*Error: )?(?:connect E(?:CONNREFUSED|HOSTUNREACH|TIMEDOUT)|getaddrinfo E\w+) /m,
    'A service that the test itself uses cannot be reached',
    0.85,
  ],
  [
    /^(?:Error: )?(?:[\w.]+: )?E(?:NOENT|ACCES): (?!.*(?:test-results|playwright-artifacts|[dD]ownload))/,
    'A file that the test reads is missing or closed to it',
    0.75,
  ],
  [/Timed out waiting \d+ms from config\.webServer/, 'The web server did not start in time', HINT],
  [
    /(?:Page|Target) crashed|worker process exited unexpectedly \(code=null, signal=SIGKILL/,
    'The browser or the worker was killed, perhaps for want of memory',
    HINT,
  ],
];
/** How a value that was never set shows itself. */
const UNDEFINED = /got undefined|Received undefined|of undefined|invalid URL|\bundefined\b/i;
const SAYS_UNSET = /not (?:set|defined|provided|configured)|unset|missing|required|must be (?:set|defined)|\bset\b/i;

const lack = (title: string, confidence: number, key: string, reason: string): Sign => ({
  says: 'ENVIRONMENT_ISSUE',
  confidence,
  key: ['setup', key],
  site: '',
  title,
  reason,
  evidence: [],
});

export const unsetVariable: Rule = (scene) => {
  const { problem, variables, statement, source, lastPass, deeds } = scene.facts;
  const { message, matcher } = problem;
  const unset = Object.keys(variables).filter((name) => !variables[name]);
  // With a default beside it, a variable need not be set.
  const needs = (code: string): string[] =>
    variablesIn(code.replace(/process\.env\.\w+\s*(?:\?\?|\|\|)\s*(?!['"`]{2})/g, ''));
  const isSaid = (name: string): boolean =>
    new RegExp(`\\b${name}\\b`).test(headlineOf(problem)) && SAYS_UNSET.test(message);
  const isArgument = /expected string, got undefined/.test(message);
  const isRefused = scene.troubles.some(({ status }) => status === 401 || status === 403);
  const isUndefined =
    (!matcher && UNDEFINED.test(message)) ||
    problem.expected === 'undefined' ||
    deeds.some(({ text, typed }) => typed === '' || /\bundefined\b/.test(text));
  const lost = unset.filter((name) => lastPass?.set?.includes(name));
  const isOwn = (name: string): boolean => needs(source).includes(name) || !source.includes(name);
  const name =
    unset.find(isSaid) ??
    needs(statement).find(
      (one) => (unset.includes(one) || !(one in variables || process.env[one])) && (isArgument || isUndefined),
    ) ??
    lost.find((one) => isOwn(one) && (isUndefined || isRefused));
  const was = (one: string): string => (lost.includes(one) ? ', and was when the test last passed' : '');
  if (name)
    return lack(
      `${name} is not set`,
      0.9,
      name,
      `The test needs the environment variable ${name}, which is not set${was(name)}.`,
    );
  const [used] = lost.filter((one) => needs(source).includes(one));
  return used
    ? lack(`${used} is not set`, HINT, used, `The test reads ${used}, which is no longer set, and may fail for that.`)
    : undefined;
};

/** The app never had the chance to do what the test expects. */
export const heldBack: Rule = ({ facts: { heldBack: held }, site }) => {
  const own = held.find((text) => !/https?:\/\//.test(text) || text.includes(site));
  if (!own) return undefined;
  return {
    says: 'UNCLASSIFIED',
    confidence: 0,
    isFinal: true,
    key: ['held back', steady(own)],
    title: 'The request policy held a request back',
    reason: 'The request policy did not send a request of the page, so the failure says nothing of the app.',
    evidence: [{ kind: 'request', text: line(own, 300) }],
  };
};

export const machine: Rule = ({ facts: { problem } }) => {
  const isThrown =
    !problem.matcher && !problem.locator && problem.call !== 'step' && !problem.call?.endsWith('evaluate');
  const found =
    (isThrown || /setInputFiles|crashed/.test(headlineOf(problem))) &&
    LACKS.find(([sign]) => sign.test(problem.message));
  if (!found) return undefined;
  const [, title, confidence] = found;
  const said = /^\[cause\]: (.*)/m.exec(problem.message)?.[1] ?? headlineOf(problem);
  return lack(
    title,
    confidence,
    steady(line(said, 1000).replace(/\S*[\\/]/g, '')),
    `${title}: ${line(said).replace(/[.:]$/, '')}.`,
  );
};

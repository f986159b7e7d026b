/** What rules a candidate out whatever a model says. Pure. */
import { wordsOf } from '../../page/text.js';

const OPPOSITES = [
  ['in', 'out'],
  ['on', 'off'],
  ['in', 'up'],
  ['up', 'down'],
  ['yes', 'no'],
  ['add', 'remove'],
  ['add', 'delete'],
  ['show', 'hide'],
  ['open', 'close'],
  ['enable', 'disable'],
  ['start', 'stop'],
  ['next', 'previous'],
  ['next', 'back'],
  ['continue', 'back'],
  ['accept', 'reject'],
  ['accept', 'decline'],
  ['approve', 'reject'],
  ['approve', 'decline'],
  ['allow', 'deny'],
  ['allow', 'block'],
  ['import', 'export'],
  ['upload', 'download'],
  ['login', 'logout'],
  ['save', 'discard'],
  ['save', 'delete'],
  ['save', 'cancel'],
  ['confirm', 'cancel'],
  ['buy', 'sell'],
  ['expand', 'collapse'],
  ['increase', 'decrease'],
] as const;
const NEGATIONS = new Set(['not', 'dont', 'never', 'no', 'without']);

function opposed(was: string[], is: string[]): boolean {
  const [lost, gained] = [was.filter((word) => !is.includes(word)), is.filter((word) => !was.includes(word))];
  const undoes = (a: string, b: string): boolean =>
    ['un', 'dis', 'de', 'non'].some((prefix) => a === prefix + b) ||
    OPPOSITES.some(([one, other]) => a === one && b === other);
  const negated =
    was.some((word) => is.includes(word)) &&
    was.some((word) => NEGATIONS.has(word)) !== is.some((word) => NEGATIONS.has(word));
  return negated || lost.some((a) => gained.some((b) => undoes(a, b) || undoes(b, a)));
}

/** Whether a control labelled `label` could be the one that a step calls `name`, in other words. */
export function couldBeRenamed(name: string, label: string): boolean {
  const [was, is] = [wordsOf(name), wordsOf(label)];
  const keepsNumbers = was.every((word) => !/\d/.test(word) || is.includes(word));
  const widens = is.includes('all') && !was.includes('all');
  return keepsNumbers && !widens && !opposed(was, is);
}

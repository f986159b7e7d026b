/** The ids, classes and attribute values in a selector, and how alike two of them are. Pure. */
import { kinship, wordsIn, type Kinship } from '../names.js';
import type { Grade, Use } from './types.js';

export interface Token {
  /** As the selector has it, such as `.card` or `[name="email"]`. */
  written: string;
  attribute: string;
  value: string;
  /** It is a part of what is selected, not of what stands around that. */
  isLast: boolean;
}

const setOf = (words: string): Set<string> => new Set(words.split(' '));

/** They say how a thing is built, not what it is, and a redesign exchanges them freely. */
const BUILD = setOf(
  'box card panel wrapper wrap container widget block area section btn button link input field control form nav menu ' +
    'list item el js ui mui qa test e2e data root main flat txt tab pill label badge tag chip stacked has is bg text',
);
/** They say what has happened, so a selector that loses or gains one checks something else. */
const STATE = setOf(
  'success ok error danger warning warn info fail failed invalid valid active inactive current selected checked ' +
    'disabled enabled open closed collapsed expanded hidden visible show hide empty done completed complete pending ' +
    'loading paid unpaid read unread on off not no old new prev previous next first last min max up down in out ' +
    'delete remove all clear reset cancel pay draft sub',
);

/** Style sheets have several words for one state. */
const SAME_STATE: Record<string, string> = {
  red: 'error',
  danger: 'error',
  invalid: 'error',
  yellow: 'warning',
  warn: 'warning',
  green: 'success',
  show: 'open',
  in: 'open',
};

const PIECES =
  /"[^"]*"|'[^']*'|(?<mark>[#.])(?<name>-?[a-z_][\w-]*)|\[\s*@?(?<attribute>[\w-]+)\s*=\s*(?<quote>["']?)(?<value>[^"'\]]+)\k<quote>\s*\]/gi;

export function tokensOf(selector: string): Token[] {
  // What follows `text=` is words, and a full stop among them starts no class.
  const css = selector.replace(/(?<=^|>>\s*)text=.*?(?=>>|$)/g, (words) => ' '.repeat(words.length));
  const masked = css.replace(/"[^"]*"|'[^']*'|\[[^\]]*\]|\([^)]*\)/g, (inner) => '_'.repeat(inner.length)).trimEnd();
  const last = masked.search(/[^\s>+~]*$/);
  return [...css.matchAll(PIECES)].flatMap(({ 0: written, index, groups = {} }) => {
    const { mark, name, attribute = mark === '#' ? 'id' : 'class', value = name } = groups;
    return value ? { written, attribute, value, isLast: index >= last } : [];
  });
}

export const rewritten = ({ written, value }: Token, next: string): string =>
  written.replace(new RegExp(`.{${value.length}}(?=["']?\\s*\\]$|(?<!\\])$)`), () => next);

const stemsIn = (value: string): string[] =>
  wordsIn(value.replace(/(?<=[a-z])(?=\d)/g, ' '))
    .split(' ')
    .map((word) => word.replace(/(?<=[a-z]{3})(?<!s|u)s$/, ''))
    .map((word) => (Object.hasOwn(SAME_STATE, word) ? (SAME_STATE[word] as string) : word));

/** The words that say what a thing is. */
const tellingStems = (value: string): string[] => stemsIn(value).filter((word) => !BUILD.has(word));

export const tellingWords = (value: string): string[] =>
  wordsIn(value)
    .split(' ')
    .filter((word) => word && !BUILD.has(word));

export const saysState = (value: string): boolean => stemsIn(value).some((word) => STATE.has(word));

/**
 * Undefined where `after` cannot be `before` renamed. `distance` is the number of words that differ. A longer name may be
 * another element's, which matters less for an action, since an assertion must bear that out.
 */
export function likeness(before: string, after: string, use: Use): { grade: Grade; distance: number } | undefined {
  const [was, is] = [stemsIn(before), stemsIn(after)];
  const differing = [...was.filter((word) => !is.includes(word)), ...is.filter((word) => !was.includes(word))];
  const distance = differing.length;
  if (was.join('') === is.join('')) return { grade: 'same', distance: 0 };
  if (differing.some((word) => STATE.has(word) || /\d/.test(word))) return undefined;
  const telling = tellingStems(before);
  const changed = differing.filter((word) => !BUILD.has(word));
  const kept = telling.filter((word) => is.includes(word));
  if (changed.length === 0) return { grade: telling.length > 0 ? 'same' : 'close', distance };
  if (kept.length === 0) return undefined;
  return { grade: kept.length === telling.length && use === 'action' ? 'close' : 'loose', distance };
}

const GRADE_OF: Record<Kinship, Grade> = {
  same: 'same',
  synonym: 'close',
  alike: 'loose',
  related: 'other',
  unrelated: 'other',
};

/** The same for labels. Undefined where not even a model may take the one for the other. */
export function labelGrade(before: string, after: string): Grade | undefined {
  const kin = kinship(before, after);
  return kin && GRADE_OF[kin];
}

/** For a field's prompt, or the words of an id: either says more or less than a label does. */
export function promptGrade(before: string, after: string): Grade | undefined {
  const bare = (prompt: string): string => prompt.replace(/^(?:please )?(?:type|enter)(?: in| to)? (?=.)/i, '');
  const grade = labelGrade(bare(before), bare(after));
  return grade === 'loose' ? 'close' : grade;
}

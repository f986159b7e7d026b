/** Reads a name with its ordinal and its noun: "the third Play button". */
import type { Kind } from '../../page/types.js';
import { isMark, type Phrase } from './template.js';

export interface Head {
  name?: Phrase;
  kind?: Kind;
  ordinal?: number;
}

const NOUNS: [Kind, string][] = [
  ['menuitem', 'menu ?item|menu option|menu entry'],
  ['radio', 'radio button|radio option|radio'],
  ['checkbox', 'check ?box|tick ?box|toggle switch|toggle|switch'],
  ['dropdown', 'drop-? ?down(?: menu| list)?|select(?: box)?|combo ?box|list ?box|picker|selector|autocomplete'],
  ['field', '(?:text|input|form) (?:field|box|input)|text ?box|text ?area|field|input|box|editor|slider'],
  ['button', 'icon button|button|btn'],
  ['link', 'hyperlink|link'],
  ['tab', 'tab'],
  ['option', 'option'],
  ['icon', 'icon'],
  ['image', 'image|picture|photo|logo|avatar'],
  ['heading', '(?:column|table) head(?:er|ing)|heading|headline|title'],
  ['cell', 'cell|column'],
  ['row', 'table row|row|line|record'],
  ['item', 'list item|item|entry|result'],
  ['dialog', 'modal dialog|dialog box|dialog(?:ue)?|modal|pop-?up'],
  ['section', 'section|panel|pane|area|region|group|fieldset|block'],
  ['form', 'form'],
  ['card', 'card|tile'],
  ['menu', 'menu'],
  ['list', 'list'],
  ['table', 'table|data ?grid|grid'],
  ['navigation', 'navigation(?: bar)?|nav ?bar|nav'],
  ['header', 'header'],
  ['footer', 'footer'],
  ['sidebar', 'side ?bar'],
  ['toolbar', 'tool ?bar'],
  ['frame', 'i?frame'],
  ['alert', 'alert|toast|notification'],
  ['spinner', '(?:loading )?spinner|loading indicator|loader'],
  ['text', 'text|label|message'],
];
/** Labels often end in one of these, as "Add item" does. They are nouns only after "the" or a quoted name. */
const EVERYDAY: Kind[] = ['row', 'item', 'card', 'text', 'image', 'heading', 'cell', 'alert'];

const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth'.split(' ');
const ORDINAL = new RegExp(`^(${ORDINALS.join('|')}|last|\\d+(?:st|nd|rd|th)) (.+)$`, 'i');
const NOUN = NOUNS.map(([, words]) => words).join('|');
const KINDS = NOUNS.map(([kind, words]) => [kind, new RegExp(`^(?:${words})$`, 'i')] as const);
const CALLED = 'named|called|labell?ed|titled|that says|saying|with (?:the )?(?:text|label|name|title)';
const HOLDING = 'for|with|of|containing|showing|that (?:contains|has|shows)';
const LEADING = new RegExp(`^(${NOUN})(?: (?:(${CALLED})|(${HOLDING})))? (.+)$`, 'i');
const TRAILING = new RegExp(`^(.+?)(?:['’]s)? (${NOUN})$`, 'i');

export const ARTICLE = /^(?:the|an?) (?=.)/i;

const kindOf = (noun: string): Kind | undefined => KINDS.find(([, words]) => words.test(noun))?.[0];
const isLowerCase = (word: string): boolean => word === word.toLowerCase();

export const isNoun = (phrase: Phrase): boolean => kindOf(phrase) !== undefined;

const ordinalOf = (word: string): number =>
  /^last$/i.test(word) ? -1 : parseInt(word) || ORDINALS.indexOf(word.toLowerCase()) + 1;

/** "button named Save", "row for Mina", "link Help", "row 3" */
function nounFirst(phrase: Phrase): Head[] {
  const [, noun = '', called, holding, rest = ''] = LEADING.exec(phrase) ?? [];
  const kind = kindOf(noun);
  const isRow = kind === 'row' || kind === 'item' || kind === 'card';
  if (!kind) return [];
  if (called ?? holding) return called || isRow ? [{ kind, name: rest }] : [];
  if (isMark(rest)) return [{ kind, name: rest }];
  if (!isLowerCase(noun) || isNoun(rest)) return [];
  return [isRow && /^\d{1,2}$/.test(rest) ? { kind, ordinal: Number(rest) } : { kind, name: rest }];
}

function withNoun(phrase: Phrase, definite: boolean): Head[] {
  // With a capital, "Title" or "Message" is a label, and must not come to mean any heading or any text.
  if (isNoun(phrase)) return isLowerCase(phrase) ? [{ kind: kindOf(phrase) }] : [];
  const [, name = '', noun = ''] = TRAILING.exec(phrase) ?? [];
  const kind = kindOf(noun);
  if (!kind || (EVERYDAY.includes(kind) && !definite && !isMark(name))) return nounFirst(phrase);
  // A table has columns of cells, and a board has columns that are sections.
  return [
    ...nounFirst(phrase),
    { kind, name },
    ...(/^column$/i.test(noun) ? [{ kind: 'section' as const, name }] : []),
  ];
}

/** Every way to read a phrase, the most literal first. `definite` says that it is no label, as after "in". */
export function headsOf(phrase: Phrase, definite = ARTICLE.test(phrase)): Head[] {
  const bare = phrase.replace(ARTICLE, '');
  const [, position = '', rest = ''] = ORDINAL.exec(bare) ?? [];
  // With a capital, "Last name" is a label, and must not come to mean the last field called "Name".
  const counted = !rest
    ? []
    : isLowerCase(position)
      ? [{ name: rest }, ...withNoun(rest, true)]
      : isNoun(rest)
        ? withNoun(rest, true)
        : [];
  const heads: Head[] = [
    ...(/^(?:The|An?) /.test(phrase) ? [{ name: phrase }] : []),
    { name: bare },
    ...withNoun(bare, definite),
    ...counted.map((head) => ({ ...head, ordinal: ordinalOf(position) })),
  ];
  // Quotes show exactly where a name starts and ends.
  const quoted = heads.filter(({ name }) => name !== undefined && isMark(name));
  return quoted.length > 0 ? quoted : heads;
}

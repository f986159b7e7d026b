/** Reads the part of a step that names an element. */
import type { Kind, Scope } from '../../page/types.js';
import { hasMark, isMark, MARK, type Phrase } from './template.js';

export interface ScopePhrase {
  kind: Scope['kind'];
  name?: Phrase;
  ordinal?: number;
  /** The words say outright that they narrow the search. "Add to cart in Safari" does not. */
  firm: boolean;
}

export interface ReadingPhrase {
  name?: Phrase;
  kind?: Kind;
  ordinal?: number;
  scopes: ScopePhrase[];
}

export interface TargetPhrase {
  phrase: Phrase;
  /** The most literal first. */
  readings: ReadingPhrase[];
  /** The reading that makes the most of the sentence. Its firm scopes bind a model too. */
  main: ReadingPhrase;
  /** It describes the element rather than quoting its label. */
  vague: boolean;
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
  ['heading', 'heading|headline|title'],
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
const SCOPE_KINDS = new Set<string>([
  'row',
  'item',
  'dialog',
  'section',
  'form',
  'card',
  'menu',
  'list',
  'table',
  'navigation',
  'header',
  'footer',
  'sidebar',
  'toolbar',
  'frame',
]);

const ORDINALS = [
  'first',
  'second',
  'third',
  'fourth',
  'fifth',
  'sixth',
  'seventh',
  'eighth',
  'ninth',
  'tenth',
  'eleventh',
  'twelfth',
];
const ORDINAL = new RegExp(`^(${ORDINALS.join('|')}|last|\\d+(?:st|nd|rd|th))(?: (.+))?$`, 'i');
const NOUN = NOUNS.map(([, words]) => words).join('|');
const ARTICLE = /^(?:the|an?) (?=.)/i;
const CALLED = 'named|called|labell?ed|titled|that says|saying|with (?:the )?(?:text|label|name|title)';
const HOLDING = 'for|with|of|containing|showing|that (?:contains|has|shows)';
const NEAR = 'next to|beside|near|alongside';
const JOINT = new RegExp(` (?:in|inside(?: of)?|within|on|under|from|of|at|for|${NEAR}) `, 'gi');
const MOST_JOINTS = 6;
const MOST_READINGS = 16;

/** Words by which a target depends on comparing the page's data. */
export const COMPARES =
  /\b(?:cheapest|dearest|newest|oldest|latest|earliest|highest|lowest|largest|smallest|biggest|longest|shortest|best|worst|most|least|fewest)\b/;

const kindOf = (noun: string): Kind | undefined =>
  NOUNS.find(([, words]) => new RegExp(`^(?:${words})$`, 'i').test(noun))?.[0];

export function ordinalOf(word: string): number {
  return /^last$/i.test(word) ? -1 : parseInt(word) || ORDINALS.indexOf(word.toLowerCase()) + 1;
}

type Head = Omit<ReadingPhrase, 'scopes'>;

/** A name with its noun taken off: "Save button", "button named Save", "row for Mina", "row 3". */
function withNoun(phrase: Phrase): Head[] {
  const alone = kindOf(phrase);
  if (alone) return [{ kind: alone }];
  const heads: Head[] = [];
  const [, noun = '', link, rest = ''] =
    new RegExp(`^(${NOUN})(?: (${CALLED}|${HOLDING}))? (.+)$`, 'i').exec(phrase) ?? [];
  const kind = kindOf(noun);
  const isRow = kind === 'row' || kind === 'item' || kind === 'card';
  if (isRow && !link && /^\d{1,2}$/.test(rest)) heads.push({ kind, ordinal: Number(rest) });
  else if (
    kind &&
    (link
      ? isRow || new RegExp(`^(?:${CALLED})$`, 'i').test(link)
      : isMark(rest) || (noun === noun.toLowerCase() && !kindOf(rest)))
  )
    heads.push({ kind, name: rest });
  const [, name, last = ''] = new RegExp(`^(.+?)(?:['’]s)? (${NOUN})$`, 'i').exec(phrase) ?? [];
  if (name) heads.push({ kind: kindOf(last), name });
  return heads;
}

/** Every way to read a name with its ordinal and its noun, the most literal first. */
function headsOf(phrase: Phrase): Head[] {
  const bare = phrase.replace(ARTICLE, '');
  const [, position, rest] = ORDINAL.exec(bare) ?? [];
  const counted: Head[] =
    position && rest
      ? [{ name: rest }, ...withNoun(rest)].map((head) => ({ ...head, ordinal: ordinalOf(position) }))
      : [];
  const heads: Head[] = [
    ...(/^(?:The|An?) /.test(phrase) ? [{ name: phrase }] : []),
    { name: bare },
    ...withNoun(bare),
    ...counted,
  ];
  // Quotes show exactly where a name starts and ends.
  const quoted = heads.filter(({ name }) => name !== undefined && isMark(name));
  return quoted.length > 0 ? quoted : heads;
}

function scopesOf(joint: string, phrase: Phrase): ScopePhrase[] {
  const heads = headsOf(phrase);
  if (new RegExp(NEAR, 'i').test(joint) || joint === 'for')
    return heads
      .filter(({ name, ordinal }) => name !== undefined && !ordinal)
      .slice(-2)
      .map(({ name }) => ({ kind: 'near', name, firm: joint !== 'for' }));
  const kinded = heads.filter(
    ({ kind, name, ordinal }) =>
      kind !== undefined &&
      (SCOPE_KINDS.has(kind) || (kind === 'cell' && name)) &&
      !(name && !ordinal && /^[a-z\d]/.test(name) && ORDINAL.test(name)),
  );
  const named = kinded.map(({ kind, name, ordinal }): ScopePhrase => ({
    kind: kind === 'cell' ? 'section' : (kind as Scope['kind']),
    name,
    ordinal,
    firm: true,
  }));
  if (named.length > 0) return named;
  const name = phrase.replace(ARTICLE, '');
  return joint === 'at'
    ? []
    : [
        { kind: 'near', name, firm: false },
        { kind: 'section', name, firm: false },
      ];
}

/** Every way to read what follows a joint as one scope or several. */
function tailsOf(joint: string, phrase: Phrase): ScopePhrase[][] {
  if (/^(?:the |this )?(?:page|screen)$/i.test(phrase)) return [[]];
  const whole = scopesOf(joint, phrase).map((scope) => [scope]);
  const split = [...phrase.matchAll(JOINT)].slice(0, MOST_JOINTS).flatMap(({ 0: next, index }) => {
    const [inner, outer] = [phrase.slice(0, index), phrase.slice(index + next.length)];
    // "the row for Mina" is one scope, not "the row" and "for Mina".
    if (
      /^ (?:for|of) $/i.test(next) &&
      new RegExp(`(?:^| )(?:row|line|record|item|entry|result|card|tile)$`, 'i').test(inner)
    )
      return [];
    return tailsOf(next.trim().toLowerCase(), outer).flatMap((rest) =>
      scopesOf(joint, inner).map((scope) => [...rest, scope]),
    );
  });
  return [...whole, ...split].slice(0, MOST_READINGS * 2);
}

const isRowLike = ({ kind }: ScopePhrase): number => Number(kind === 'row' || kind === 'item' || kind === 'near');

/** A name that runs on past a quote and a joint was never meant as one name. */
const runsOn = (name: Phrase | undefined): boolean =>
  name !== undefined &&
  new RegExp(`${MARK} (?:in|inside|within|${NEAR}) | (?:in the row|${NEAR}) |^row (?:for|with) `, 'i').test(name);

/** Words that describe rather than quote: they start in lower case and run on, or compare. */
export function describes(name: Phrase | undefined): boolean {
  if (name === undefined || isMark(name) || !/^\p{Ll}/u.test(name)) return false;
  return COMPARES.test(name) || /\b(?:that|which|who|where|whose)\b/.test(name) || name.split(' ').length > 3;
}

export function parseTarget(phrase: Phrase): TargetPhrase {
  const scoped = [...phrase.matchAll(JOINT)].slice(0, MOST_JOINTS).flatMap(({ 0: joint, index }) => {
    const head = phrase.slice(0, index);
    if (/^ (?:for|of) $/i.test(joint) && /(?:^|^the | )(?:row|line|record)$/i.test(head)) return [];
    return tailsOf(joint.trim().toLowerCase(), phrase.slice(index + joint.length)).flatMap((scopes) =>
      headsOf(head).map((one) => ({ ...one, scopes: scopes.toSorted((a, b) => isRowLike(a) - isRowLike(b)) })),
    );
  });
  const every: ReadingPhrase[] = [
    ...headsOf(phrase).map((head) => ({ ...head, scopes: [] })),
    ...scoped.toSorted((a, b) => a.scopes.length - b.scopes.length),
  ];
  const likely = every.filter(({ name, scopes }) => ![name, ...scopes.map((scope) => scope.name)].some(runsOn));
  const all = likely.length > 0 ? likely : every;
  const sense = ({ kind, name, ordinal, scopes }: ReadingPhrase): number =>
    scopes.reduce((sum, scope) => sum + (scope.firm ? 4 : hasMark(scope.name ?? '') ? -0.5 : -3), 0) +
    (kind ? 2 : 0) +
    (ordinal && /^(?:the )?[a-z\d]/.test(phrase) ? 1 : 0) +
    (name && isMark(name) ? 1 : 0);
  const main = all.reduce((best, reading) => (sense(reading) > sense(best) ? reading : best));
  const readings = all.length > MOST_READINGS ? [...new Set([...all.slice(0, MOST_READINGS - 1), main])] : all;
  const vague =
    describes(main.name) ||
    main.scopes.some((scope) => describes(scope.name?.replace(ARTICLE, ''))) ||
    (/^the \p{Ll}/u.test(phrase) && main.name !== undefined && /^\p{Ll}/u.test(main.name));
  return { phrase, readings, main, vague };
}

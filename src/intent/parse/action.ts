/** Reads a step that does something. What it cannot read is a goal, for a model. */
import { keyNamed } from './keys.js';
import { parseTarget, type TargetPhrase } from './target.js';
import { isMark, MARK, plainText, type Phrase, type Template } from './template.js';

export type Verb =
  | 'click'
  | 'double-click'
  | 'right-click'
  | 'hover'
  | 'focus'
  | 'scroll'
  | 'fill'
  | 'select'
  | 'set'
  | 'check'
  | 'uncheck'
  | 'press'
  | 'upload'
  | 'drag';

export interface Action {
  verb: Verb;
  /** Absent where the step leaves it to the focus, as in "press Enter". */
  target?: TargetPhrase;
  value?: Phrase;
  destination?: TargetPhrase;
  /** "if it is shown" */
  optional?: boolean;
  keyByKey?: boolean;
  /** The verb also begins goals: "open the latest invoice". */
  loose?: boolean;
}

const SHOWS = `(?:it|one|they)(?:(?: is| are|['’]s) (?:shown|visible|present|displayed|there|available)| (?:appears|exists|shows(?: up)?))`;
const OPTIONAL = new RegExp(`,? (?:only )?if (?:${SHOWS}|shown|visible|present|displayed)$`, 'i');
/** Every step waits for its target, so these words add nothing. */
const WAITING = new RegExp(`,? (?:when|once) ${SHOWS}$`, 'i');
const KEY_BY_KEY = /,? (?:key by key|one key at a time|slowly)$/i;
const NEXT_ACTION =
  /(?:,? and then|,? then|,? and|,|;) (?=(?:click|double-click|right-click|tap|hover|fill|type|enter|clear|select|choose|check|uncheck|press|hit|upload|drag) )/;
/** "a valid address" describes a value; typing those words would not be what was meant. */
const DESCRIBED = /^(?:an?|the|some|any|my|random|valid|invalid|today|tomorrow|yesterday)(?: |$)/;

/** In "fill Name with Bob and save" the last words are no part of the value. */
const RUNS_ON = new RegExp(`${MARK},| (?:and|then|if|when|unless|but) [a-z]`);

export const unwrap = (phrase: Phrase): Phrase =>
  phrase.replace(/^(?:(?:please|now|then|and|when|given|I|we|the user) )+/i, '').replace(/(?<=[^.])\.$/, '');

/** Matches a pattern in which V stands for a value. A quoted value or a placeholder settles where it ends. */
function withValue(phrase: Phrase, pattern: string, unquoted = '.+?'): Record<string, string | undefined> | undefined {
  const attempt = (value: string): RegExpExecArray | null =>
    new RegExp(`^${pattern.replace('<V>', value)}$`, 'i').exec(phrase);
  const groups = (
    attempt(`(?:the (?:text|value|word|file|option) )?(?<value>${MARK})`) ?? attempt(`(?<value>${unquoted})`)
  )?.groups;
  return groups && { ...groups };
}

/** After an unquoted value, only what is plainly a scope ends it. */
const TRAILING_SCOPE = `(?<scope>(?<=${MARK}) (?:in|inside|within|on|next to) .+| in the (?:row (?:for|with) .+|.*(?:dialog|section|form|card)))?`;

function valued(verb: Verb, groups: Record<string, string | undefined> | undefined): Action | undefined {
  if (
    groups?.value === undefined ||
    (verb !== 'select' && (DESCRIBED.test(groups.value) || RUNS_ON.test(groups.value)))
  )
    return undefined;
  return {
    verb,
    value: groups.value,
    target: groups.target === undefined ? undefined : parseTarget(groups.target + (groups.scope ?? '')),
  };
}

const GESTURES: [RegExp, Verb, boolean?][] = [
  [/^(?:double[- ]?(?:click|tap)|dblclick)s?(?: on)? (.+)$/i, 'double-click'],
  [/^right[- ]?clicks?(?: on)? (.+)$/i, 'right-click'],
  [/^(?:clicks?|taps?|press(?:es)?|hits?|push(?:es)?)(?: on)? (.+)$/i, 'click'],
  [/^(?:hovers?(?: over| on)?|mouse ?over|point at|move the (?:mouse|pointer) (?:to|over)) (.+)$/i, 'hover'],
  [/^focus(?: on)? (.+)$/i, 'focus'],
  [/^scroll (?:(?:down |up )?to (.+)|(.+) into view)$/i, 'scroll'],
  [/^(?:uncheck|untick|deselect|turn off|switch off|toggle off)s? (.+)$/i, 'uncheck'],
  [/^(?:turn|switch|toggle) (.+) off$/i, 'uncheck'],
  [/^(?:turn|switch|toggle) (.+) on$/i, 'check'],
  [/^(?:check(?! out\b| that\b)|tick|turn on|switch on|toggle on)s? (.+)$/i, 'check'],
  [/^enable (.+)$/i, 'check', true],
  [/^disable (.+)$/i, 'uncheck', true],
  [/^(?:open|follow|toggle|expand|choose|pick|select|switch to|go to) (.+)$/i, 'click', true],
];

function keyPress(template: Template, phrase: Phrase): Action | undefined {
  const [, key, noun, target] =
    /^(?:press|hit)(?:es|s)? (?:the )?(.+?)( key)?(?: (?:in|on|inside) (.+))?$/i.exec(phrase) ?? [];
  if (key === undefined) return undefined;
  const written = plainText(template, key);
  // "press Delete in the row for Mina" is about a button.
  const isButton =
    !noun &&
    target !== undefined &&
    /^(?:delete|home|end|insert|up|down|.)$/i.test(written) &&
    !parseTarget(target).readings.some(({ kind }) => kind === 'field');
  const isKey =
    keyNamed(written) !== undefined ||
    (isMark(key) && /^\{.*\}$/.test(written) && (noun !== undefined || /key/i.test(written)));
  return isKey && !isButton
    ? { verb: 'press', value: key, target: target === undefined ? undefined : parseTarget(target) }
    : undefined;
}

function selection(phrase: Phrase): Action | undefined {
  const choosing = '(?:select|choose|pick)s? (?:the )?<V>(?: option)?';
  const groups =
    withValue(phrase, `${choosing} from (?<target>.+)`) ??
    withValue(phrase, `${choosing} (?:in|for|as|under|on) (?<target>.+)`);
  const isElement =
    groups?.value !== undefined &&
    !isMark(groups.value) &&
    /(?:^| )(?:row|item|card|checkbox|radio button|tab)$/i.test(groups.value);
  return isElement ? undefined : valued('select', groups);
}

function single(template: Template, phrase: Phrase): Action | undefined {
  const [, source, destination] =
    /^drag(?: and drop)? (.+?) (?:and drop it )?(?:onto|into|on to) (.+)$/i.exec(phrase) ??
    /^drag(?: and drop)? (.+) (?:to|over|on) (.+)$/i.exec(phrase) ??
    [];
  if (source && destination)
    return { verb: 'drag', target: parseTarget(source), destination: parseTarget(destination) };
  const [, cleared] = /^(?:clear|empty)s?(?: out)? (.+)$/i.exec(phrase) ?? [];
  if (cleared) return { verb: 'fill', value: '', target: parseTarget(cleared), loose: /^the \p{Ll}/u.test(cleared) };
  const upload = '(?:upload|attach)(?:es|s)? <V>';
  const typing = '(?:type|enter|write|input|fill(?: in)?)s?(?: in)? <V>';
  const action =
    keyPress(template, phrase) ??
    valued('fill', withValue(phrase, `fills?(?: in| out)? (?<target>.+?) with <V>${TRAILING_SCOPE}`)) ??
    valued(
      'fill',
      withValue(phrase, `${typing} into (?<target>.+)`) ??
        withValue(phrase, `${typing} (?:in|as|for|on|to) (?<target>.+)`) ??
        withValue(phrase, '(?:type|enter)s? <V>', '(?!)'),
    ) ??
    valued('set', withValue(phrase, `(?:set|change)s? (?<target>.+?) to <V>${TRAILING_SCOPE}`)) ??
    selection(phrase) ??
    valued(
      'upload',
      withValue(phrase, `${upload} (?:to|into|in|as|for|via|using|with) (?<target>.+)`) ??
        withValue(phrase, upload, String.raw`\S+\.\w+`),
    );
  // "fill in the form with test data" leaves the fields and their values open.
  if (action?.target?.main.kind === 'form') return undefined;
  if (action)
    return action.verb === 'upload' && !action.target ? { ...action, target: parseTarget('the field') } : action;
  for (const [pattern, verb, loose] of GESTURES) {
    const [, first, second] = pattern.exec(phrase) ?? [];
    const target = first ?? second;
    const isToggle = verb === 'check' || verb === 'uncheck';
    if (target)
      return {
        verb,
        target: parseTarget(isToggle ? target.replace(/^((?:the )?(?:\w+ )?)box\b/, '$1checkbox') : target),
        loose,
      };
  }
  return undefined;
}

function withModifiers(template: Template, sentence: Phrase): Action | undefined {
  const [optional, keyByKey] = [OPTIONAL.test(sentence), KEY_BY_KEY.test(sentence.replace(OPTIONAL, ''))];
  const phrase = sentence.replace(OPTIONAL, '').replace(WAITING, '').replace(KEY_BY_KEY, '');
  const [, scope, rest] = /^((?:in|within|inside|on) [^,]+), (.+)$/i.exec(phrase) ?? [];
  const action = single(template, rest ?? phrase);
  if (!action) return undefined;
  return {
    ...action,
    optional,
    keyByKey,
    target: scope && action.target ? parseTarget(`${action.target.phrase} ${scope}`) : action.target,
  };
}

/** Brings other wordings into the forms that the grammar has. */
const rephrased = (sentence: Phrase): Phrase =>
  sentence
    .replace(
      /^if (.+?) (?:is (?:shown|visible|present|displayed)|appears),? (?:then )?(\S+(?: on)?) it$/i,
      '$2 $1 if it is shown',
    )
    .replace(new RegExp(`^search for (${MARK})$`, 'i'), 'fill Search with $1 and press Enter in the Search field')
    .replace(/^optionally (.+)$/i, '$1 if it is shown')
    .replace(
      new RegExp(`(?<=^fills? .+ with ${MARK})(?:,? and|,) (?!fill |then )(?=[^,]+? with ${MARK})`, 'gi'),
      ', then fill ',
    );

/** The actions of a step, or undefined if it takes a model to tell. */
export function parseActions(template: Template): Action[] | undefined {
  const sentence = rephrased(unwrap(template.phrase));
  const parts = /^(?:in|within|inside|on) [^,]+, /i.test(sentence) ? [sentence] : sentence.split(NEXT_ACTION);
  const actions = parts.map((part) => withModifiers(template, part));
  return actions.every((action) => action !== undefined) &&
    (actions.length === 1 || !actions.some(({ loose }) => loose))
    ? actions
    : undefined;
}

/** The check in a step such as "verify that the cart is empty". */
export const checkIn = ({ phrase }: Template): Phrase | undefined =>
  /^(?:(?:verify|expect|assert|ensure|make sure|wait until)(?: that)?|(?:check|confirm) that) (.+)$/i.exec(
    unwrap(phrase),
  )?.[1];

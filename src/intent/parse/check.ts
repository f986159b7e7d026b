/** Reads a step that checks something. What it expects is always a piece of the step itself. */
import { unwrap } from './action.js';
import { parseTarget, type TargetPhrase } from './target.js';
import { isMark, MARK, type Phrase } from './template.js';

export const STATES = ['checked', 'enabled', 'selected', 'focused', 'editable', 'empty'] as const;
export const COMPARISONS = ['shows', 'contains', 'equals', 'starts', 'ends'] as const;

export type Comparison = (typeof COMPARISONS)[number];
export type Bound = 'exactly' | 'at least' | 'at most' | 'more than' | 'fewer than';

export type Check = { negated: boolean } & (
  | { test: 'visible'; target: TargetPhrase }
  | { test: 'state'; target: TargetPhrase; state: (typeof STATES)[number] }
  | { test: 'text' | 'value'; target: TargetPhrase; how: Comparison; expected: Phrase }
  | { test: 'count'; target: TargetPhrase; bound: Bound; expected: Phrase }
  | { test: 'url' | 'title' | 'page'; how: Comparison; expected: Phrase }
);

export const NUMBER_WORDS = ['no', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];

const IS = "(?:is|are|gets|becomes?|should|must|will)(?: still| now)?(?<not> not| no longer|n['’]t)?(?: be)?";
const DOES = "(?:(?:does|do|should|must)(?<not> not|n['’]t)? |(?<never>no longer ))?(?:still |now )?";
const SCOPE = '(?<scope> (?:in|inside|within|on|under|next to|beside) .+)?';
const VERBS: [Comparison, string][] = [
  ['shows', 'shows?|displays?|says?|reads?'],
  ['contains', 'contains?|includes?|match(?:es)?'],
  ['equals', 'equals?|ha(?:s|ve) (?:the )?text'],
  ['starts', '(?:starts?|begins?) with'],
  ['ends', 'ends? with'],
];
const VERB = `(?<verb>${VERBS.map(([, words]) => words).join('|')})`;
const COUNT = `(?:(?<bound>exactly|at least|at most|more than|fewer than|less than) )?(?<count>\\d+|${NUMBER_WORDS.join('|')}|zero|${MARK})`;
const THINGS = '(?<things>items?|rows?|entr(?:y|ies)|results?|options?|cards?)';
const OPPOSITES: Record<string, (typeof STATES)[number]> = {
  unchecked: 'checked',
  unticked: 'checked',
  off: 'checked',
  disabled: 'enabled',
  'read-only': 'editable',
  readonly: 'editable',
};
const SYNONYMS: Record<string, (typeof STATES)[number]> = {
  ticked: 'checked',
  on: 'checked',
  active: 'selected',
  blank: 'empty',
};

type Groups = Partial<Record<string, string>>;

const negates = (groups: Groups): boolean => Boolean(groups.not ?? groups.never);

function compared(subject: Phrase, how: Comparison, groups: Groups): Check | undefined {
  if (/^there$/i.test(subject)) return undefined;
  const [expected, negated] = [
    (groups.expected ?? '').replace(new RegExp(`^the (?:text|message|value) (?=${MARK}$)`, 'i'), ''),
    negates(groups),
  ];
  if (/^(?:the )?(?:page |current )?url$/i.test(subject))
    return { test: 'url', how: how === 'shows' ? 'contains' : how, expected, negated };
  if (/^(?:the )?(?:page|document|tab|browser) title$/i.test(subject)) return { test: 'title', how, expected, negated };
  // "does not show errors" describes what must be absent, and those very words are absent from any page.
  if (negated && /^\p{Ll}[\p{L} -]*$| or /u.test(expected)) return undefined;
  if (/^(?:the |this )?(?:page|screen)$|^it$/i.test(subject))
    return groups.scope
      ? visible(expected, groups, false)
      : { test: 'page', how: how === 'contains' ? how : 'shows', expected, negated };
  return { test: 'text', target: parseTarget(subject + (groups.scope ?? '')), how, expected, negated };
}

function counted(subject: Phrase, groups: Groups): Check {
  const bound = (groups.bound?.toLowerCase().replace('less', 'fewer') ?? 'exactly') as Bound;
  return { test: 'count', target: parseTarget(subject), bound, expected: groups.count ?? '', negated: negates(groups) };
}

const visible = (subject: Phrase, groups: Groups, inverse: boolean): Check => {
  const none = /^no (?=.)/.test(subject);
  return {
    test: 'visible',
    target: parseTarget(subject.replace(/^no /, 'the ') + (groups.scope ?? '')),
    negated: (negates(groups) !== inverse) !== none,
  };
};

const valued = (groups: Groups & { subject: string }): Check => ({
  test: 'value',
  target: parseTarget(groups.subject),
  how: 'equals',
  expected: groups.expected ?? '',
  negated: negates(groups),
});

function texted(groups: Groups & { subject: string }): Check | undefined {
  const how = VERBS.find(([, words]) => new RegExp(`^(?:${words})$`, 'i').test(groups.verb ?? ''))?.[0];
  // "shows an error" describes a text rather than giving it.
  const isDescribed = /^(?:an?|some|any|no|the(?! (?:text|message|value) )) /.test(groups.expected ?? '');
  return how && !isDescribed ? compared(groups.subject, how, groups) : undefined;
}

const everyRow = (groups: Groups & { subject: string }): Check =>
  counted(groups.subject || (/^row/i.test(groups.things ?? '') ? 'the table' : 'the list'), groups);

const FORMS: [string, (groups: Groups & { subject: string }) => Check | undefined][] = [
  [`(?<subject>.+?) ${DOES}ha(?:s|ve) ${COUNT} ${THINGS}`, (groups) => counted(groups.subject, groups)],
  [
    `(?<subject>.*(?:list|table|grid)) ${DOES}(?:contains?|shows?) ${COUNT} ${THINGS}`,
    (groups) => counted(groups.subject, groups),
  ],
  [`there (?:is|are) ${COUNT} ${THINGS}(?: in (?<subject>.+))?`, everyRow],
  [`${COUNT} (?<things>rows?) (?:is|are) (?:shown|visible|displayed|listed)(?: in (?<subject>.+))?`, everyRow],
  [`(?<subject>.+?) ${DOES}(?:ha(?:s|ve) (?:the |a )?value(?: of)?|is set to) (?<expected>.+)`, valued],
  [`the value of (?<subject>.+?) ${IS} (?<expected>.+)`, valued],
  [`(?<expected>${MARK}) ${IS} selected in (?<subject>.+)`, valued],
  [`(?<subject>.*(?:list|table|grid)) ${IS} empty`, (groups) => counted(groups.subject, { ...groups, count: '0' })],
  // Only a dialog or a menu is open by being shown. For a ticket it is a value.
  [
    `(?<subject>.*(?:dialog|modal|pop-?up|menu|panel)) ${IS} (?<state>open|closed)`,
    (groups) => visible(groups.subject, groups, groups.state === 'closed'),
  ],
  [
    `(?<subject>.+?) ${IS} (?:shown|visible|displayed|present|listed|there)(?: any ?more)?${SCOPE}`,
    (groups) => visible(groups.subject, groups, false),
  ],
  [
    `(?<subject>.+?) ${IS} (?:gone|hidden|absent|invisible|removed)(?: from (?<from>.+)|${SCOPE})`,
    (groups) => visible(groups.subject + (groups.from ? ` in ${groups.from}` : ''), groups, true),
  ],
  [`(?<subject>.+?) ${DOES}(?:appears?|exists?|shows? up)${SCOPE}`, (groups) => visible(groups.subject, groups, false)],
  [
    `(?<subject>.+?) ${DOES}(?:(?:has )?disappear(?:s|ed)?|go(?:es)? away)`,
    (groups) => visible(groups.subject, groups, true),
  ],
  [
    `(?:(?:can|should|do)(?<not> ?not|n?['’]t)? )?sees? (?<subject>.+)`,
    (groups) => visible(groups.subject, groups, false),
  ],
  [`there is (?<subject>.+)`, (groups) => visible(groups.subject, groups, false)],
  [
    `(?<subject>.+?) ${IS} (?<state>${[...STATES, ...Object.keys(OPPOSITES), ...Object.keys(SYNONYMS)].join('|')})${SCOPE}`,
    (groups) => {
      const word = (groups.state ?? '').toLowerCase();
      const state = OPPOSITES[word] ?? SYNONYMS[word] ?? (word as (typeof STATES)[number]);
      return {
        test: 'state',
        target: parseTarget(groups.subject + (groups.scope ?? '')),
        state,
        negated: negates(groups) !== word in OPPOSITES,
      };
    },
  ],
  [`(?<subject>.+?) ${DOES}${VERB} (?<expected>(?:the (?:text|message|value) )?${MARK})${SCOPE}`, texted],
  [`(?<subject>.+?) ${DOES}${VERB} (?<expected>.+)`, texted],
  // Unquoted, only a capital, a figure or a path tells a value from a state such as "is logged in".
  [
    `(?<subject>.+?) ${IS} (?<expected>.+)`,
    (groups) =>
      new RegExp(`^(?:${MARK}$|\\p{Lu}|\\P{L}*\\d|/)`, 'u').test(groups.expected ?? '')
        ? compared(groups.subject, 'equals', groups)
        : undefined,
  ],
];
const STATUS = new RegExp(`^(?<subject>.+?) ${IS} (?<expected>[A-Z]\\w+)$`);
const PATTERNS = FORMS.map(([source, build]) => [new RegExp(`^${source}$`, 'i'), build] as const);

export function parseCheck(sentence: Phrase): Check | undefined {
  const phrase = unwrap(sentence).replace(/^that /i, '');
  if (isMark(phrase)) return visible(phrase, {}, false);
  // Two claims in one step would be read as one claim about a strange name.
  if (new RegExp(`(?:${MARK}|shown|visible|abled|checked|gone) (?:and|or|but) `, 'i').test(phrase)) return undefined;
  // With a capital, "Enabled" or "Hidden" is the text of a status.
  const status = STATUS.exec(phrase)?.groups;
  if (status) return compared(status.subject ?? '', 'equals', status);
  for (const [pattern, build] of PATTERNS) {
    const groups = pattern.exec(phrase)?.groups;
    const check = groups && build({ ...groups, subject: groups.subject ?? '' });
    if (check) return check;
  }
  return undefined;
}

/** The app asks for a step that the test does not take, or offers more than a loose locator allows for. Pure. */
import { keyOf } from '../../page/text.js';
import { descendantsOf, textOf, type AriaNode } from '../evidence/aria.js';
import { isNamed, parseLocator, spelledOut } from '../evidence/locator.js';
import { isAction, kinship, meaningOf, TROUBLE } from '../names.js';
import { familyOf, type Scene } from './scene.js';
import { HINT, line, quoted, showItem, type Rule, type Sign } from './sign.js';
import { fits, isMatch } from './target.js';

const QUESTION = /\?|are you sure|confirm|cannot be undone/i;
const BACKS_OUT = /^(?:cancel|no\b|keep|go back|back|not now|close|never ?mind|stay)/i;
const CONSENT = /cookie|consent|privacy|terms|what'?s new|newsletter|\btour\b/i;
const RECORD_TAGS = /^<(?:li|tr|td|article|option)\b|role="(?:row|listitem|alert|status)"/;

const stale = (confidence: number, key: unknown[], title: string, reason: string): Sign => ({
  says: 'STALE_TEST',
  confidence,
  key,
  title,
  reason,
  evidence: [],
});

/** A question about another action than the one clicked is the wrong question. */
function asksAbout(clicked: string, question: string): boolean {
  const [done, asked] = [
    meaningOf(clicked),
    meaningOf(question.replace(/are you sure|cannot be undone|confirm|continue|proceed/gi, '')),
  ];
  return (
    !TROUBLE.test(question) &&
    !/unsaved|sign in|log in|session/i.test(question) &&
    (asked.includes(done[0] ?? '') || !asked.some(isAction))
  );
}

function openQuestion(scene: Scene): string | undefined {
  const { deeds, problem } = scene.facts;
  const clicks = deeds.filter(({ kind }) => kind === 'click');
  const isNew = (dialog: AriaNode): boolean => {
    const buttons = descendantsOf(dialog).filter(({ role }) => role === 'button');
    const isChoice =
      buttons.length > 1 && buttons.some(({ name }) => BACKS_OUT.test(name)) && QUESTION.test(textOf(dialog));
    const wasShown = buttons.every(({ name }) => scene.before?.some((item) => item.name === name && !item.hidden));
    // A dialog that the test has answered, and that stays open, is a bug.
    const answers = clicks
      .flatMap(({ locator = '' }) => parseLocator(locator).slice(-1))
      .filter((part) => buttons.some((button) => part.by === 'selector' || fits(part, button)));
    const isKnown =
      /dialog|modal/i.test(scene.facts.source + (problem.locator ?? '')) ||
      answers.length > (clicks.length === 1 ? 1 : 0);
    return isChoice && !wasShown && (scene.before !== undefined ? !/dialog/.test(problem.locator ?? '') : !isKnown);
  };
  const dialog = scene.page.filter(({ role }) => familyOf(role) === 'dialog').find(isNew);
  const isHandled = /['"]dialog['"], /.test(scene.facts.source);
  return dialog
    ? [dialog, ...descendantsOf(dialog)]
        .filter(({ role, name }) => role !== 'button' || !BACKS_OUT.test(name))
        .map(({ name, text }) => name || text)
        .join(' ')
    : isHandled
      ? undefined
      : scene.facts.confirms.at(-1);
}

export const confirmation: Rule = (scene) => {
  const last = scene.actions.at(-1);
  const question = last?.kind === 'click' ? openQuestion(scene) : undefined;
  if (!last || !question) return undefined;
  const used = scene.now.find((item) =>
    parseLocator(last.locator ?? '')
      .slice(-1)
      .some((part) => isMatch(part, item)),
  );
  const clicked =
    spelledOut(parseLocator(last.locator ?? '').at(-1)?.name) ??
    used?.name ??
    last.text.replace(/^click (?:on )?(?:the )?/i, '');
  if (!asksAbout(clicked, question)) return undefined;
  const reason = `A click on ${quoted(clicked)} now asks ${quoted(question)}, and the test does not answer.`;
  return stale(
    scene.before ? 0.8 : 0.65,
    ['confirmation', scene.route, meaningOf(clicked)[0]],
    `${quoted(clicked)} now asks for confirmation`,
    reason,
  );
};

export const newNotice: Rule = (scene) => {
  const cover = /- (<.*) intercepts pointer events/.exec(scene.facts.problem.callLog.join('\n'))?.[1];
  const { fresh } = scene;
  const button = fresh.find(
    ({ role, name }) =>
      role === 'button' && /accept|agree|allow|got it|\bok\b|close|dismiss|no,? thanks|skip/i.test(name),
  );
  if (!cover || !button || !fresh.some(({ name }) => CONSENT.test(name)) || /spinner|loading/i.test(cover))
    return undefined;
  return stale(
    0.7,
    ['notice', keyOf(button.name)],
    'A new notice covers the page',
    `A notice that is new since the test last passed covers the page until its ${showItem(button)} is clicked.`,
  );
};

export const newField: Rule = (scene) => {
  const field = scene.fresh.find(({ unfilled, disabled, name }) => unfilled && !disabled && name);
  const isRenamed = scene.gone.some(({ role }) => ['field', 'toggle'].includes(familyOf(role)));
  const isSubmitted = scene.actions.at(-1)?.kind === 'click' || /not enabled/.test(scene.facts.problem.callLog.join());
  if (!field || isRenamed || !isSubmitted || !kinship('', field.name.replace(/\d/g, ''))) return undefined;
  return stale(
    0.7,
    ['field', scene.route, keyOf(field.name)],
    `The form has a new required ${showItem(field)}`,
    `The form has a required ${showItem(field)} that is new since the test last passed, and that the test leaves empty.`,
  );
};

export const tuckedAway: Rule = (scene) => {
  const { problem, inventory } = scene.facts;
  const part = scene.parts.at(-1);
  const isSought = problem.absent || /not visible/.test(problem.callLog.join());
  const item =
    part && isSought
      ? inventory?.items.find((one) => one.hidden && familyOf(one.role) !== 'text' && isMatch(part, one))
      : undefined;
  const opener = scene.fresh.find(({ opens, disabled }) => opens && !disabled);
  if (!item || !opener || !scene.gone.some(({ name }) => name === item.name)) return undefined;
  const reason = `The ${showItem(item)} is still in the page, hidden, and the ${showItem(opener)} that opens a menu or a panel is new since the test last passed.`;
  return stale(
    0.65,
    ['menu', keyOf(item.name), keyOf(opener.name)],
    `The ${showItem(item)} has moved behind the ${showItem(opener)}`,
    reason,
  );
};

/** Playwright writes a locator for each match. A position in one means that nothing else tells them apart. */
export const secondMatch: Rule = (scene) => {
  const { message, locator = '', expected } = scene.facts.problem;
  const matches = [...message.matchAll(/^ +\d+\) (<.*) aka (.*)$/gm)].map(([, markup = '', code = '']) => ({
    markup,
    code,
    parts: parseLocator(code),
  }));
  const names = matches.map(
    ({ parts, markup }) => spelledOut(parts.at(-1)?.name) ?? />([^<]*)</.exec(markup)?.[1] ?? '',
  );
  const isRepeated = matches.some(
    ({ markup, code, parts }) =>
      RECORD_TAGS.test(markup) ||
      /\.(?:first|last|nth)\(/.test(code) ||
      parts.some(({ role = '', hasText }) => hasText ?? /^(?:row|listitem|cell)$/.test(role)),
  );
  const sought = spelledOut(scene.parts.at(-1)?.name) ?? expected;
  if (matches.length < 2 || isRepeated || names.some((name) => TROUBLE.test(name) || /\b(?:not|no)\b/i.test(name)))
    return undefined;
  const meant = names.filter((name) => sought !== undefined && isNamed(name, sought) && keyOf(name) === keyOf(sought));
  const regions = new Set(matches.map(({ parts }) => (parts.length > 1 ? parts[0]?.role : undefined)));
  const isApart =
    meant.length === 1 ||
    (meant.length === names.length &&
      regions.size === names.length &&
      [...regions].some((role) => /navigation|banner|contentinfo|complementary/.test(role ?? '')));
  const kept = names.filter((name) => scene.before?.some((item) => item.name === name));
  const isControl = scene.facts.problem.matcher === undefined && new Set(names).size === names.length;
  const confidence = isApart
    ? 0.8
    : isControl &&
        kept.length === 1 &&
        scene.gone.every(({ role }) => familyOf(role) === 'text') &&
        !scene.parts.at(-1)?.name
      ? 0.65
      : isControl && kept.length === 1
        ? HINT
        : 0;
  const reason = `${line(locator)} now matches ${matches.length} different elements, and the one that the test means is among them.`;
  return confidence > 0
    ? {
        ...stale(
          confidence,
          ['second match', scene.route, locator],
          `${line(locator, 80)} is no longer exact enough`,
          reason,
        ),
        evidence: matches.slice(0, 4).map(({ code }) => ({ kind: 'page', text: `It matches ${line(code)}` })),
      }
    : undefined;
};

/** The fixture has found the element under its own guards, and was told not to heal. */
export const unhealed: Rule = ({ facts: { problem } }) => {
  const why = /has changed: (.*)\. The mode is replay, so it was not healed/.exec(problem.message)?.[1];
  const title = `${line(problem.locator ?? '', 80)} has changed`;
  return why
    ? stale(
        0.8,
        ['unhealed', problem.locator],
        title,
        `The step's words still find its element, but ${line(why)}, and replay mode does not heal.`,
      )
    : undefined;
};

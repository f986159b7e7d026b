/**
 * The selector engine, and the only code of ours that runs in the page. It lives in Playwright's isolated world.
 * A selector is a request in JSON. It selects an element to act on, or a detached one whose text is the answer.
 */
import { clip } from '../text.js';
import {
  GAVE_UP,
  type Activity,
  type Aim,
  type Finding,
  type FrameRef,
  type Identity,
  type Query,
  type Questions,
  type Reply,
  type Request,
} from '../types.js';
import { holdersOf, isDrawn, linesOf, showsText, textWith, toTheEye } from './content.js';
import { cssOf, describe, handleOf, pointOn, stateOf, textAround } from './describe.js';
import { BLOCKED_RANK, find } from './find.js';
import type { Rated } from './match.js';
import { mainName } from './names.js';
import { FIELD, REGIONS, roleOf, SPINNER } from './roles.js';
import { narrow, type Narrowed } from './scopes.js';
import { rivalsOf, survey } from './survey.js';
import { all, attribute, byPin, forget, inRegion, pinOf } from './tree.js';
import { printOf, verify } from './verify.js';
import { scroll } from './virtual.js';
import { isBlocked, isConcealed, isDisabled, isVisible } from './visible.js';

const MOST_LISTED = 8;
/** How long a hasty action waits for an element that is simply not there yet. */
const HASTE = 1000;

/** The latest actions: when each first asked, and what it was given. */
const actions = new Map<string, { since: number; query: Query; root: Element; rated?: Rated }>();
const reported = new Set<string>();

function finding(root: Element, query: Query, known: Identity[] = []): [Finding, Narrowed] {
  const { best, every, reading, narrowed } = find(root, query);
  const matches = best.slice(0, MOST_LISTED).map((rated) => {
    const anchor = rated.anchor ?? narrowed.anchor;
    const rank = rated.rank % BLOCKED_RANK;
    return {
      ...describe(rated.element, rated.name),
      blocked: rated.rank >= BLOCKED_RANK || undefined,
      reading,
      rank: rated.rank,
      weak: rank >= 10 || rank % 10 >= 4,
      anchor,
      scopes: narrowed.path.map((element) => describe(element, undefined)),
      state: stateOf(rated, query.purpose),
      verdicts: known.map((identity) => verify(rated, anchor, identity)),
      print: printOf(rated),
      point: pointOn(handleOf(rated, query.purpose)),
    };
  });
  const counted = query.readings[reading]?.ordinal !== undefined;
  const lesser = counted
    ? []
    : every.slice(0, 20).filter(({ element }) => !best.some((rated) => rated.element === element));
  const outranked = known.map((identity) =>
    lesser.some((rated) => verify(rated, narrowed.anchor, identity).is === 'same'),
  );
  const pins = (query.purpose === 'option' ? every : best).slice(0, 1000).map(({ element }) => pinOf(element));
  return [
    { matches, ties: best.length, prints: lesser.map(printOf), pins, outranked, problem: narrowed.problem },
    narrowed,
  ];
}

function aim(root: Element, { query, known, id, hasty, option }: Aim): Element[] {
  const { best, narrowed } = find(root, query);
  if (!known || !id) return best.map((rated) => handleOf(rated, query.purpose));
  const action = actions.get(id) ?? { since: performance.now(), query, root };
  actions.set(id, action);
  if (actions.size > 20) actions.delete(actions.keys().next().value ?? '');
  const [rated] = best;
  const isKnown =
    rated &&
    best.length === 1 &&
    known.some((identity) => verify(rated, rated.anchor ?? narrowed.anchor, identity).is === 'same');
  const offers =
    option === undefined ||
    (rated?.element instanceof HTMLSelectElement &&
      [...rated.element.options].filter(({ label }) => label === option).length === 1);
  // Playwright would hold on to a disabled element, which by the time it is enabled may stand for another row.
  const ready = isKnown && rated.rank < BLOCKED_RANK && (query.purpose === 'point' || !isDisabled(rated.element));
  if (ready && offers && !(hasty && pointOn(handleOf(rated, query.purpose)))) {
    action.rated = rated;
    return [handleOf(rated, query.purpose)];
  }
  const undecided = (rated !== undefined && (!isKnown || ready)) || (!rated && window.length > 0);
  if (hasty && (undecided || performance.now() - action.since > HASTE)) {
    // Without a stack, the report shows just the sentence.
    throw Object.assign(new Error(GAVE_UP), { stack: '' });
  }
  return [];
}

function stateAfter(id: string): Questions['state'][1] {
  const action = actions.get(id);
  if (!action?.rated) return null;
  const again = action.rated.element.isConnected
    ? [action.rated]
    : action.query.readings.some(({ ordinal }) => ordinal)
      ? []
      : find(action.root, action.query).best;
  const [rated] = again;
  if (!rated || again.length > 1) return null;
  const { purpose } = action.query;
  return { ...stateOf(rated, purpose), around: purpose === 'select' ? textAround(rated.element) : '' };
}

/** The page as text, with its controls and their states marked. */
function outline(root: Element, limit: number): string {
  const text = textWith(root, (element) => {
    if (!element.matches(`${FIELD},button,img[alt]`) || !isVisible(element)) return toTheEye(element);
    const { value, checked } = stateOf({ element }, 'control');
    const holds = roleOf(element) === 'password' ? '' : value;
    const notes = [
      roleOf(element),
      mainName(element)?.text,
      holds && `= ${holds}`,
      checked && 'checked',
      isDisabled(element) && 'disabled',
    ];
    return ` [${notes.filter(Boolean).join(' ')}] `;
  });
  return clip(linesOf(text).join('\n'), limit);
}

function answer(root: Element, request: Extract<Request, { op: keyof Questions }>): [unknown, Narrowed?] {
  const whole: Narrowed = { region: [root], path: [] };
  switch (request.op) {
    case 'find':
      return finding(root, request.query, request.known);
    case 'text': {
      const narrowed = narrow([root], request.scopes);
      return [
        {
          shown: !narrowed.problem && showsText(narrowed.region, request.text, request.whole),
          scoped: !narrowed.problem,
        },
        narrowed,
      ];
    }
    case 'survey': {
      const narrowed = narrow([root], request.scopes);
      return [survey(narrowed.problem ? [] : narrowed.region, request), narrowed];
    }
    case 'rivals': {
      const element = byPin(request.pin);
      return [element ? rivalsOf(element, request.purpose) : { crowded: true }];
    }
    case 'state':
      return [stateAfter(request.id)];
    case 'scroll':
      return [scroll(root, request.step), whole];
    case 'outline':
      return [outline(root, request.limit), whole];
  }
}

const framesIn = (root: Element): Element[] => all([root], REGIONS.frame);

function framesFor(root: Element, { region, path, problem }: Narrowed): FrameRef[] {
  return framesIn(root).flatMap((frame, index) => {
    if (!isVisible(frame) || isConcealed(frame) || (!problem && !inRegion(region, frame))) return [];
    const title = attribute(frame, 'title');
    return {
      index,
      css: title ? `${frame.localName}[title=${JSON.stringify(title)}]` : cssOf(frame),
      inScope: !problem && path.length > 0,
      blocked: isBlocked(frame),
    };
  });
}

/** The texts under the given selectors that the worker has not been told of. */
function hiddenTexts(selectors: string[] = []): string[] {
  const elements = selectors
    .flatMap((selector) => all([document.documentElement], selector))
    .flatMap((element) => all([element], '*'));
  const texts = elements.flatMap((element) => [
    ...[...element.childNodes].flatMap((node) =>
      node.nodeType === Node.TEXT_NODE && !element.matches('script,style') ? (node.nodeValue ?? '') : [],
    ),
    ...['aria-label', 'title', 'alt'].map((name) => attribute(element, name)),
    element.matches('input:not([type=checkbox],[type=radio]),textarea') ? (element as HTMLInputElement).value : '',
  ]);
  return texts
    .map((text) => text.trim())
    .filter((text) => /[\p{L}\p{N}]/u.test(text) && !reported.has(text) && reported.add(text));
}

function activity(): Activity {
  const page = [document.documentElement];
  const shows = (selector: string): boolean =>
    all(page, selector).some((element) => isVisible(element) && !isConcealed(element));
  const saysLoading = holdersOf(page, 'loading')
    .slice(0, 20)
    .some(
      (holder) =>
        /^\s*loading(?: \w+){0,2}\s*(?:…|\.{3})?\s*$/i.test(holder.textContent) &&
        !holder.closest('a,button,td,li') &&
        isDrawn(holder),
    );
  const loading =
    document.readyState !== 'complete'
      ? 'document'
      : all(page, '[aria-busy=true]').some((element) => element.checkVisibility())
        ? 'busy'
        : shows(SPINNER) || saysLoading
          ? 'spinner'
          : undefined;
  return { loading, size: document.getElementsByTagName('*').length };
}

const carrier = (payload: unknown): Element[] => [
  Object.assign(document.createElement('data'), { textContent: JSON.stringify(payload) }),
];

function serve(root: Element, request: Request): Element[] {
  switch (request.op) {
    case 'aim':
      return aim(root, request);
    case 'frame':
      return framesIn(root).slice(request.index, request.index + 1);
    case 'never':
      return [];
    case 'activity':
      return carrier(activity());
    case 'hidden': {
      const texts = hiddenTexts(request.hide);
      return texts.length > 0 ? carrier(texts) : [];
    }
    default: {
      const [result, narrowed] = answer(root, request);
      const frames = narrowed ? framesFor(root, narrowed) : [];
      return carrier({
        answer: result,
        frames,
        hidden: hiddenTexts(request.hide),
        parsing: document.readyState === 'loading',
      } satisfies Reply<unknown>);
    }
  }
}

export function queryAll(scope: Element | Document, selector: string): Element[] {
  const root = scope instanceof Document ? (scope.documentElement as Element | null) : scope;
  try {
    return root ? serve(root, JSON.parse(selector) as Request) : [];
  } finally {
    forget();
  }
}

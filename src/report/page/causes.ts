/** A card for each cause, with its evidence and its failures. */
import { clip } from '../../page/text.js';
import type { Cause, Evidence } from '../../triage/types.js';
import type { Report, ReportedFailure } from '../compose.js';
import { html, type Content, type Html } from '../html.js';
import * as words from '../words.js';
import { badge, bounded, command, facts, fold, marks, mono, steps, TONES } from './parts.js';

/** Of each cause, the failures that are shown in full, and those that are at least named. */
export const MOST_IN_FULL = 3;
const MOST_NAMED = 200;
export const MOST_CAUSES = 200;
const LONGEST_TEXT = 8000;

const KINDS: Record<Evidence['kind'], string> = {
  error: 'Error',
  'page-error': 'Script error',
  console: 'Console',
  request: 'Request',
  response: 'Response',
  page: 'Page',
  change: 'Changed',
  heal: 'Heal',
  run: 'This run',
  decision: 'Decision',
};

type Images = Map<string, string>;

const block = (text: string): Html => html`<pre>${clip(text, LONGEST_TEXT)}</pre>`;

function screenshot(failure: ReportedFailure | undefined, images: Images): Content {
  const source = images.get(failure?.screenshot ?? '');
  if (!failure || !source) return undefined;
  return html`<button type="button" class="shot" data-zoom title="Enlarge">
    <img src="${source}" alt='The page as "${failure.title}" failed' loading="lazy" />
  </button>`;
}

const heading = (failure: ReportedFailure): Html =>
  html`<span class="name"
      >${words.testTitle(failure)} ${words.asides(failure).map((aside) => badge(aside, 'warn'))}</span
    >
    <span class="place">${words.testPlace(failure)}</span>${marks(failure.recent)}`;

function inFull(failure: ReportedFailure, picture: Content): Html {
  const { error, errorLocation: at, url, attempts, callLog, source, ariaSnapshot } = failure;
  const folded: [string, Content][] = [
    ['Steps', steps(failure.steps)],
    ['Call log', callLog.length > 0 && block(callLog.join('\n'))],
    ['Source', source && block(source)],
    ['Page outline', ariaSnapshot && block(ariaSnapshot)],
    ['Screenshot', picture],
  ];
  return html`<details class="row">
    <summary>${heading(failure)}</summary>
    <div class="inside">
      ${block(error)}
      ${facts([
        ['Thrown at', mono(at && `${at.file}:${at.line}`)],
        ['Page', mono(url)],
        ['Attempts', attempts > 1 && attempts],
      ])}
      ${folded.map(([title, body]) => body && fold(title, body))}
    </div>
  </details>`;
}

function causeCard(cause: Cause, failures: ReportedFailure[], images: Images, isOpen: boolean): Html {
  const { id, classification, title, reason, evidence, expected, actual, where } = cause;
  const pictured = failures.find((failure) => images.has(failure.screenshot ?? ''));
  const full = new Set(failures.slice(0, MOST_IN_FULL));
  const row = (failure: ReportedFailure): Html =>
    full.has(failure)
      ? inFull(failure, failure !== pictured && screenshot(failure, images))
      : html`<div class="row brief">${heading({ ...failure, recent: undefined })}</div>`;
  const next = words.nextStep(cause, failures);
  const flaky = failures.filter((failure) => failure.flaky).length;
  const grade = classification === 'REAL_BUG' && `${cause.severity} severity`;
  return html`<details
    class="card cause ${TONES[classification]}"
    id="cause-${id}"
    data-kind="${classification}"
    ${isOpen && 'open'}
  >
    <summary>
      <span class="tags"
        >${badge(words.NAMES[classification], TONES[classification])}
        ${flaky > 0 && badge(flaky === failures.length ? 'flaky' : `${flaky} flaky`, 'warn')}
        <span class="muted"
          >${words.joined([words.many(cause.count, 'failure'), grade, words.age(failures), words.sureness(cause)])}</span
        ></span
      >
      <h3>${title}</h3>
    </summary>
    <div class="story">
      <div>
        <p class="reason">${reason}</p>
        ${facts([
          ['Where', mono(where)],
          ['Expected', mono(expected)],
          ['Actual', mono(actual)],
          ...evidence.map(({ kind, text }): [string, Content] => [KINDS[kind], text]),
        ])}
        <p class="next">${next.text} ${command(next.command)}</p>
      </div>
      ${screenshot(pictured, images)}
    </div>
    <div class="rows">
      ${bounded(failures, [MOST_IN_FULL, MOST_NAMED], (some) => some.map(row))}
      ${cause.decidedBy !== 'person' && classification !== 'UNCLASSIFIED' && fold('Wrong verdict?', html`<p class="next">Correct it for good, with REAL_BUG, STALE_TEST or ENVIRONMENT_ISSUE: ${command(`npx intentwright findings label ${id} ${classification === 'REAL_BUG' ? 'STALE_TEST' : 'REAL_BUG'}`)}</p>`)}
    </div>
  </details>`;
}

const MOST_OPEN = 6;

export function causeList(report: Pick<Report, 'causes' | 'failures'>, images: Images = new Map()): Html {
  const all = words.causesWithFailures(report);
  const cards = all
    .slice(0, MOST_CAUSES)
    .map(([cause, failures], i) => causeCard(cause, failures, images, i < MOST_OPEN));
  const rest = all.length - cards.length;
  return html`<div class="stack">
    ${cards}${rest > 0 && html`<p class="muted">And ${words.many(rest, 'more cause')}, which report.json lists.</p>`}
  </div>`;
}

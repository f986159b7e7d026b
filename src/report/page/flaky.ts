/** Flaky tests, and the tests in quarantine. */
import type { Report } from '../shape.js';
import type { FlakyTest } from '../flaky.js';
import { html, type Content } from '../html.js';
import { asides, flakiness, joined, testPlace, testTitle } from '../words.js';
import { badge, bounded, marks, table } from './parts.js';

const named = (title: string, place: string): Content =>
  html`<span class="name">${title}</span><span class="place">${place}</span>`;

const row = (test: FlakyTest): Content[] => [
  [
    named(testTitle(test), testPlace(test)),
    asides(test).map((aside) => badge(aside, 'warn')),
    test.error && html`<code class="place">${test.error}</code>`,
  ],
  [marks(test.recent), html`<span class="place">${flakiness(test)}</span>`],
  test.patterns.length > 0
    ? test.patterns.map(({ text }) => html`<div>${text}</div>`)
    : html`<span class="muted">None shows yet</span>`,
];

export const flakyList = (flaky: FlakyTest[]): Content =>
  flaky.length > 0 &&
  bounded(flaky, [8, 200], (some) => table('Flaky tests', ['Test', 'Latest runs', 'Pattern'], some.map(row)));

export const quarantineList = (entries: Report['quarantine']): Content =>
  entries.length > 0 && [
    html`<h3 class="sub">In quarantine</h3>`,
    table(
      'In quarantine',
      ['Test', 'Until', 'Reason'],
      entries.map(({ test, file, project, until, expired, reason }) => [
        named(test, joined([file, project])),
        html`<span class="whole">${until} ${expired && badge('expired', 'bad')}</span>`,
        reason,
      ]),
    ),
  ];

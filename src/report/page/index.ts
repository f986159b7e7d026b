/** index.html: one file that needs no network, and that reads well without its script. */
import { createHash } from 'node:crypto';
import { groupBy } from '../../intent/cache/group.js';
import type { Report } from '../shape.js';
import { Html, html, type Content } from '../html.js';
import * as words from '../words.js';
import { script, styles } from './assets.js';
import { causeList, MOST_CAUSES, MOST_IN_FULL } from './causes.js';
import { coverageCards } from './coverage.js';
import { findingList } from './findings.js';
import { flakyList, quarantineList } from './flaky.js';
import { healList } from './heals.js';
import { embedImages } from './images.js';
import { bar, command, empty, section, time, TONES, type Tone } from './parts.js';
import { runChart, runList } from './runs.js';

const OUTCOMES: Record<string, Tone> = { passed: 'good', flaky: 'warn', failed: 'bad' };

interface Part {
  id: string;
  title: string;
  count?: number;
  body: Content;
  aside?: Content;
}

function filters({ causes }: Report): Content {
  const counts = [...groupBy(causes, ({ classification }) => classification)].map(
    ([kind, some]) => [kind, some.length] as const,
  );
  const chips = words
    .causeCounts(Object.fromEntries(counts))
    .map(
      ({ kind, words: text }) =>
        html`<button type="button" class="chip ${TONES[kind]}" data-filter="${kind}" aria-pressed="false">
          ${text}
        </button>`,
    );
  return (
    causes.length > 1 &&
    html`<div class="filters" hidden>
      ${chips}<input type="search" aria-label="Search the causes" placeholder="Search (press /)" />
    </div>`
  );
}

/** One screenshot for each cause comes before a second for any. */
function screenshotsOf(report: Report): string[] {
  const causes = words.causesWithFailures(report).slice(0, MOST_CAUSES);
  const firsts = causes.map(([, failures]) => failures.find(({ screenshot }) => screenshot));
  return [...firsts, ...causes.flatMap(([, failures]) => failures.slice(0, MOST_IN_FULL))].flatMap(
    (one) => one?.screenshot ?? [],
  );
}

function modelCost({ usage, history }: Report): Content {
  const figures: [string, string][] = [
    ['Calls', words.number(usage.calls)],
    ['Tokens in', words.number(usage.promptTokens)],
    ['Tokens out', words.number(usage.completionTokens)],
    ['Cost', words.dollars(usage.cost)],
  ];
  const priced = history.reduce((sum, { cost }) => sum + (cost ?? 0), 0);
  if (history.length > 1 && priced > 0) figures.push([`The last ${history.length} runs`, words.dollars(priced)]);
  if (usage.calls === 0 && priced === 0) return empty('No model was called, and the run cost nothing.');
  return html`<dl class="card figures">
    ${figures.map(
      ([name, value]) =>
        html`<div>
          <dt>${name}</dt>
          <dd>${value}</dd>
        </div>`,
    )}
  </dl>`;
}

/** A part with nothing to say is left out. */
function partsOf(report: Report, root: string): Part[] {
  const { causes, heals, flaky, quarantine, findings, coverage, history } = report;
  const parts: (Part | false)[] = [
    causes.length > 0 && {
      id: 'causes',
      title: 'Causes',
      count: causes.length,
      aside: filters(report),
      body: [causeList(report, embedImages(root, screenshotsOf(report))), html`<p class="muted" role="status"></p>`],
    },
    heals.length > 0 && {
      id: 'heals',
      title: 'Heals',
      count: heals.length,
      aside: html`<p class="next">Accept or reject: ${command('npx intentwright heals')}</p>`,
      body: healList(heals),
    },
    flaky.length + quarantine.length > 0 && {
      id: 'flaky',
      title: 'Flaky tests',
      count: flaky.length,
      body: [flakyList(flaky), quarantineList(quarantine)],
    },
    findings.length > 0 && { id: 'findings', title: 'Findings', count: findings.length, body: findingList(findings) },
    coverage.length > 0 && { id: 'coverage', title: 'Coverage', body: coverageCards(report) },
    !report.run.shard && {
      id: 'history',
      title: 'History',
      body: words.lacksHistory(report) ? empty(words.NO_HISTORY) : runList(history),
    },
    { id: 'model', title: 'Model cost', body: modelCost(report) },
  ];
  return parts.filter((part) => part !== false);
}

function hero(report: Report): Html {
  const shares = words.tally(report).map((share) => ({ ...share, tone: OUTCOMES[share.kind] ?? 'plain' }));
  const notes = words.remarks(report);
  const tone =
    report.run.status !== 'passed' && !report.run.excused
      ? 'bad'
      : report.totals.failed + report.totals.flaky > 0
        ? 'warn'
        : 'good';
  return html`<div class="hero">
      <div>
        <h1 class="${tone}">${words.headline(report)}</h1>
        <p class="muted">${time(report.run.startedAt)} · ${words.joined(words.runFacts(report))}</p>
        ${bar(shares)}
        <ul class="legend">
          ${shares.map(({ tone, count, words: kind }) => html`<li class="${tone}"><b>${words.number(count)}</b> ${kind}</li>`)}
        </ul>
      </div>
      ${report.history.length > 1 && runChart(report.history)}
    </div>
    ${
      notes.length > 0 &&
      html`<ul class="notes">
        ${notes.map((note) => html`<li>${note}</li>`)}
      </ul>`
    }`;
}

export function reportPage(report: Report, root: string): string {
  const parts = partsOf(report, root);
  const [css, js] = [styles(), script()];
  const hash = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  const policy = `default-src 'none'; img-src data:; style-src ${hash(css)}; script-src ${hash(js)}`;
  const colour = report.run.status === 'passed' ? '1f9d62' : 'e5484d';
  const icon = `data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'%3E%3Ccircle cx='1' cy='1' r='.8' fill='%23${colour}'/%3E%3C/svg%3E`;
  const link = ({ id, title, count }: Part): Html =>
    html`<a href="#${id}">${title}${count ? html` <span>${words.number(count)}</span>` : ''}</a>`;
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <title>${words.headline(report)} · intentwright</title>
        <link rel="icon" href="${icon}" />
        ${new Html(`<style>${css}</style>`)}
      </head>
      <body>
        <header class="top">
          <span class="brand">intentwright</span>
          <nav aria-label="Sections">${parts.map(link)}</nav>
          <button type="button" data-theme-switch aria-pressed="false" hidden>Dark</button>
        </header>
        <main>${hero(report)}${parts.map(({ id, title, body, aside }) => section(id, title, body, aside))}</main>
        <footer class="muted">Run ${report.run.id}</footer>
        <dialog aria-label="Screenshot">
          <form method="dialog"><button>Close</button></form>
        </dialog>
        ${new Html(`<script>${js}</script>`)}
      </body>
    </html>`.markup;
}

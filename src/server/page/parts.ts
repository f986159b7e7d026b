/** What fills the live page, made of the report's parts. */
import { readSettingsFile } from '../../config/file.js';
import { environmentNamed } from '../../config/settings.js';
import { FAILING, UNVERIFIED } from '../../config/tags.js';
import type { Report } from '../../report/shape.js';
import { html, type Content, type Html } from '../../report/html.js';
import { causeList } from '../../report/page/causes.js';
import { findingList } from '../../report/page/findings.js';
import { embedImages } from '../../report/page/images.js';
import { badge, bounded, empty, table, time, type Tone } from '../../report/page/parts.js';
import { runList } from '../../report/page/runs.js';
import { readReport } from '../../report/read.js';
import { causesWithFailures, headline, joined, runFacts } from '../../report/words.js';
import { listDrafts } from '../../scenario/promote.js';
import type { WrittenTest } from '../../scenario/specs.js';
import { listFindings } from '../../store/findings.js';
import { listRuns } from '../../store/runs.js';
import type { Chat } from '../chat.js';
import type { Queue } from '../queue.js';
import type { ServedRun } from '../runs.js';
import type { Timer } from '../schedules.js';

const LATEST = 5;
const TONES: Partial<Record<ServedRun['status'], Tone>> = {
  running: 'info',
  passed: 'good',
  failed: 'bad',
  error: 'bad',
};

export interface View {
  root: string;
  queue: Queue;
  chat: Chat;
  timers: Timer[];
}

function start({ root }: View): Html {
  const file = readSettingsFile(root);
  const [names, usual] = [Object.keys(file.environments ?? {}), environmentNamed(file, undefined)];
  const options = names.map((name) => html`<option value="${name}" ${name === usual && 'selected'}>${name}</option>`);
  return html`<form id="start">
    ${
      names.length > 0 &&
      html`<select name="environment" aria-label="Environment">
        ${options}
      </select>`
    }
    <input name="tags" aria-label="Tags" placeholder="Tags, or all tests" autocomplete="off" />
    <button class="primary">Run</button>
  </form>`;
}

const servedRow = (run: ServedRun): Content[] => [
  [time(run.queuedAt), html`<span class="place">${joined([run.environment, run.schedule ?? run.trigger])}</span>`],
  badge(run.status, TONES[run.status]),
  run.summary ?? ([...run.tags, ...run.priorities].join(' ') || 'All active tests'),
  !run.endedAt && html`<button type="button" data-delete="api/runs/${run.id}">Cancel</button>`,
];

async function runs({ root, queue, timers }: View): Promise<Html> {
  const history = await listRuns(root);
  // A run that got to its end is in the history, if the project has the reporter.
  const isUntold = ({ status }: ServedRun): boolean =>
    history.length === 0 || (status !== 'passed' && status !== 'failed');
  const ended = queue.runs
    .filter(({ endedAt }) => endedAt)
    .slice(-LATEST)
    .filter(isUntold);
  const served = [...queue.runs.filter(({ endedAt }) => !endedAt), ...ended.toReversed()];
  const coming = timers.map(({ cron, request }) => {
    const next = cron.nextRun();
    return next && html`<p class="muted">${request.schedule}: next at ${time(next.toISOString())}</p>`;
  });
  const queued = (some: ServedRun[]): Html =>
    table('Queue', ['Asked for', 'Status', 'Tests', 'Action'], some.map(servedRow));
  return html`<div class="stack">
    ${served.length > 0 && html`<div>${bounded(served, [LATEST, Infinity], queued)}</div>`}
    ${history.length > 0 && html`<div>${runList(history)}</div>`}
    ${served.length + history.length === 0 && empty('Nothing has run yet.')} ${coming}
  </div>`;
}

function causes({ root }: View): Html {
  let report: Report;
  try {
    report = readReport<Report>(root);
  } catch {
    return empty('There is no report yet.');
  }
  const pictures = causesWithFailures(report).flatMap(
    ([, failures]) => failures.find((one) => one.screenshot)?.screenshot ?? [],
  );
  const line = [html`<b>${headline(report)}</b> · `, time(report.run.startedAt), ` · ${joined(runFacts(report))}`];
  return html`<div class="stack">
    <p>${line}</p>
    ${report.causes.length > 0 && causeList(report, embedImages(root, pictures))}
  </div>`;
}

async function findings({ root }: View): Promise<Html> {
  const open = await listFindings(root);
  return open.length > 0 ? findingList(open) : empty('No finding is open.');
}

const draftRow = ({ id, title, file, line, priority, covers, tags }: WrittenTest): Html =>
  html`<div class="row brief">
    <span class="name">
      ${title} ${tags.includes(FAILING) && badge('fails', 'bad')}
      ${tags.includes(UNVERIFIED) && badge('never run', 'warn')}
      <span class="place">${joined([`${file}:${line}`, covers.join(', ')])}</span>
    </span>
    ${priority && badge(priority)}
    <button type="button" data-promote="${id}" aria-label="Promote ${title}">Promote</button>
  </div>`;

function drafts({ root }: View): Html {
  const all = listDrafts(root);
  if (all.length === 0) return empty('There are no drafts. To write some, type /explore in the chat.');
  return html`<div class="card rows">${bounded(all, [10, Infinity], (some) => some.map(draftRow))}</div>`;
}

function chat({ chat: { messages, isBusy } }: View): Html {
  const said = messages.map(({ role, text }) => html`<p class="said ${role}">${text}</p>`);
  const hint = html`<p class="muted">
    Ask the coordinator to test something, or why a run failed. /run, /explore and the other slash commands need no
    model.
  </p>`;
  return html`${said.length > 0 ? said : hint}${isBusy && html`<p class="muted" id="working">Working…</p>`}`;
}

export const PARTS = { start, runs, causes, findings, drafts, chat };

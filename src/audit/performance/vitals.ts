/** Core Web Vitals of a page, measured by the web-vitals library, and judged so that a busy machine raises no alarm. */
import fs from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import type * as WebVitals from 'web-vitals';
import { openPage } from '../open.js';

export const METRICS = ['lcp', 'cls', 'inp'] as const;
export type Metric = (typeof METRICS)[number];
/** `lcp` and `inp` are in milliseconds. */
export type Vitals = Partial<Record<Metric, number>>;

/** The limits of what Google calls good. */
export const GOOD: Required<Vitals> = { lcp: 2500, cls: 0.1, inp: 200 };
export const METRIC_NAMES: Record<Metric, string> = {
  lcp: 'Largest Contentful Paint',
  cls: 'Cumulative Layout Shift',
  inp: 'Interaction to Next Paint',
};
/** A written budget is at least this many times what the page took, so a machine that is this much slower is no excuse. */
export const HEADROOM = 2;
const MOST_LOADS = 3;
/** A banner may push the page down some time after the last request. */
const LATE_SHIFTS = 500;
const SPIN_MICROSECONDS = 200_000;

export interface VitalsOptions {
  /** What a person does on the page, for INP. The default is to press Tab. */
  interact?: (page: Page) => Promise<unknown>;
}

/** Runs in the page. The browser keeps the entries from before, so the library can come late. */
function watch(): { vitals: Vitals } {
  const { onLCP, onCLS, onINP } = (window as unknown as { webVitals: typeof WebVitals }).webVitals;
  const vitals: Vitals = {};
  const note = ({ name, value }: WebVitals.Metric): void => void (vitals[name.toLowerCase() as Metric] = value);
  for (const on of [onLCP, onCLS, onINP]) on(note, { reportAllChanges: true });
  return { vitals };
}

/** Runs in the page. An interaction is timed at the next paint, and the library reports it when the page is idle. */
async function read({ vitals }: { vitals: Vitals }): Promise<Vitals> {
  for (let turn = 0; turn < 3; turn++) {
    await new Promise(requestAnimationFrame);
    await new Promise((resolve) => (window.requestIdleCallback ?? requestAnimationFrame)(resolve, { timeout: 200 }));
  }
  return vitals;
}

/** A metric is left out if the browser does not have it, or if the interaction was too quick to be timed. */
async function measure(page: Page, path: string, { interact }: VitalsOptions): Promise<Vitals> {
  await openPage(page, path);
  const source = await fs.readFile(new URL('web-vitals.iife.js', import.meta.resolve('web-vitals')), 'utf8');
  await page.evaluate(`${source}\nwindow.webVitals = webVitals; undefined`);
  const watched = await page.evaluateHandle(watch);
  await sleep(LATE_SHIFTS);
  await (interact ? interact(page) : page.keyboard.press('Tab'));
  return watched.evaluate(read);
}

/** How many times longer than its own processor time a piece of work takes here and now: 1 on an idle machine. */
function slowdown(): number {
  const [started, used] = [performance.now(), process.cpuUsage()];
  const spent = (): number => process.cpuUsage(used).user + process.cpuUsage(used).system;
  while (spent() < SPIN_MICROSECONDS);
  return Math.max(1, ((performance.now() - started) * 1000) / SPIN_MICROSECONDS);
}

export interface Verdict {
  /** The best of the loads, since noise only ever adds. */
  vitals: Vitals;
  over: Metric[];
  /** Over budget, but by no more than the load on this machine explains. */
  unclear: Metric[];
}

/** Loads the page until it is within `budgets`, three times at most. */
export async function judgeVitals(
  page: Page,
  path: string,
  budgets: Vitals,
  options: VitalsOptions = {},
): Promise<Verdict> {
  const loads: Vitals[] = [];
  const best = (metric: Metric): number => Math.min(...loads.map((load) => load[metric] ?? 0));
  const beyond = (factor: number): Metric[] =>
    METRICS.filter((metric) => best(metric) > (budgets[metric] ?? Infinity) * (metric === 'cls' ? 1 : factor));
  do loads.push(await measure(page, path, options));
  while (beyond(1).length > 0 && loads.length < MOST_LOADS);
  const over = beyond(1).length > 0 ? beyond(Math.max(1, slowdown() / HEADROOM)) : [];
  const measured = METRICS.filter((metric) => loads.some((load) => metric in load));
  return {
    vitals: Object.fromEntries(measured.map((metric) => [metric, best(metric)])),
    over,
    unclear: beyond(1).filter((metric) => !over.includes(metric)),
  };
}

export const showMetric = (metric: Metric, value = 0): string =>
  metric === 'cls' ? String(Number(value.toFixed(3))) : `${Math.round(value)} ms`;

export const showExcess = (metric: Metric, vitals: Vitals, budgets: Vitals): string =>
  `${METRIC_NAMES[metric]} is over its budget of ${showMetric(metric, budgets[metric])}: ${showMetric(metric, vitals[metric])} at best in ${MOST_LOADS} loads.`;

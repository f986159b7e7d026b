/** Findings and scenarios for the vitals of pages, and for the heap under the flows that the settings name. */
import { quote } from '../../page/code.js';
import type { Generation, UiScenario } from '../../scenario/types.js';
import { routePattern } from '../../store/routes.js';
import { openPage } from '../open.js';
import { inTabs, pageScenario, type Stop, type Tour } from '../tour.js';
import { leakFinding, slowness, vitalsFinding } from './findings.js';
import { canMeasureHeap, leakOf } from './heap.js';
import { GOOD, HEADROOM, judgeVitals, METRIC_NAMES, METRICS, type Metric, type Vitals } from './vitals.js';

type Settings = Exclude<Generation['options']['performance'], boolean | undefined>;
type Options = Settings & { isAsked: boolean };

const FEATURE = 'Performance';
const PAGES = { unasked: 1, asked: 10 };

function vitalsScenario({ route, path }: Stop, user: string, budgets: Required<Vitals>, metrics: Metric[]): UiScenario {
  const title = `${route} is within its budget for ${metrics.join(', ').toUpperCase()}`;
  const common = { key: `vitals ${route} ${metrics.join()}`, title, feature: FEATURE, priority: 'low', user } as const;
  return pageScenario(common, route, [
    'expectVitals',
    path,
    Object.fromEntries(metrics.map((metric) => [metric, budgets[metric]])),
  ]);
}

/** A page that only just meets a limit would cross it on the next slower machine. */
function roomy({ lcp = 0, cls = 0, inp = 0 }: Vitals): Required<Vitals> {
  const time = (taken: number): number => Math.ceil((taken * HEADROOM) / 100) * 100;
  return {
    lcp: Math.max(GOOD.lcp, time(lcp)),
    cls: Math.max(GOOD.cls, Math.ceil(cls * HEADROOM * 100) / 100),
    inp: Math.max(GOOD.inp, time(inp)),
  };
}

/** One tab at a time, since tabs would slow each other. */
async function auditVitals(tour: Tour, stops: Stop[], options: Options): Promise<void> {
  const { generation, user } = tour;
  const budgets = { ...GOOD, ...options.budgets };
  await inTabs(
    tour,
    user,
    stops,
    async (page, stop) => {
      generation.progress(`Timing ${stop.route}`);
      const { vitals, over, unclear } = await judgeVitals(page, stop.path, budgets);
      const met = METRICS.filter((metric) => !over.includes(metric) && !unclear.includes(metric));
      if (met.length > 0)
        generation.scenario(vitalsScenario(stop, user, { ...roomy(vitals), ...options.budgets }, met));
      for (const metric of unclear)
        generation.skipped({
          what: `${METRIC_NAMES[metric]} of ${stop.route}`,
          reason: 'This machine is too busy to tell.',
        });
      for (const metric of over) {
        const finding = vitalsFinding(stop, metric, vitals, budgets);
        generation.finding(finding);
        if (options.isAsked)
          generation.scenario({ ...vitalsScenario(stop, user, budgets, [metric]), fails: finding.title });
      }
    },
    1,
  );
}

async function auditFlows(tour: Tour, flows: NonNullable<Settings['flows']>): Promise<void> {
  const { generation, user } = tour;
  const routed = flows.map((flow) => ({ ...flow, route: routePattern(flow.path) }));
  await inTabs(
    tour,
    user,
    routed,
    async (page, { name, route, path, steps, rounds, kilobytes }) => {
      if (!canMeasureHeap(page)) throw new Error('Only Chromium can measure its heap.');
      generation.progress(`Repeating ${name}`);
      await openPage(page, path);
      const flow = async (): Promise<void> => {
        for (const step of steps) await generation.intent(page)(step);
      };
      const leak = await leakOf(page, flow, { rounds, kilobytes });
      const finding = leak === undefined ? undefined : leakFinding({ name, route, path, steps, kilobytes }, leak);
      if (finding) generation.finding(finding);
      const common = {
        key: `heap ${name}`,
        title: `${name} leaves no memory behind`,
        feature: FEATURE,
        priority: 'medium',
        user,
      } as const;
      const opening = pageScenario(common, route, ['openPage', path]);
      const options = (rounds ?? kilobytes) ? `, ${JSON.stringify({ rounds, kilobytes })}` : '';
      const body = steps.map((step) => `await intent(${quote(step)});`).join('\n');
      const repeating = {
        code: `await expectSteadyHeap(page, async () => {\n${body}\n}${options})`,
        kit: ['expectSteadyHeap'],
      };
      generation.scenario({ ...opening, steps: [...opening.steps, repeating], fails: finding?.title });
    },
    1,
  );
}

async function auditScores({ generation, visitors, user }: Tour, stops: Stop[], least: number): Promise<void> {
  const { lighthouseOf, showScore } = await import('./lighthouse.js');
  const visitor = await visitors.signedIn(user);
  for (const { route, path } of stops) {
    if (generation.signal.aborted) return;
    generation.progress(`Running Lighthouse on ${route}`);
    const url = new URL(path, generation.target.baseURL);
    let result = await lighthouseOf(visitor, url);
    if (result.score < least) result = await lighthouseOf(visitor, url);
    const told = {
      title: 'The Lighthouse score is low',
      expected: `It is ${least} or more.`,
      actual: showScore(result),
    };
    if (result.score < least)
      generation.finding(slowness({ ...told, where: route, steps: [`Run Lighthouse on ${path}`] }));
  }
}

export async function auditPerformance(tour: Tour, options: Options, isFirst: boolean): Promise<void> {
  const stops = tour.stops.slice(0, options.pages ?? PAGES[options.isAsked ? 'asked' : 'unasked']);
  await auditVitals(tour, stops, options);
  if (!isFirst) return;
  await auditFlows(tour, options.flows ?? []);
  if (options.lighthouse)
    await auditScores(tour, stops, options.lighthouse).catch(({ message }: Error) => tour.generation.cutShort(message));
}

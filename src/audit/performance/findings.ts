/** What a page or an app that is too slow is reported as. Pure. */
import type { Finding } from '../../store/events.js';
import { showLeak, type HeapOptions } from './heap.js';
import { METRIC_NAMES, showExcess, showMetric, type Metric, type Vitals } from './vitals.js';

interface Where {
  route: string;
  path: string;
}

export const slowness = (fault: Pick<Finding, 'title' | 'where' | 'expected' | 'actual' | 'steps'>): Finding => ({
  ...fault,
  severity: 'medium',
  category: 'performance',
  evidence: fault.actual,
  verified: true,
  by: ['performance audit'],
});

export const vitalsFinding = ({ route, path }: Where, metric: Metric, vitals: Vitals, budgets: Vitals): Finding =>
  slowness({
    title: `${METRIC_NAMES[metric]} is over budget`,
    where: route,
    expected: `It is ${showMetric(metric, budgets[metric])} or less.`,
    actual: showExcess(metric, vitals, budgets),
    steps: [`Open ${path}`],
  });

export const leakFinding = (flow: Where & HeapOptions & { name: string; steps: string[] }, growth: number): Finding =>
  slowness({
    title: `The heap grows with each round of: ${flow.name}`,
    where: flow.route,
    expected: 'A flow that ends where it began leaves no memory behind.',
    actual: showLeak(growth, flow.kilobytes),
    steps: [`Open ${flow.path}`, ...flow.steps, 'Repeat'],
  });

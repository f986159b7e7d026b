/** What a page or an app that is too slow is reported as. Pure. */
import type { Finding } from '../../store/events.js';

export const slowness = (fault: Pick<Finding, 'title' | 'where' | 'expected' | 'actual' | 'steps'>): Finding => ({
  ...fault,
  severity: 'medium',
  category: 'performance',
  evidence: fault.actual,
  verified: true,
  by: ['performance audit'],
});

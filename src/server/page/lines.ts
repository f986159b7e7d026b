/** An event as one line of the stream. Pure. */
import { lineOf, type Line } from '../../scans/talk/progress.js';
import type { FeedEvent } from '../feed.js';

export function streamLine(event: FeedEvent): Line | undefined {
  // The scan says so itself.
  if (event.type === 'run.started') return undefined;
  if ('run' in event) {
    const { status, schedule, trigger, environment, summary = '' } = event.run;
    const tone = status === 'passed' ? 'good' : status === 'failed' || status === 'error' ? 'bad' : 'info';
    return { tone, text: `run ${status} (${schedule ?? trigger}${environment ? `, ${environment}` : ''}) ${summary}` };
  }
  if (event.type === 'drafts.promoted') return { tone: 'good', text: `promoted ${event.ids.join(', ')}` };
  return 'job' in event ? lineOf(event) : undefined;
}

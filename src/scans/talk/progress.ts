/** An event as one line, for the terminal and the live page. Pure, and a page bundles it. */
import type { Happening } from '../../store/events.js';

export interface Line {
  text: string;
  tone?: 'good' | 'bad' | 'warn' | 'info';
}

export function lineOf(event: Happening): Line | undefined {
  switch (event.type) {
    case 'scan.started':
      return { text: `${event.scan} started${event.environment ? ` in ${event.environment}` : ''}` };
    case 'scan.progress':
      return { text: `${event.unit}: ${event.text}` };
    case 'subagent.spawned':
      return { tone: 'info', text: `${event.parent} + ${event.agent}: ${event.brief}` };
    case 'agent.tool_call':
      return { text: `${event.agent} > ${event.tool} ${event.arguments}` };
    case 'agent.tool_result':
      return event.ok ? undefined : { tone: 'warn', text: `${event.agent} ! ${event.text}` };
    case 'chat.message':
      if (event.role === 'user') return undefined;
      return event.role === 'warning'
        ? { tone: 'warn', text: `warning: ${event.text}` }
        : { text: `${event.agent}: ${event.text}` };
    case 'scan.finding':
      return { tone: 'bad', text: `finding: [${event.finding.severity}] ${event.finding.title}` };
    case 'scan.scenario_created':
      return { tone: 'good', text: `draft: ${event.title} (${event.file})` };
    case 'test.finished': {
      const tone = event.status === 'skipped' ? undefined : event.expected ? 'good' : 'bad';
      return {
        tone,
        text: `${event.status}: ${event.title} (${event.file}${event.retry > 0 ? `, retry ${event.retry}` : ''})`,
      };
    }
    default:
      return undefined;
  }
}

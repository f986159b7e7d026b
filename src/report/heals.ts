/** Heals as a terminal shows them. */
import { groupBy } from '../intent/cache/group.js';
import type { ReportedHeal } from '../intent/cache/outcome.js';

export const STATES: Record<ReportedHeal['status'], string> = {
  saved: 'saved',
  proposed: 'not saved',
  unconfirmed: 'not saved: no later check backed it',
};

/** Text from a page, a model or a downloaded report stays on its line, and gives the terminal no orders. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]+/gu, ' ');

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count} ${count === 1 ? noun : plural}`;

/** The heals that make an identical change, the largest group first. */
export const grouped = (heals: ReportedHeal[]): [ReportedHeal, ...ReportedHeal[]][] =>
  [...groupBy(heals, ({ id }) => id).values()].toSorted((a, b) => b.length - a.length);

/** `most` bounds the groups, and the steps shown in each. */
export function showHeals(heals: ReportedHeal[], most = Infinity): string {
  const bounded = (texts: string[], indent: string): string[] =>
    texts.length > most ? [...texts.slice(0, most), `${indent}and ${texts.length - most} more`] : texts;
  const groups = grouped(heals).map((group) => {
    const [{ id, before, after, why }] = group;
    const steps = group.map(({ step, file, status }) => `  step:   ${step}  (${file}, ${STATES[status]})`);
    return [
      `${id}  ${counted(group.length, 'step')}${group.some(({ review }) => review) ? ', by a model: review it' : ''}`,
      `  before: ${before}`,
      `  after:  ${after}`,
      `  why:    ${why}`,
      ...bounded(steps, '  '),
    ]
      .map(printable)
      .join('\n');
  });
  return bounded(groups, '').join('\n\n');
}

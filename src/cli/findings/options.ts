/** What the actions of `intentwright findings` have in common. */

export type Options = Partial<
  Record<'env' | 'trigger' | 'reason' | 'file' | 'project' | 'days' | 'until', string> &
    Record<'all' | 'json' | 'force', boolean>
>;

/** `data` is what `--json` prints. */
export type Action = (root: string, words: string[], options: Options) => Promise<{ lines: string[]; data?: object }>;

export const KEPT = 'Commit .intentwright/decisions.yaml to keep it so.';

/** The one id that is, or that starts with, what was typed. Undefined if none does. */
export function idAmong(ids: string[], typed: string): string | undefined {
  const start = typed.trim().toLowerCase();
  const matching = ids.includes(start) ? [start] : [...new Set(ids.filter((id) => id.startsWith(start)))];
  if (matching.length > 1) throw new Error(`${typed} could be ${matching.slice(0, 10).join(' or ')}. Give more of it.`);
  return matching[0];
}

/** How each skill's uses have ended, which the coordinator reads when it chooses one. */
import path from 'node:path';
import * as z from 'zod/mini';
import { ignoredFolder, readText, statePath, updateFile } from '../store/files.js';

const RECENT = 10;

const outcome = z.object({ status: z.string(), findings: z.number(), turns: z.number(), brief: z.string() });
const record = z.object({ id: z.string(), uses: z.number(), recent: z.array(outcome) });
const schema = z.object({ version: z.literal(1), skills: z.array(record) });

export type Outcome = z.infer<typeof outcome>;
export type SkillRecord = z.infer<typeof record>;

const fileIn = (root: string): string => statePath(root, 'skills.json');

function parse(root: string, text: string | undefined): SkillRecord[] {
  try {
    return text === undefined ? [] : schema.parse(JSON.parse(text)).skills;
  } catch (cause) {
    throw new Error(`${fileIn(root)} is damaged or from a newer intentwright. Move it away to start anew.`, { cause });
  }
}

export const readOutcomes = (root: string): Map<string, SkillRecord> =>
  new Map(parse(root, readText(fileIn(root))).map((one) => [one.id, one]));

export function recordOutcome(root: string, id: string, added: Outcome): Promise<void> {
  ignoredFolder(path.dirname(fileIn(root)));
  return updateFile(fileIn(root), (text) => {
    const records = parse(root, text);
    const { uses = 0, recent = [] } = records.find((one) => one.id === id) ?? {};
    const updated = { id, uses: uses + 1, recent: [...recent, added].slice(-RECENT) };
    return JSON.stringify({ version: 1, skills: [...records.filter((one) => one.id !== id), updated] });
  });
}

/** The share of recent uses that finished, drawn towards a half while there are few. */
export function reliability({ recent = [] }: Partial<SkillRecord> = {}): number {
  return (recent.filter(({ status }) => status === 'done').length + 1) / (recent.length + 2);
}

export function showRecord({ recent }: SkillRecord): string {
  const unfinished = recent.filter(({ status }) => status !== 'done');
  const findings = recent.reduce((sum, one) => sum + one.findings, 0);
  const last = unfinished.at(-1);
  const trouble = last ? `; ended ${last.status} on ${JSON.stringify(last.brief)}` : '';
  return `finished ${recent.length - unfinished.length} of its last ${recent.length}, findings: ${findings}${trouble}`;
}

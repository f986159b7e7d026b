/** The system prompts of the coordinator and of a skill. */
import fs from 'node:fs';
import type { Specialist } from '../skills/formats.js';
import { reliability, showRecord, type SkillRecord } from '../skills/outcomes.js';
import { clip } from '../page/text.js';

const LONGEST_DESCRIPTION = 300;

const prompt = (name: 'coordinator' | 'specialist'): string =>
  fs.readFileSync(new URL(`./prompts/${name}.md`, import.meta.url), 'utf8').trim();

/** The skills that have finished their work most reliably come first. */
export function skillList(skills: Specialist[], records: Map<string, SkillRecord>): string {
  const lines = skills
    .toSorted((a, b) => reliability(records.get(b.id)) - reliability(records.get(a.id)))
    .map(({ id, description }) => {
      const record = records.get(id);
      return `- ${id}: ${clip(description, LONGEST_DESCRIPTION)}${record ? ` [Record: ${showRecord(record)}]` : ''}`;
    });
  return ['# Skills', ...lines].join('\n');
}

export const instructionsFor = (skill: Specialist | undefined): string =>
  skill ? `${prompt('specialist')}\n\n# Your skill: ${skill.name}\n\n${skill.body}` : prompt('coordinator');

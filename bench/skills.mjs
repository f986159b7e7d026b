// How long `intentwright skills` takes to load 500 skills, in a fresh process each time: node bench/skills.mjs
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const SKILLS = 500;
const ROUNDS = 9;
const TARGET_MS = 500;
const repo = path.join(import.meta.dirname, '..');
const sample = fs.readFileSync(path.join(repo, 'skills/functionality.skill.md'), 'utf8');
const [empty, full] = [0, 1].map(() => fs.mkdtempSync(path.join(os.tmpdir(), 'intentwright-bench-')));

for (let i = 0; i < SKILLS; i++) {
  const name = `skill-${i}`;
  const [file, text] =
    i % 2
      ? [`${name}.skill.md`, sample.replace('id: functionality', `id: ${name}`)]
      : [
          `team-${i % 20}/${name}/SKILL.md`,
          sample.replace(/^---[^]*?---/, `---\nname: ${name}\ndescription: Advice\n---`),
        ];
  const target = path.join(full, '.intentwright/skills', file);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.writeFileSync(target, text);
}

function list(root) {
  const started = performance.now();
  const args = [path.join(repo, 'dist/cli.js'), 'skills', '--json', '--config', root];
  const output = execFileSync(process.execPath, args, { maxBuffer: 2 ** 26 });
  const ms = performance.now() - started;
  const { specialists, guidance } = JSON.parse(output);
  return { ms, count: specialists.length + guidance.length };
}

const rounds = Array.from({ length: ROUNDS }, () => [list(empty), list(full)]);
const median = (side) => Math.round(rounds.map((round) => round[side].ms).sort((a, b) => a - b)[ROUNDS >> 1]);
const loaded = rounds[0][1].count - rounds[0][0].count;
const added = median(1) - median(0);
console.log(
  `The command takes ${median(0)} ms with no skills and ${median(1)} ms with ${loaded}: loading takes ${added} ms.`,
);
for (const folder of [empty, full]) fs.rmSync(folder, { recursive: true });
process.exitCode = loaded === SKILLS && added < TARGET_MS ? 0 : 1;

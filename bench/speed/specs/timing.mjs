// Times several ways of doing one thing against each other.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { test } from '@playwright/test';

export const job = JSON.parse(fs.readFileSync('job.json', 'utf8'));

/** The mean of the middle 60%. */
export function trimmedMean(samples) {
  const cut = Math.floor(samples.length / 5);
  const middle = samples.toSorted((a, b) => a - b).slice(cut, samples.length - cut);
  return middle.reduce((sum, sample) => sum + sample, 0) / middle.length;
}

/** A click ends on a frame, so each sample starts at a random point of one. */
export async function timed(work) {
  await sleep(20 + Math.random() * 17);
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Runs every way in each round, in a new order, and returns the milliseconds of each. `after` checks the effect. */
export async function interleave(ways, rounds, after = () => {}) {
  const samples = Object.fromEntries(Object.keys(ways).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++)
    for (const name of Object.keys(ways).toSorted(() => Math.random() - 0.5)) {
      samples[name].push(await timed(() => ways[name](round)));
      await after(name, round);
    }
  return Object.fromEntries(Object.entries(samples).map(([name, times]) => [name, trimmedMean(times)]));
}

export const report = (figures) =>
  test.info().annotations.push({ type: 'figures', description: JSON.stringify(figures) });

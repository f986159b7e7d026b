/** evidence.json: the causes of the last run as the rules left them, from which `analyze-failure` decides again. */
import fs from 'node:fs';
import path from 'node:path';
import { reportFolder } from '../intent/cache/outcome.js';
import { ignoredFolder, pathFrom, readText } from '../store/files.js';
import type { Suspect } from './suspects.js';

const VERSION = 1;
const FILE = 'evidence.json';
const SCREENSHOTS = 'screenshots';
const PNG = 0x89;

/** The folder may be one that the user has named, so only our own files go. */
export function clearEvidence(root: string): void {
  const folder = path.join(reportFolder(root), SCREENSHOTS);
  const images = fs.existsSync(folder)
    ? fs.readdirSync(folder).filter((name) => /^c[\da-f]{7}-\d\.\w+$/.test(name))
    : [];
  for (const name of images) fs.rmSync(path.join(folder, name), { force: true });
  fs.rmSync(path.join(reportFolder(root), FILE), { force: true });
}

export function keepScreenshot(root: string, name: string, image: Uint8Array): string {
  const file = path.join(
    ignoredFolder(reportFolder(root)),
    SCREENSHOTS,
    `${name}.${image[0] === PNG ? 'png' : 'jpeg'}`,
  );
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, image);
  return pathFrom(root, file);
}

export function writeEvidence(root: string, run: string, suspects: Suspect[]): void {
  fs.writeFileSync(
    path.join(ignoredFolder(reportFolder(root)), FILE),
    JSON.stringify({ version: VERSION, run, suspects }),
  );
}

export function readEvidence(root: string, run: string): Suspect[] {
  const file = path.join(reportFolder(root), FILE);
  const unusable = (cause?: unknown): Error =>
    new Error(`${file} is missing, damaged, or not of the run in report.json. Run the tests again.`, { cause });
  let kept: { version?: number; run?: string; suspects?: Suspect[] } | null;
  try {
    kept = JSON.parse(readText(file) ?? '') as typeof kept;
  } catch (cause) {
    throw unusable(cause);
  }
  if (kept?.version !== VERSION || kept.run !== run || !Array.isArray(kept.suspects)) throw unusable();
  return kept.suspects;
}

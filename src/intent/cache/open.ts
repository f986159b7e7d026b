/** The caches that a worker has open. Each is read once, and then kept up to date with the worker's own changes. */
import path from 'node:path';
import { tidyUp, updateFile } from '../../store/files.js';
import { readCache, withChanges } from './file.js';
import type { Change, Steps } from './format.js';

/**
 * A save rewrites the whole file, so saving after every test would take time quadratic in its steps.
 * A large file waits until it has one change for this many steps, or until the worker ends.
 */
const STEPS_PER_CHANGE = 50;

/** A change, asked for only once the file is locked. */
type Due = () => Change;

class OpenCache {
  readonly steps: Steps;
  readonly #file: string;
  #waiting: Due[] = [];

  constructor(file: string) {
    this.#file = file;
    this.steps = readCache(file);
  }

  async save(changes: Due[]): Promise<void> {
    this.#waiting = this.#waiting.concat(changes);
    if (this.#waiting.length * STEPS_PER_CHANGE >= this.steps.size) await this.flush();
  }

  async flush(): Promise<void> {
    const [file, due] = [this.#file, this.#waiting.splice(0)];
    if (due.length === 0) return tidyUp(file);
    await updateFile(file, (text) =>
      withChanges(
        file,
        text,
        due.map((change) => change()),
      ),
    );
  }
}

const open = new Map<string, OpenCache>();

export function openCache(root: string, file: string): OpenCache {
  const absolute = path.resolve(root, file);
  const cache = open.get(absolute) ?? new OpenCache(absolute);
  open.set(absolute, cache);
  return cache;
}

/** Saves whatever still waits. One file that cannot be saved does not keep the others from it. */
export async function flushCaches(): Promise<void> {
  const results = await Promise.allSettled([...open.values()].map((cache) => cache.flush()));
  for (const result of results) if (result.status === 'rejected') throw result.reason;
}

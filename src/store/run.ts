/** What the workers of one run tell each other. It lives in Playwright's output folder, which each run starts by emptying. */
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { readText, withLock } from './files.js';

export class Run {
  readonly #folder: string;

  /** Workers are children of the runner, so its process id keeps concurrent runs apart. */
  constructor(outputDir: string, runner = process.ppid) {
    this.#folder = path.join(outputDir, `.intentwright-${runner}`);
  }

  /** Adds an entry to a log that every worker can read. A short append is atomic, so this takes no lock. */
  append(log: string, entry: unknown): void {
    fs.mkdirSync(this.#folder, { recursive: true });
    fs.appendFileSync(path.join(this.#folder, log), `${JSON.stringify(entry)}\n`);
  }

  /** The entries of a log, in the one order that all workers see. */
  read<Entry>(log: string): Entry[] {
    const lines = readText(path.join(this.#folder, log))?.split('\n') ?? [];
    return lines.slice(0, -1).map((line) => JSON.parse(line) as Entry);
  }

  /** Does `work` once in the run: other workers, and retries, wait for its result. A failure is not kept. */
  once<Result>(key: string, work: () => Promise<Result>, waitMs: number): Promise<Result> {
    const log = `once-${createHash('sha256').update(key).digest('hex').slice(0, 20)}`;
    return withLock(
      path.join(this.#folder, log),
      async () => {
        const [done] = this.read<{ result: Result }>(log);
        if (done) return done.result;
        const result = await work();
        this.append(log, { result });
        return result;
      },
      waitMs,
    );
  }
}

/** Keeps one outage from stalling every test: once calls fail in a row, all workers fail at once for a while. */
import type { Run } from '../store/run.js';
import { ModelError } from './failure.js';

const FAILURES_TO_OPEN = 2;
export const PAUSE_MS = 15_000;
const LOG = 'breaker';

/** An entry with no `cause` is an answer, which ends the outage. */
interface Entry {
  endpoint: string;
  cause?: string;
  until: number;
}

export class Breaker {
  readonly #run: Run;
  readonly #endpoint: string;

  constructor(run: Run, endpoint: string) {
    this.#run = run;
    this.#endpoint = endpoint;
  }

  #outage(): Entry[] {
    const entries = this.#run.read<Entry>(LOG).filter(({ endpoint }) => endpoint === this.#endpoint);
    return entries.slice(entries.findLastIndex(({ cause }) => !cause) + 1);
  }

  /** Throws during a pause. The first call after one goes through, and the pause lasts for the others while it tries. */
  admit(): void {
    const outage = this.#outage();
    const last = outage.at(-1);
    if (!last || outage.length < FAILURES_TO_OPEN) return;
    const left = last.until - Date.now();
    if (left > 0)
      throw new ModelError(
        'paused',
        `The model was not asked, because the last calls to it failed. It will be tried again in ${Math.ceil(left / 1000)} s. ${last.cause}`,
      );
    this.#run.append(LOG, { ...last, until: Date.now() + PAUSE_MS });
  }

  failed({ message, retryAfterMs = 0 }: ModelError): void {
    this.#run.append(LOG, {
      endpoint: this.#endpoint,
      cause: message,
      until: Date.now() + Math.max(PAUSE_MS, retryAfterMs),
    });
  }

  answered(): void {
    if (this.#outage().length > 0) this.#run.append(LOG, { endpoint: this.#endpoint, until: 0 });
  }
}

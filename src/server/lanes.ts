/** Lets one piece of work at a time into an environment, and `most` in all. The earliest that can go, goes. */

interface Waiting {
  environment: string | undefined;
  start: () => void;
}

export class Lanes {
  readonly #busy = new Set<string | undefined>();
  readonly #waiting: Waiting[] = [];
  readonly #most: number;

  constructor(most: number) {
    this.#most = most;
  }

  #admit(): void {
    while (this.#busy.size < this.#most) {
      const at = this.#waiting.findIndex(({ environment }) => !this.#busy.has(environment));
      const [next] = at < 0 ? [] : this.#waiting.splice(at, 1);
      if (!next) return;
      this.#busy.add(next.environment);
      next.start();
    }
  }

  /** Rejects with the signal's reason if that comes while it waits. `urgent` work goes before all that is waiting. */
  async run<Result>(
    { environment, signal, urgent }: { environment: string | undefined; signal: AbortSignal; urgent?: boolean },
    work: () => Promise<Result>,
  ): Promise<Result> {
    signal.throwIfAborted();
    await new Promise<void>((resolve, reject) => {
      const leave = (): void => {
        this.#waiting.splice(this.#waiting.indexOf(waiting), 1);
        reject(signal.reason as Error);
      };
      const start = (): void => {
        signal.removeEventListener('abort', leave);
        resolve();
      };
      const waiting = { environment, start };
      signal.addEventListener('abort', leave);
      this.#waiting[urgent ? 'unshift' : 'push'](waiting);
      this.#admit();
    });
    try {
      return await work();
    } finally {
      this.#busy.delete(environment);
      this.#admit();
    }
  }
}

/** The time that one step has. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { selectorFor } from './selector.js';

/** A warm step is over by then, and never pays for a clock. */
const HEAD_START = 150;
/** An element that is found at the last moment still gets this long to be acted on. */
const GRACE = 1000;
const PAUSES = [20, 40, 60, 100, 100, 150, 200];

export class Clock {
  readonly #limit: number | Page;
  readonly #deadline: () => number;
  #controller = new AbortController();
  #timers: NodeJS.Timeout[] = [];
  #started = performance.now();
  #notBefore = 0;
  #pauses = 0;
  /** The wait for nothing has begun. */
  #waiting = false;

  /**
   * `limit` is in milliseconds, with 0 for none, or a page whose default action timeout applies.
   * `deadline` is when the test's own timeout is about to cut the step off without a word of why.
   */
  constructor(limit: number | Page, deadline: () => number) {
    this.#limit = limit;
    this.#deadline = deadline;
    this.#start();
  }

  #after(ms: number, then: () => void): void {
    if (ms < 2 ** 31) this.#timers.push(setTimeout(then, Math.max(ms, 0)));
  }

  #expire(controller: AbortController): void {
    const left = this.#notBefore - performance.now();
    if (left > 0 && !controller.signal.aborted) this.#after(left, () => this.#expire(controller));
    else controller.abort();
  }

  #start(): void {
    const controller = (this.#controller = new AbortController());
    const limit = this.#limit;
    const expire = (): void => this.#expire(controller);
    this.#started = performance.now();
    this.#after(this.#deadline() - Date.now(), expire);
    if (typeof limit === 'number') return this.#after(limit || Infinity, expire);
    // Playwright does not tell what `setDefaultTimeout` was given, but it will time a wait for nothing by it.
    this.#after(HEAD_START, () => {
      this.#waiting = true;
      limit
        .locator(selectorFor({ op: 'never' }))
        .textContent({ signal: controller.signal })
        .catch(expire);
    });
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  get expired(): boolean {
    return this.signal.aborted;
  }

  get elapsed(): number {
    return performance.now() - this.#started;
  }

  /** Waits before the next look at the page, a little longer each time. */
  async pause(): Promise<void> {
    await sleep(PAUSES[this.#pauses++] ?? PAUSES.at(-1), undefined, { signal: this.signal }).catch(() => undefined);
  }

  /** The element has been found, and the action is about to begin. */
  grant(): void {
    this.#notBefore = performance.now() + GRACE;
    if (this.expired) this.#expire((this.#controller = new AbortController()));
  }

  /** A model's time is not the page's: the clock starts afresh when `work` is done. */
  async excluding<Result>(work: () => Promise<Result>): Promise<Result> {
    this.stop();
    try {
      return await work();
    } finally {
      this.#start();
    }
  }

  stop(): void {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
    // Aborting builds an error with its stack, which a warm step has no use for.
    if (this.#waiting) this.#controller.abort();
  }
}

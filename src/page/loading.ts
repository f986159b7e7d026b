/** Tells whether a page has finished loading, which is when a missing element starts to mean something. */
import type { Page, Request } from '@playwright/test';
import { selectorFor } from './selector.js';
import type { Activity } from './types.js';

/** The page must have kept its size for this long. */
const QUIET = 100;
/** A page that never stops changing, such as one with a ticker, counts as settled after this long. */
const RESTLESS = 1500;
/** A request that outlasts this is a long poll. */
const ENDLESS = 10_000;
/** A spinner or an image that outlasts this has no bearing on the rest of the page. */
const ORNAMENT = 5000;
const CONTENT_REQUESTS = new Set(['document', 'script', 'fetch', 'xhr']);

const firstSeen = new WeakMap<Request, number>();

async function isFetching(page: Page): Promise<boolean> {
  return (await page.requests()).some((request) => {
    if (
      !CONTENT_REQUESTS.has(request.resourceType()) ||
      request.failure() ||
      request.redirectedTo() ||
      request.timing().responseEnd >= 0
    )
      return false;
    if (request.existingResponse()?.headers()['content-type']?.includes('event-stream')) return false;
    if (!firstSeen.has(request)) firstSeen.set(request, request.timing().startTime || Date.now());
    return Date.now() - (firstSeen.get(request) ?? 0) < ENDLESS;
  });
}

export class Loading {
  readonly #page: Page;
  readonly #since = performance.now();
  #size = -1;
  #changed = 0;
  #lastBusy = performance.now();
  /** What showed, at the last look, that the page was loading. */
  sign: string | undefined;

  constructor(page: Page) {
    this.#page = page;
  }

  /** Looks at the page, and returns for how many milliseconds it has been settled. */
  async settledFor(): Promise<number> {
    const [text, fetching] = await Promise.all([
      this.#page.locator(selectorFor({ op: 'activity' })).textContent({ timeout: 0 }),
      isFetching(this.#page),
    ]);
    const { loading, size } = JSON.parse(text ?? '') as Activity;
    const now = performance.now();
    const lasting = now - this.#since > ORNAMENT;
    const signs = {
      document: 'its document has not loaded',
      busy: 'a part of it is marked busy',
      spinner: 'it shows a spinner',
    };
    this.sign = fetching
      ? 'a request is under way'
      : loading && (loading === 'busy' || !lasting)
        ? signs[loading]
        : undefined;
    if (this.sign) this.#lastBusy = now;
    if (size !== this.#size) [this.#size, this.#changed] = [size, now];
    const calm = now - this.#lastBusy;
    const still = Math.max(now - this.#changed, calm - RESTLESS);
    return Math.min(calm, still) >= QUIET ? Math.min(calm, still) : 0;
  }
}

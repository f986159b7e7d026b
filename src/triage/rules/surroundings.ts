/** What a run as a whole says of its sites. Pure. */
import { groupBy } from '../../intent/cache/group.js';
import type { Exchange } from '../../intent/evidence/observation.js';
import { routePattern } from '../../store/routes.js';
import { answered, originOf } from '../evidence/attempt.js';
import { isInterruption, outageKey } from './outage.js';
import type { Spread, Surroundings } from './scene.js';

/** Of the tests that passed: the URLs that served them, and the marks of the errors that they met. */
export interface Passes {
  served: Set<string>;
  noise: Set<string>;
}

/** `exchanges` are those of the tests that failed. */
export function surroundingsOf(exchanges: Exchange[], { served, noise }: Passes): Surroundings {
  const all = new Set([...served, ...answered(exchanges.filter(({ assumed }) => !assumed))]);
  const spreadOf = (some: Exchange[]): Spread => ({
    requests: some.length,
    routes: new Set(some.map(({ url }) => routePattern(url))).size,
    wasServed: some.some(({ method, url }) => method === 'GET' && all.has(url)),
  });
  const down = [...groupBy(exchanges.filter(isInterruption), outageKey)];
  return {
    noise,
    proven: new Set([...served].map(originOf)),
    up: new Set([...all].map(originOf)),
    down: new Map(down.map(([key, some]) => [key, spreadOf(some)])),
  };
}

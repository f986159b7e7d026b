/** What the specs of a Postman collection import from `intentwright/kit`. */
import type { APIRequestContext } from '@playwright/test';
import { apiOn } from '../runtime/fixture.js';
import type { Run } from './runtime/run.js';
import type { Start } from './runtime/start.js';

export type { Json } from '../runtime/reply.js';
export { at, contentsOf, fitsSchema, has, lengthOf, pathIn, timeOf } from './runtime/values.js';

/** Starts a run of a collection's requests against the environment. */
export async function collectionOn(request: APIRequestContext, start: Start = {}): Promise<Run> {
  const { Run } = await import('./runtime/run.js');
  return new Run(apiOn(request), start);
}

/** What a collection's tests lack, by request. Pure. */
import type { Skipped } from '../../scenario/types.js';
import { overrideOf } from './placeholders.js';
import { sourcesOf } from './plan.js';
import { variablesIn, type Request } from './requests.js';
import { placeOf } from './types.js';

/** Why each request that cannot go to an environment without `writes` is left out. */
export function heldBack(requests: Request[]): Map<Request, string> {
  const reasons = new Map<Request, string>();
  const isTangled = requests.some(({ jumps }) => jumps) && requests.some(({ writes }) => writes);
  // Only what a request reads counts here, and not what it may leave as it was.
  const readers = requests.map((one) => ({ ...one, sets: new Map([...one.sets.keys()].map((name) => [name, true])) }));
  for (const [index, sources] of sourcesOf(readers).entries()) {
    const request = requests[index] as Request;
    const source = sources.map((one) => requests[one] as Request).find((one) => reasons.has(one));
    if (request.writes) reasons.set(request, 'It may change data');
    else if (source) reasons.set(request, `It needs a variable from "${source.name}", which is left out`);
    else if (isTangled) reasons.set(request, 'Scripts choose the order of requests, some of which may change data');
  }
  return reasons;
}

/** `isUnknown` tells the variables that nothing gives a value. */
export function lossesOf(
  request: Request,
  held: string | undefined,
  values: Map<string, unknown>,
  isUnknown: (name: string) => boolean,
): Skipped[] {
  const what = placeOf(request);
  if (held) return [{ what, reason: `${held}, and the environment does not set writes: true.` }];
  const unknown = [...variablesIn(request.template, values)].filter(isUnknown);
  const reasons = [
    ...request.gaps.map((gap) => `${gap}. The test fails there until this is written by hand.`),
    ...request.notes,
    ...unknown.map((name) => `{{${name}}} has no value. Name an environment file, or set ${overrideOf(name)}.`),
  ];
  return [...new Set(reasons)].map((reason) => ({ what, reason, partly: true }));
}

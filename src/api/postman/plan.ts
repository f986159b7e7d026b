/**
 * Divides a collection into tests that can each run alone. Newman runs it in order, so any request may rely on the
 * variables, the cookies and the changes of those before it. Pure.
 */

/** A request that needs more than this to be sent before it joins their test, rather than repeat them. */
const MOST_REPEATED = 3;
/** Stands for a variable whose name is worked out as the script runs. */
export const ANY = '*';

export interface Needs {
  /** The variables that it uses before it has surely set them. */
  reads: Set<string>;
  /** With true for those that it sets whatever happens. */
  sets: Map<string, boolean>;
  /** It changes what later requests see, and cannot be repeated. */
  changes: boolean;
  /** Changes are seen by the later requests of the same realm. */
  realm: string;
  givesCookies: boolean;
  takesCookies: boolean;
  /** It may choose the request that comes next. */
  jumps: boolean;
}

export interface Plan {
  /** The requests that the test answers for, by their index. Each is in one test. */
  own: number[];
  /** Requests of other tests, sent again for what they set. One may be here twice. */
  repeated: number[];
}

/** For each request, the earlier ones that its variables come from. */
export function sourcesOf(requests: Needs[]): number[][] {
  const setters = new Map<string, number>();
  return requests.map(({ reads, sets }, index) => {
    // A variable that it may not set can keep its earlier value.
    const names = [...reads, ...[...sets].flatMap(([name, surely]) => (surely ? [] : name))];
    const wanted = names.includes(ANY) ? [...setters.keys()] : names.length > 0 ? [...names, ANY] : [];
    const sources = wanted.flatMap((name) => setters.get(name) ?? []);
    for (const name of sets.keys()) setters.set(name, index);
    return sources;
  });
}

export function planOf(requests: Needs[]): Plan[] {
  if (requests.some(({ jumps }) => jumps)) return [{ own: [...requests.keys()], repeated: [] }];
  const sources = sourcesOf(requests);
  const lastChange = new Map<string, number>();
  let cookieGivers: number[] = [];
  /** Only for a request that can be repeated: all that it needs. */
  const repeatable = new Map<number, number[]>();
  const plans: Plan[] = [];
  for (const [index, { changes, realm, givesCookies, takesCookies }] of requests.entries()) {
    const direct = [...(sources[index] ?? []), lastChange.get(realm) ?? [], takesCookies ? cookieGivers : []].flat();
    const repeated = [
      ...new Set(direct.flatMap((one) => (repeatable.has(one) ? [one, ...(repeatable.get(one) ?? [])] : []))),
    ];
    const joined = [...new Set(direct.flatMap((one) => (repeatable.has(one) ? [] : (plans[one] ?? []))))];
    const [plan = { own: [], repeated: [] }, ...others] = joined;
    for (const one of [index, ...others.flatMap(({ own }) => own)]) {
      plan.own.push(one);
      plans[one] = plan;
    }
    for (const one of [...others.flatMap((other) => other.repeated), ...repeated]) plan.repeated.push(one);
    if (!changes && joined.length === 0 && repeated.length <= MOST_REPEATED) repeatable.set(index, repeated);
    // This test now has all those cookies, so the later requests that want them join it.
    else if (takesCookies && cookieGivers.length > MOST_REPEATED) cookieGivers = [index];
    if (changes) lastChange.set(realm, index);
    if (givesCookies) cookieGivers.push(index);
  }
  return [...new Set(plans)].map(({ own, repeated }) => ({ own: own.toSorted((one, other) => one - other), repeated }));
}

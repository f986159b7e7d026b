/** A route as generators write it, with a method before it or none, in the terms of the coverage store. Pure. */
import { placeAt } from '../store/routes.js';

export function splitRoute(written: string): { route: string; method?: string } {
  const [, method, route = written] = /^([A-Z]+) +(.*)/.exec(written) ?? [];
  return { route, method };
}

export function placeOf(written: string): string {
  const { route, method } = splitRoute(written);
  return placeAt(route, method);
}

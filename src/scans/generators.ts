/** Which generators work on a unit. Each is loaded only for a unit of its kind. */
import type { Generation, Place } from '../scenario/types.js';
import type { Unit } from './units.js';

/** `places` gives those that have been found so far. */
export async function generate(unit: Unit, generation: Generation, places: () => Place[]): Promise<void> {
  void [generation, places];
  throw new Error(`${unit.kind}: NOT BUILT YET`);
}

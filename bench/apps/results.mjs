// Runs a spec cold and then warm, and prints what came of it.
import { project } from './workspace.mjs';

export function printFailures(tests) {
  for (const { title, error } of tests.filter(({ passed }) => !passed))
    console.log(`  FAILED ${title}: ${error.split('\n').slice(0, 4).join(' | ').slice(0, 500)}`);
}

/** Returns how many tests passed both times. The warm run must heal nothing and leave the cache as it was. */
export async function coldThenWarm(name, spec, options) {
  const suite = project(name);
  const cold = await suite.test(spec, options);
  const recorded = suite.caches();
  printFailures(cold);
  const warm = await suite.test(spec, options);
  printFailures(warm.filter((_, i) => cold[i].passed));
  const passes = (tests) => `${tests.filter(({ passed }) => passed).length} of ${tests.length}`;
  const heals = warm.flatMap(({ annotations }) => annotations).filter(({ type }) => type === 'healed');
  const steady = suite.caches() === recorded;
  console.log(
    `${name}: cold ${passes(cold)}, warm ${passes(warm)}, ${heals.length} warm heals, cache ${steady ? 'unchanged' : 'CHANGED'}`,
  );
  const passed = warm.filter((one, i) => one.passed && cold[i].passed).length;
  return { passed, total: cold.length, steady: steady && heals.length === 0 };
}

/** Scrolls through virtual lists, so that a row that is merely not rendered gets its chance to be seen. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Clock } from './clock.js';
import { Loading } from './loading.js';
import type { ScrollStep } from './protocol.js';
import type { View } from './view.js';

const MOST_SCREENS = 1000;
/** Two frames, in which a list hears of the scroll and draws its new rows. */
const RENDER = 35;
const ROWS_LOADING = 1000;

/** `none`: the view has no virtual list. `unfinished`: the time or the bounds ran out first. */
export type Sweep = 'none' | 'found' | 'not found' | 'unfinished';

/** Calls `look` on every screen. Stays where it returns true, and otherwise scrolls back. */
export async function sweep(view: View, clock: Clock, look: () => Promise<boolean>): Promise<Sweep> {
  const scroll = async (step: ScrollStep): Promise<boolean> => {
    const { answers } = await view.askAll('scroll', () => ({ step }));
    return answers.some(({ answer }) => answer.more);
  };
  if (!(await scroll('start'))) return 'none';
  const loading = new Loading(view.page);
  let more = true;
  for (let screen = 0; more && screen < MOST_SCREENS && !clock.expired; screen++) {
    const since = performance.now();
    let blank;
    do {
      await sleep(RENDER);
      [blank] = await Promise.all([scroll('measure'), loading.settledFor()]);
    } while ((blank || loading.sign) && performance.now() - since < ROWS_LOADING && !clock.expired);
    if (await look()) return 'found';
    more = await scroll('next');
  }
  await scroll('restore');
  return more ? 'unfinished' : 'not found';
}

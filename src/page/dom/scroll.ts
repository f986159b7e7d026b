/** Moves through virtual lists, one screen at a time. */
import type { ScrollStep } from '../protocol.js';
import { ROW } from './roles.js';
import { cellsOf } from './rows.js';
import { all, attribute, contains, lineage } from './tree.js';
import { contiguous, runIn, viewOf, virtualAround, virtualIn, WIDEST_GAP } from './virtual.js';
import { styleOf } from './visible.js';

/** The share of a view to move by, so that nothing falls between two screens. */
const STRIDE = 0.85;

/** The lists that a sweep has still to go through, and where they stood before it. */
let ahead: Element[] = [];
let origins = new Map<Element, ScrollToOptions>();
/** Those that leave out rows, and those that leave out columns. */
let tall: Element[] = [];
let wide: Element[] = [];

/** For each list, how far past the top of its view the rows reached when they were last measured. */
const reaches = new Map<Element, number>();

/** Returns false if the rows do not fill the view yet. */
function measure(scroller: Element): boolean {
  const [{ rows }, view] = [runIn(scroller), viewOf(scroller)];
  const first = rows.find((row) => row.bottom > view.top);
  const { top, bottom } = contiguous(rows, first);
  const fills =
    first !== undefined &&
    (top <= view.top + WIDEST_GAP || scroller.scrollTop === 0) &&
    bottom >= view.bottom - first.height / 2;
  reaches.set(scroller, fills ? bottom - view.top - first.height : 0);
  return fills;
}

/** The scrollers of grids that draw fewer columns than they say they have. */
const hidingColumns = (root: Element): Element[] =>
  all([root], '[aria-colcount]').flatMap((grid) => {
    const row = all([grid], ROW).at(-1);
    if (!row || cellsOf(row).length >= Number(attribute(grid, 'aria-colcount'))) return [];
    return (
      lineage(row).find((at) => at.scrollWidth > at.clientWidth + 8 && /auto|scroll/.test(styleOf(at).overflowX)) ?? []
    );
  });

const move = (scroller: Element, to: ScrollToOptions): void => scroller.scrollTo({ ...to, behavior: 'instant' });

/** Goes across and then down. Returns false at the end. */
function advance(scroller: Element): boolean {
  const { scrollTop, scrollLeft, clientHeight, clientWidth } = scroller;
  if (wide.includes(scroller)) {
    move(scroller, { left: scrollLeft + clientWidth * STRIDE });
    if (scroller.scrollLeft > scrollLeft) return true;
    move(scroller, { left: 0 });
  }
  if (tall.includes(scroller))
    move(scroller, { top: scrollTop + Math.max(clientHeight * STRIDE, reaches.get(scroller) ?? 0) });
  return scroller.scrollTop > scrollTop;
}

/** `root` says where to look for lists: within it and around it. */
export function scroll(root: Element, step: ScrollStep): { more: boolean } {
  switch (step) {
    case 'start': {
      const around = virtualAround(root);
      tall = [...virtualIn([root]), ...(around && !contains(root, around) ? [around] : [])];
      wide = hidingColumns(root);
      ahead = [...new Set([...tall, ...wide])];
      origins = new Map(ahead.map((scroller) => [scroller, { top: scroller.scrollTop, left: scroller.scrollLeft }]));
      reaches.clear();
      for (const scroller of tall) move(scroller, { top: 0 });
      for (const scroller of wide) move(scroller, { left: 0 });
      return { more: ahead.length > 0 };
    }
    case 'measure':
      return {
        more: ahead
          .filter((scroller) => tall.includes(scroller))
          .map(measure)
          .includes(false),
      };
    case 'next':
      ahead = ahead.filter(advance);
      return { more: ahead.length > 0 };
    case 'restore':
      for (const [scroller, origin] of origins) move(scroller, origin);
      return { more: false };
  }
}

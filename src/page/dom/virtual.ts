/** Lists that render only the rows in view. */
import { ROW } from './roles.js';
import { isHeaderRow } from './rows.js';
import { all, attribute, lineage, memo, type Region } from './tree.js';
import { boxOf, styleOf } from './visible.js';

/** Between rows, or between the last row and the end of its list. */
export const WIDEST_GAP = 100;

const scrolls = (element: Element): boolean =>
  element.scrollHeight > element.clientHeight + 8 &&
  element.clientHeight > 30 &&
  (element === document.scrollingElement || /auto|scroll/.test(styleOf(element).overflowY));

/** The run of rows that makes up most of what a scroller holds, and the height of all else in it. */
export function runIn(scroller: Element): { rows: DOMRect[]; others: number } {
  let others = 0;
  for (let at: Element | undefined = scroller; at;) {
    const filled: Element[] = [...(at.shadowRoot ?? at).children].filter(
      (child) => child.textContent.trim() && boxOf(child).width > 0,
    );
    const heights = filled.map((child) => boxOf(child).height);
    const extent = heights.reduce((sum, height) => sum + height, 0);
    const tallest = heights.reduce((most, height) => Math.max(most, height), 0);
    if (filled.length >= 3 && tallest < extent / 2)
      return { rows: filled.map(boxOf).toSorted((a, b) => a.top - b.top), others };
    others += extent - tallest;
    at = filled[heights.indexOf(tallest)];
  }
  return { rows: [], others };
}

export function viewOf(scroller: Element): { top: number; bottom: number } {
  const top = scroller === document.scrollingElement ? 0 : boxOf(scroller).top + scroller.clientTop;
  return { top, bottom: top + scroller.clientHeight };
}

/** How far the rows around `start` reach without a hole. A list may keep its focused row drawn, far from the rest. */
export function contiguous(rows: DOMRect[], start: DOMRect | undefined): { top: number; bottom: number } {
  let { top, bottom } = start ?? { top: 0, bottom: 0 };
  for (const row of rows)
    if (row.top - bottom < Math.max(row.height * 2, WIDEST_GAP)) bottom = Math.max(bottom, row.bottom);
  for (const row of rows.toReversed())
    if (top - row.bottom < Math.max(row.height * 2, WIDEST_GAP)) top = Math.min(top, row.top);
  return { top, bottom };
}

/** Much of what the element scrolls through is blank, beyond a run of rows that fills its view. */
const isVirtual = memo((scroller: Element): boolean => {
  // A grid may draw its scrollbar as an empty element that scrolls.
  if (!scrolls(scroller) || !(scroller.shadowRoot ?? scroller).textContent.trim()) return false;
  const stated = statedCount([scroller.closest('[aria-rowcount]') ?? scroller]) ?? 0;
  const marked = scroller.querySelectorAll(`${ROW},[aria-setsize]`).length;
  if (stated > marked && marked > 0) return true;
  const { rows, others } = runIn(scroller);
  const height = rows.reduce((sum, row) => sum + row.height, 0) / rows.length;
  const run = contiguous(rows, rows[rows.length >> 1]);
  const strays = rows.filter((row) => row.top < run.top || row.bottom > run.bottom);
  // One stray row like the others is kept for its focus. Anything else apart from the run is an ordinary page's content.
  const spanned = strays.length === 1 && Math.abs((strays[0]?.height ?? 0) - height) < 2 ? [run] : [run, ...strays];
  const bottom = spanned.reduce((most, part) => Math.max(most, part.bottom), -Infinity);
  const drawn = bottom - spanned.reduce((least, part) => Math.min(least, part.top), Infinity) + others;
  return (
    rows.length > 0 &&
    drawn > scroller.clientHeight * 0.7 &&
    scroller.scrollHeight - drawn > Math.max(scroller.clientHeight / 2, height * 4)
  );
});

/** The number of rows that a grid or list says it has. -1 means that it does not know. */
export function statedCount(region: Region): number | undefined {
  const [grid] = all(region, '[aria-rowcount]');
  if (!grid) {
    const [item] = all(region, '[aria-setsize]');
    return item && Number(attribute(item, 'aria-setsize'));
  }
  const count = Number(attribute(grid, 'aria-rowcount'));
  return count < 0 ? count : count - all([grid], ROW).filter(isHeaderRow).length;
}

export const virtualAround = (element: Element): Element | undefined =>
  [...lineage(element), document.documentElement].find(isVirtual);

export const virtualIn = (region: Region): Element[] =>
  all(region, 'html,div,ul,ol,tbody,section,main,[role],[class]').filter(isVirtual);

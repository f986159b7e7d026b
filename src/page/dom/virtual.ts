/** Lists that render only the rows in view. */
import { isHeaderRow } from './rows.js';
import { ROW } from './roles.js';
import { all, attribute, contains, lineage, memo, type Region } from './tree.js';
import { boxOf, styleOf } from './visible.js';

const scrolls = (element: Element): boolean =>
  element.scrollHeight > element.clientHeight + 8 &&
  element.clientHeight > 30 &&
  (element === document.scrollingElement || /auto|scroll/.test(styleOf(element).overflowY));

/** Much of what the element scrolls through is blank, beyond a run of rows that fills its view. */
const isVirtual = memo((scroller: Element): boolean => {
  if (!scrolls(scroller)) return false;
  if (
    (statedCount([scroller.closest('[aria-rowcount]') ?? scroller]) ?? 0) >
    scroller.querySelectorAll(`${ROW},[aria-setsize]`).length
  )
    return true;
  let others = 0;
  for (let at: Element | undefined = scroller; at;) {
    const filled: Element[] = [...(at.shadowRoot ?? at).children].filter(
      (child) => child.textContent.trim() && boxOf(child).width > 0,
    );
    const heights = filled.map((child) => boxOf(child).height);
    const extent = heights.reduce((sum, height) => sum + height, 0);
    const tallest = heights.reduce((most, height) => Math.max(most, height), 0);
    if (filled.length >= 3 && tallest < extent / 2) {
      const span =
        filled.reduce((most, child) => Math.max(most, boxOf(child).bottom), -Infinity) -
        filled.reduce((least, child) => Math.min(least, boxOf(child).top), Infinity);
      return (
        span + others > scroller.clientHeight * 0.7 &&
        scroller.scrollHeight - span - others > Math.max(scroller.clientHeight / 2, (span / filled.length) * 4)
      );
    }
    others += extent - tallest;
    at = filled[heights.indexOf(tallest)];
  }
  return false;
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

/** The lists that a sweep has still to go through, and where they stood before it. */
let ahead: Element[] = [];
let origins = new Map<Element, number>();

/** Moves through the virtual lists around and within `root`, one screen at a time. */
export function scroll(root: Element, step: 'start' | 'next' | 'restore'): { more: boolean } {
  const move = (scroller: Element, top: number): void => scroller.scrollTo({ top, behavior: 'instant' });
  if (step === 'restore') {
    for (const [scroller, top] of origins) move(scroller, top);
    return { more: false };
  }
  if (step === 'start') {
    const around = virtualAround(root);
    ahead = [...virtualIn([root]), ...(around && !contains(root, around) ? [around] : [])];
    origins = new Map(ahead.map((scroller) => [scroller, scroller.scrollTop]));
    for (const scroller of ahead) move(scroller, 0);
    return { more: ahead.length > 0 };
  }
  ahead = ahead.filter((scroller) => {
    const before = scroller.scrollTop;
    move(scroller, before + scroller.clientHeight * 0.85);
    return scroller.scrollTop > before;
  });
  return { more: ahead.length > 0 };
}

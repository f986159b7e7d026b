/** What a person can see and reach. */
import { all, childrenOf, closest, contains, isElement, lineage, memo, parentOf } from './tree.js';

export const DIALOG = 'dialog,[role=dialog],[role=alertdialog],[aria-modal=true],.modal';

export const styleOf = memo((element: Element) => getComputedStyle(element));

export const boxOf = memo((node: Node): DOMRect => {
  if (isElement(node)) return node.getBoundingClientRect();
  const range = document.createRange();
  range.selectNode(node);
  return range.getBoundingClientRect();
});

export const sameLine = (a: DOMRect, b: DOMRect): boolean =>
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > Math.min(a.height, b.height) / 2;

export const sameColumn = (a: DOMRect, b: DOMRect): boolean =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0;

export const distance = (a: DOMRect, b: DOMRect): number =>
  Math.hypot(Math.max(0, a.left - b.right, b.left - a.right), Math.max(0, a.top - b.bottom, b.top - a.bottom));

const hasArea = (node: Node): boolean => boxOf(node).width > 0 && boxOf(node).height > 0;

/** Visible in Playwright's sense, which includes transparent controls laid over a drawing of themselves. */
export const isVisible: (element: Element) => boolean = memo((element) => {
  if (styleOf(element).display === 'contents')
    return [...childrenOf(element)].some((child) => (isElement(child) ? isVisible(child) : hasArea(child)));
  return element.checkVisibility({ visibilityProperty: true }) && hasArea(element);
});

/** Takes up space, as a container whose content is all floated or positioned still does. */
export const isPresent = (element: Element): boolean =>
  isVisible(element) || (element.checkVisibility() && [...element.children].some(isPresent));

/** The element hides all it holds from the eye, though perhaps not from a screen reader. */
export const conceals = memo((element: Element): boolean => {
  const style = styleOf(element);
  if (style.opacity === '0') return true;
  const lifted = style.position === 'absolute' || style.position === 'fixed';
  const clips = style.overflow !== 'visible' && style.display !== 'inline' && style.display !== 'contents';
  if ((!lifted && !clips) || element === document.body || element === document.documentElement) return false;
  const box = boxOf(element);
  if (clips && (box.width <= 1 || box.height <= 1)) return true;
  if (!lifted) return false;
  if (/^rect\([01]px,? [01]px/.test(style.getPropertyValue('clip'))) return true;
  if (style.position === 'fixed')
    return box.right < 0 || box.bottom < 0 || box.left >= innerWidth || box.top >= innerHeight;
  // Only an authored offset counts: a row scrolled out of its list has a negative box too.
  return Math.min(parseFloat(style.left), parseFloat(style.top)) <= -999 && Math.min(box.right, box.bottom) < 0;
});

export const isConcealed = (element: Element): boolean => lineage(element).some(conceals);

function elementAt(x: number, y: number): Element | null {
  let found = document.elementFromPoint(x, y);
  for (let inner; found?.shadowRoot && (inner = found.shadowRoot.elementFromPoint(x, y)) && inner !== found;)
    found = inner;
  return found;
}

/** A click on the middle of what the viewport shows of the element would reach it. */
export function isOnTop(element: Element): boolean {
  const box = boxOf(element);
  const middle = (from: number, to: number, size: number): number => (Math.max(from, 0) + Math.min(to, size)) / 2;
  const top = elementAt(middle(box.left, box.right, innerWidth), middle(box.top, box.bottom, innerHeight));
  return top !== null && contains(element, top);
}

const fillsViewport = (element: Element): boolean =>
  styleOf(element).position === 'fixed' &&
  boxOf(element).width >= innerWidth * 0.9 &&
  boxOf(element).height >= innerHeight * 0.9;

/** The page shows through it, which tells a backdrop from the shell of an app. */
function dims(element: Element | null): boolean {
  if (!element || !fillsViewport(element) || !isVisible(element)) return false;
  const { backgroundColor, opacity, backdropFilter } = styleOf(element);
  const alpha = Number(/(?:^rgba.*,|\/) ([\d.]+)\)$/.exec(backgroundColor)?.[1] ?? 1) * Number(opacity);
  return (alpha > 0 && alpha < 1) || (backdropFilter !== 'none' && opacity !== '0');
}

/** A dialog that the markup does not call one: a backdrop with content, or a layer on top of a backdrop. */
function isOverlay(layer: Element): boolean {
  if (!/fixed|absolute|relative/.test(styleOf(layer).position) || !layer.firstElementChild) return false;
  return dims(layer) || ([layer.previousElementSibling, layer.nextElementSibling].some(dims) && isOnTop(layer));
}

export const dialogAround = (element: Element): Element | undefined =>
  closest(element, DIALOG) ?? lineage(element).find(isOverlay);

/** The dialog, of any markup, that is in the middle of the screen. */
export function dialogInView(): Element | undefined {
  const middle = elementAt(innerWidth / 2, innerHeight / 2);
  return middle ? dialogAround(middle) : undefined;
}

/** The backdrop of a modal, whether or not the modal says that it is one. */
const backdrop = memo((): Element | undefined => {
  const corner = elementAt(4, innerHeight - 4);
  return corner ? lineage(corner).find((at) => at.matches(':modal') || fillsViewport(at)) : undefined;
});

export const hasModal = memo((): boolean =>
  all([document.documentElement], 'dialog[open],[aria-modal=true]').some(isVisible),
);

export function isBlocked(element: Element): boolean {
  if (closest(element, '[inert]')) return true;
  const cover = backdrop(null);
  if (!cover || contains(cover, element)) return false;
  // A dialog or a popup beside the backdrop is above it as a whole, even where its content is scrolled out of view.
  const layers = lineage(element).filter(
    (at) => at === element || at.matches(DIALOG) || /fixed|absolute/.test(styleOf(at).position),
  );
  return !layers.some((layer) => !contains(layer, cover) && isOnTop(layer));
}

/** Links and tabs have no attribute for their state, so pages give it in a class, often on the item around them. */
export function hasStateClass(element: Element, classes: string): boolean {
  const item = element.matches('a,button') ? element.parentElement : null;
  return element.matches(classes) || Boolean(item?.matches('li') && item.matches(classes));
}

export function isDisabled(element: Element): boolean {
  if (element.matches(':disabled')) return true;
  for (let at: Element | null = element; at; at = parentOf(at))
    if (at.hasAttribute('aria-disabled')) return at.ariaDisabled === 'true';
  return !element.matches('input,select,textarea') && hasStateClass(element, '.disabled');
}

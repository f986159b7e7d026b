/** Finds the elements whose source text may hold some words. It reads no styles, so it is quick on any page. */
import { roughTest } from '../text.js';
import type { Text } from '../types.js';
import { isElement, memo, parentOf, treesOf, type Region } from './tree.js';

export const NEVER_DRAWN = new Set([
  'script',
  'style',
  'template',
  'noscript',
  'head',
  'title',
  'desc',
  'iframe',
  'datalist',
]);

/** An element with this many children is a long list. */
const WIDE = 100;
/** An element with this much text is a container: looking inside it is quicker than reading it whole. */
const HEAVY = 10_000;

type Parent = Element | ShadowRoot;
type Entry = [child: Element, text: string];

const heavy = new WeakSet<Node>();
const lists = new WeakMap<Node, { entries: Entry[]; observer: MutationObserver }>();

export const rawText = memo((node: Node): string => node.textContent ?? '');

/** The rows of a long list with their texts, which are kept until anything in the list changes. */
function rowsOf(list: Parent): Entry[] {
  const known = lists.get(list);
  if (known?.observer.takeRecords().length === 0) return known.entries;
  known?.observer.disconnect();
  const observer = new MutationObserver(() => {
    observer.disconnect();
    lists.delete(list);
  });
  observer.observe(list, { subtree: true, childList: true, characterData: true });
  const entries: Entry[] = [];
  for (let child = list.firstElementChild; child; child = child.nextElementSibling)
    entries.push([child, child.textContent]);
  lists.set(list, { entries, observer });
  return entries;
}

/** The innermost elements whose text may hold `text`. */
export function holdersOf(region: Region, text: Text): Element[] {
  const mayHold = roughTest(text);
  const found: Element[] = [];

  const isWorthALook = (node: Parent): boolean => {
    if (heavy.has(node)) return true;
    const whole = node.textContent ?? '';
    if (whole.length > HEAVY && node.childElementCount > 0) heavy.add(node);
    return mayHold(whole);
  };

  const descend = (node: Parent): void => {
    const isList = node.childElementCount >= WIDE;
    const likely = isList
      ? rowsOf(node)
          .filter(([, raw]) => mayHold(raw))
          .map(([child]) => child)
      : [...node.children].filter(isWorthALook);
    for (const child of likely) {
      if (!NEVER_DRAWN.has(child.localName)) descend(child);
      else if (child.localName === 'title' && isElement(node)) found.push(node);
    }
    // With no child that has them all, the words are spread over several. A container has them only as its own text.
    if (likely.length > 0 || heavy.has(node)) {
      const own = isList ? [] : [...node.childNodes].filter((child) => child.nodeType === Node.TEXT_NODE);
      if (!mayHold(own.map((child) => child.nodeValue).join(' '))) return;
    }
    // Text that a component slots into its shadow root is drawn, and labels a control, there.
    const slot = isElement(node) && node.shadowRoot && [...node.childNodes].find((child) => rawText(child).trim());
    found.push((slot && parentOf(slot)) || (isElement(node) ? node : node.host));
  };

  for (const tree of region.flatMap(treesOf)) if (isWorthALook(tree)) descend(tree);
  return found;
}

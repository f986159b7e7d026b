/** Walks the page as it is drawn: through open shadow roots and slots. */

/** Sibling elements that together make one part of the page. Often just one. */
export type Region = Element[];

const forgetters: (() => void)[] = [];

/** Remembers results for the length of one request, during which the page cannot change. */
export function memo<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  forgetters.push(() => known.clear());
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

export function forget(): void {
  for (const clear of forgetters) clear();
}

export const isElement = (node: Node): node is Element => node.nodeType === Node.ELEMENT_NODE;

export const attribute = (element: Element, name: string): string => element.getAttribute(name) ?? '';

/** A form has each of its fields as a property, and one of them may be called "labels". */
export function labelsOf(element: Element): HTMLLabelElement[] | undefined {
  const { labels } = element as HTMLInputElement;
  return labels && element.localName !== 'form' ? [...labels] : undefined;
}

export function parentOf(node: Node): Element | null {
  const { parentNode } = node;
  return (node as Element).assignedSlot ?? (parentNode instanceof ShadowRoot ? parentNode.host : node.parentElement);
}

export function childrenOf(element: Element): Iterable<Node> {
  if (element.shadowRoot) return element.shadowRoot.childNodes;
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : element.childNodes;
}

/** The element and its ancestors below the body, innermost first. */
export function lineage(element: Element): Element[] {
  const chain: Element[] = [];
  for (
    let at: Element | null = element;
    at && at !== document.body && at !== document.documentElement;
    at = parentOf(at)
  )
    chain.push(at);
  return chain;
}

export function closest(element: Element, selector: string): Element | undefined {
  for (let at: Element | null = element; at; at = parentOf(at)) if (at.matches(selector)) return at;
  return undefined;
}

export function contains(outer: Element, node: Node): boolean {
  for (let at: Node | null = node; at; at = parentOf(at)) if (at === outer) return true;
  return false;
}

export const inRegion = (region: Region, node: Node): boolean => region.some((part) => contains(part, node));

/** Leaves out the commonest elements that can have no shadow root, which the browser does faster than a walk could. */
const MAY_HOST = ':not(td,tr,a,button,li,input,option,img,path,svg,i,th,label)';

function collectShadows(root: Element | ShadowRoot, found: (Element | ShadowRoot)[]): void {
  const hosts = root.querySelectorAll(MAY_HOST);
  for (let i = -1; i < hosts.length; i++) {
    const { shadowRoot } = (i < 0 ? root : hosts[i]) as Element;
    if (!shadowRoot) continue;
    found.push(shadowRoot);
    collectShadows(shadowRoot, found);
  }
}

/** The separate trees that draw an element's content. */
export const treesOf: (element: Element) => (Element | ShadowRoot)[] = memo((element) => {
  const found: (Element | ShadowRoot)[] = [element];
  collectShadows(element, found);
  if (element.getRootNode() === document) return found;
  const slotted = [...element.querySelectorAll('slot')].flatMap((slot) => slot.assignedElements({ flatten: true }));
  return [...found, ...slotted.flatMap(treesOf)];
});

export function all(region: Region, selector: string): Element[] {
  return region
    .flatMap(treesOf)
    .flatMap((tree) => [
      ...(isElement(tree) && tree.matches(selector) ? [tree] : []),
      ...tree.querySelectorAll(selector),
    ]);
}

/** Sorts elements into the order in which they are drawn. */
export function inOrder<Item>(items: Item[], elementOf: (item: Item) => Element): Item[] {
  const follows = (a: Element, b: Element): number =>
    a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
  return items.toSorted((first, second) => {
    const [a, b] = [elementOf(first), elementOf(second)];
    if (a.getRootNode() === b.getRootNode()) return follows(a, b);
    const [left, right] = [lineage(a).toReversed(), lineage(b).toReversed()];
    const fork = left.findIndex((ancestor, i) => ancestor !== right[i]);
    return left[fork] && right[fork] ? follows(left[fork], right[fork]) : left.length - right.length;
  });
}

/** The elements that an attribute such as `aria-labelledby` points to. */
export function referredBy(element: Element, name: string): Element[] {
  const root = element.getRootNode() as Document | ShadowRoot;
  return attribute(element, name)
    .split(/\s+/)
    .flatMap((id) => (id && root.getElementById(id)) || []);
}

const pins = new WeakMap<Element, number>();
const pinned = new Map<number, WeakRef<Element>>();

export function pinOf(element: Element): number {
  let pin = pins.get(element);
  if (pin === undefined) {
    pin = pinned.size + 1;
    pins.set(element, pin);
    pinned.set(pin, new WeakRef(element));
  }
  return pin;
}

export const byPin = (pin: number): Element | undefined => pinned.get(pin)?.deref();

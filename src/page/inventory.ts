/**
 * A selector engine that lists what a page shows, so that a failure can be held against the last pass.
 * It runs in every test, so it is small and rough, and does without the engine in `dom/`, which is slow to load.
 */
import type { Page, Selectors } from '@playwright/test';

const ENGINE = 'intentwright-inventory';

/** A control, a dialog or a piece of text. Never what a field holds. */
export interface Item {
  role: string;
  name: string;
  tag: string;
  /** What a selector may know it by: `#id`, `.class` and `[attribute=value]`. */
  hooks: string[];
  /** How many elements are just like it. */
  count: number;
  hidden?: boolean;
  disabled?: boolean;
  /** A field that is required and empty. */
  unfilled?: boolean;
  /** It opens a menu or a panel. */
  opens?: boolean;
  /** It is in the navigation, header or footer, which pages share. */
  shared?: boolean;
  /** The test clicked or focused it, so the items around it are those of that moment. */
  used?: boolean;
}

export interface Inventory {
  url: string;
  items: Item[];
  /** The page has more than the items. */
  crowded?: boolean;
}

export interface Look {
  now: Inventory;
  /** All that the document has shown at each of its URLs, whenever it was clicked, focused or looked at. */
  ever: Inventory[];
  /** What its password fields hold, for the redactor alone. */
  passwords: string[];
}

/** Playwright sends this function to the page as text, so it can use nothing outside itself. */
function inventoryEngine(): { queryAll: () => Element[]; query: () => Element | undefined } {
  const MOST = { controls: 400, texts: 200, urls: 12, letters: 100, children: 6 };
  const CONTROL = `a[href],button,input:not([type=hidden]),select,textarea,summary,${['button', 'link', 'tab', 'menuitem', 'checkbox', 'radio', 'switch', 'textbox', 'searchbox', 'combobox'].map((role) => `[role=${role}]`).join()}`;
  const BOX = 'dialog,[role=dialog],[role=alertdialog],img[alt]';
  const MARKED = '[data-testid],[data-test],[data-cy],[data-qa]';
  const SHARED = 'nav,body>header,body>footer,[role=navigation],[role=banner],[role=contentinfo]';
  const HOOK = /^(?:name|type|placeholder|title|href|data-(?:test.*|cy|qa))$/;
  const ROLES: Record<string, string> = {
    a: 'link',
    button: 'button',
    summary: 'button',
    select: 'combobox',
    textarea: 'textbox',
    output: 'status',
    dialog: 'dialog',
    img: 'img',
    submit: 'button',
    reset: 'button',
    checkbox: 'checkbox',
    radio: 'radio',
    search: 'searchbox',
    number: 'spinbutton',
    range: 'slider',
  };
  const ever = new Map<string, { items: Map<string, Item>; crowded: boolean }>();
  const listed = new WeakMap<Element, Item>();
  let size = 0;

  const short = (text: string | null | undefined): string => {
    const line = (text ?? '').slice(0, 2000).replace(/\s+/g, ' ').trim();
    return line.length > MOST.letters ? `${line.slice(0, MOST.letters)}…` : line;
  };

  function nameOf(element: Element, role: string): string {
    const { labels, value } = element as HTMLInputElement;
    const label = document.getElementById(element.getAttribute('aria-labelledby') ?? '') ?? labels?.[0];
    const caption = [...(label?.childNodes ?? [])].filter((node) => node !== element).map((node) => node.textContent);
    const isField = element.matches('input,select,textarea,[role=textbox],[role=searchbox],[role=combobox]');
    const isHolder = !element.matches(CONTROL) && element.querySelector(CONTROL);
    const direct = (): string =>
      [...element.childNodes].map((node) => (node instanceof Text ? node.data : '')).join('');
    const own = isField ? (role === 'button' ? value : '') : isHolder ? direct() : element.textContent;
    const hints = ['placeholder', 'alt', 'title'].map((name) => element.getAttribute(name));
    return short([element.getAttribute('aria-label'), caption.join(''), own, ...hints].find((text) => text?.trim()));
  }

  function itemOf(element: Element): Item {
    const { localName: tag, id, classList, attributes } = element;
    const native = tag === 'input' ? (ROLES[(element as HTMLInputElement).type] ?? 'textbox') : ROLES[tag];
    const role = element.getAttribute('role') ?? native ?? (/^h\d$/.test(tag) ? 'heading' : 'text');
    const hooks = [
      ...(id ? [`#${short(element.getAttribute('id'))}`] : []),
      ...[...classList].slice(0, 4).map((name) => `.${name}`),
      ...[...attributes]
        .filter(({ name }) => HOOK.test(name))
        .map(({ name, value }) => `[${name}=${short(name === 'href' ? value.replace(/\?.*/, '') : value)}]`),
    ];
    return {
      role,
      name: nameOf(element, role),
      tag,
      hooks,
      count: 1,
      hidden: !element.checkVisibility({ visibilityProperty: true }) || undefined,
      disabled: element.matches(':disabled,[aria-disabled=true]') || undefined,
      unfilled: (element as Partial<HTMLInputElement>).validity?.valueMissing || undefined,
      opens: element.matches('summary,[aria-expanded=false],[aria-haspopup],[popovertarget]') || undefined,
      shared: element.closest(SHARED) ? true : undefined,
    };
  }

  function elements(): { found: Element[]; crowded: boolean } {
    const walker = document.createTreeWalker(document.body ?? document, NodeFilter.SHOW_TEXT);
    const texts = new Set<Element>();
    while (texts.size < MOST.texts && walker.nextNode()) {
      const { nodeValue, parentElement: holder } = walker.currentNode;
      const isText = nodeValue?.trim() && !holder?.closest(`${CONTROL},label,script,style,noscript,[contenteditable]`);
      if (holder && isText && holder !== document.body) texts.add(holder);
    }
    const controls = document.querySelectorAll(`${CONTROL},${BOX}`);
    const first = Array.prototype.slice.call(controls, 0, MOST.controls) as Element[];
    const marked = Array.prototype.slice.call(document.querySelectorAll(MARKED), 0, MOST.texts) as Element[];
    const holders = marked.filter(
      (element) => element.childElementCount < MOST.children && element.textContent.length < MOST.letters,
    );
    return { found: [...new Set([...first, ...texts, ...holders])], crowded: controls.length > MOST.controls };
  }

  function look(): Inventory {
    const url = location.href.replace(/\?[^#]*/g, '');
    const { found, crowded } = elements();
    const items = new Map<string, Item>();
    const known = ever.get(url) ?? { items: new Map<string, Item>(), crowded };
    if (ever.size < MOST.urls) ever.set(url, known);
    for (const element of found) {
      const item = itemOf(element);
      const key = [item.role, item.name, item.hidden, ...item.hooks].join();
      const count = (items.get(key)?.count ?? 0) + 1;
      items.set(key, { ...item, count });
      const kept = known.items.get(key) ?? item;
      kept.count = Math.max(kept.count, count);
      if (known.items.size < MOST.controls + 2 * MOST.texts) known.items.set(key, kept);
      else known.crowded = true;
      listed.set(element, kept);
    }
    known.crowded ||= crowded;
    size = document.getElementsByTagName('*').length;
    return { url, items: [...items.values()], crowded };
  }

  function onUse({ target }: Event): void {
    const control = target instanceof Element ? target.closest(CONTROL) : null;
    if (!control) return;
    const item = listed.get(control);
    if (item?.hidden || size !== document.getElementsByTagName('*').length || (!item && size < MOST.controls)) look();
    const used = listed.get(control);
    if (used) used.used = true;
  }
  if (window === top) for (const type of ['pointerdown', 'focusin']) addEventListener(type, onUse, true);

  function queryAll(): Element[] {
    const answer: Look = {
      now: look(),
      ever: [...ever].map(([url, { items, crowded }]) => ({ url, items: [...items.values()], crowded })),
      passwords: [...document.querySelectorAll<HTMLInputElement>('input[type=password]')].map(({ value }) => value),
    };
    return [Object.assign(document.createElement('data'), { textContent: JSON.stringify(answer) })];
  }
  return { queryAll, query: () => queryAll()[0] };
}

export const registerInventory = (selectors: Selectors): Promise<void> =>
  selectors.register(ENGINE, inventoryEngine, { contentScript: true });

/** One round trip, and no line in the report. Undefined if the page is closed, crashed or stuck. */
export const lookAt = (page: Page, timeout: number): Promise<Look | undefined> =>
  page
    .locator(`${ENGINE}=`)
    .textContent({ timeout })
    .then((text) => JSON.parse(text ?? '') as Look)
    .catch(() => undefined);

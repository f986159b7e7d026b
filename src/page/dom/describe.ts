/** Describes an element: what it is, where it stands and what it holds. */
import { clip, escapeRegExp, keyOf, tidy } from '../text.js';
import type { Place, Purpose, Seen, State } from '../types.js';
import { EDITOR, regionText, shownText } from './content.js';
import type { Rated } from './match.js';
import { mainName, type Name } from './names.js';
import { sectionTitle, titleOfRegion } from './regions.js';
import { CONTROL, FIELD, isEditable, isToggle, ITEM, roleOf, ROW } from './roles.js';
import { itemsOf, titleOfUnit, unitOf } from './rows.js';
import { all, attribute, closest, contains, memo, parentOf, pinOf, type Region } from './tree.js';
import { statedCount, virtualAround, virtualIn } from './virtual.js';
import { boxOf, DIALOG, isDisabled, isOnTop, isVisible, styleOf } from './visible.js';

/** Generated ids and classes have digits, or a prefix that gives them away. */
const isAuthored = (token: string): boolean =>
  /^[a-z][a-z_-]*$/i.test(token) &&
  !/^(?:css|sc|jss|ng|is|has)-|^(?:active|selected|open|show|focus|disabled)/.test(token);

/** A selector from the parts of an element's markup that people wrote. It need not be unique. */
export function cssOf(element: Element): string {
  const tag = CSS.escape(element.localName);
  const key = ['data-testid', 'name', 'id'].find((name) => isAuthored(attribute(element, name)));
  if (key) return key === 'id' ? `${tag}#${attribute(element, key)}` : `${tag}[${key}="${attribute(element, key)}"]`;
  const type =
    element.localName === 'input' && isAuthored(attribute(element, 'type'))
      ? `[type="${attribute(element, 'type')}"]`
      : '';
  return (
    tag +
    [...element.classList]
      .filter(isAuthored)
      .slice(0, 2)
      .map((name) => `.${name}`)
      .join('') +
    type
  );
}

/** The title of the row or card around an element, unless the element is that title. */
function unitTitle(element: Element): string {
  const unit = unitOf(element);
  if (!unit || closest(unit, 'nav,[role=menu],[role=tablist],[role=listbox]')) return '';
  const title = titleOfUnit(unit);
  const own = keyOf(mainName(element)?.text ?? '');
  return own && (keyOf(title).startsWith(own) || own.startsWith(keyOf(title))) ? '' : title;
}

export const placeOf = memo((element: Element): Place | undefined => {
  const dialog = closest(element, DIALOG);
  if (dialog && dialog !== element) return { kind: 'dialog', title: titleOfRegion(dialog) };
  const row = unitTitle(element);
  if (row && unitOf(element)?.matches(`${ROW},${ITEM}`)) return { kind: 'row', title: row };
  const title = sectionTitle(element);
  return title ? { kind: 'section', title } : undefined;
});

/** The nearest title that tells an element from its namesakes. */
export const titleAround = (element: Element): string => unitTitle(element) || (placeOf(element)?.title ?? '');

export function describe(element: Element, name: Name | undefined): Seen {
  const place = placeOf(element);
  return {
    pin: pinOf(element),
    role: roleOf(element),
    name: name?.text ?? '',
    source: name?.source,
    partial: name && name.grade > 0 ? true : undefined,
    tag: element.localName,
    css: cssOf(element),
    place: place && { ...place, title: clip(place.title, 300) },
    disabled: isDisabled(element) || undefined,
  };
}

function valueOf(element: Element): string | undefined {
  if (element instanceof HTMLSelectElement)
    return [...element.selectedOptions].map((option) => tidy(option.label)).join(', ');
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)
    return element.matches(FIELD) && !isToggle(element) ? element.value : undefined;
  if (element.matches(EDITOR)) return (element as HTMLElement).innerText.trim();
  return element.getAttribute('aria-valuetext') ?? element.getAttribute('aria-valuenow') ?? undefined;
}

function countOf(region: Region): State['count'] {
  const [items, stated] = [itemsOf(region), statedCount(region)];
  if (stated !== undefined) return stated < 0 ? 'unknown' : Math.max(stated, items.length);
  return virtualIn(region).length > 0 || (items[0] && virtualAround(items[0])) ? 'unknown' : items.length;
}

export function stateOf({ element, region = [element], name }: Omit<Rated, 'rank'>, purpose: Purpose): State {
  const reads = purpose === 'content' || purpose === 'select';
  const flag = ['aria-checked', 'aria-pressed'].map((key) => element.getAttribute(key)).find((value) => value !== null);
  let text = reads ? regionText(region) : '';
  if (name?.source === 'adjacent')
    text = text.replace(new RegExp(`^[\\s\u2063]*${escapeRegExp(name.text)}[\\s\u2063]*:?`, 'i'), '');
  // A cell or a labelled group that holds one field and nothing else shows that field's value.
  const fields = reads && !tidy(text) ? all(region, FIELD).filter(isVisible) : [];
  return {
    text,
    value: valueOf(fields.length === 1 && fields[0] ? fields[0] : element),
    checked:
      element instanceof HTMLInputElement && isToggle(element)
        ? element.checked
        : flag === undefined
          ? undefined
          : flag === 'true',
    selected: element.matches('[aria-selected=true],[aria-current]:not([aria-current=false])'),
    multiple: closest(element, '[aria-multiselectable=true]') !== undefined,
    focused: element.matches(':focus-within'),
    editable: isEditable(element) && !element.matches('[readonly]'),
    options:
      element instanceof HTMLSelectElement && purpose === 'select'
        ? [...element.options].map((option) => option.label)
        : undefined,
    controls: attribute(element, 'aria-controls') || attribute(element, 'aria-owns') || undefined,
    expanded: element.ariaExpanded === 'true',
    count: purpose === 'count' ? countOf(region) : undefined,
  };
}

/** What a dropdown's wrapper shows: the chosen option is often drawn beside the element that takes the focus. */
export function textAround(element: Element): string {
  let wrapper = element;
  for (let parent = parentOf(element), n = 0; parent && n < 3; parent = parentOf(parent), n++) {
    if (
      boxOf(parent).height > 120 ||
      all([parent], '[role=combobox],[role=listbox],select').some(
        (other) => !contains(other, element) && isVisible(other),
      )
    )
      break;
    wrapper = parent;
  }
  return shownText(wrapper);
}

/** The element to send a pointer to. A checkbox that is drawn by its label is worked through the label. */
export function handleOf({ element, handle }: Rated, purpose: Purpose): Element {
  if (!['click', 'point', 'toggle', 'option'].includes(purpose)) return element;
  if (!(element instanceof HTMLInputElement) || !(isToggle(element) || element.type === 'file'))
    return handle ?? element;
  const label = [...(element.labels ?? [])].find(isVisible);
  const drawn =
    isVisible(element) &&
    boxOf(element).width > 2 &&
    (isOnTop(element) || (styleOf(element).opacity !== '0' && styleOf(element).position === 'static'));
  return drawn || !label ? element : label;
}

/** A label with a link in it, or a row with buttons, is clicked at its edge. */
export function pointOn(handle: Element): { x: number; y: number } | undefined {
  const crowded = !handle.matches(CONTROL) && [...handle.querySelectorAll('a[href],button')].some(isVisible);
  return crowded ? { x: 3, y: Math.min(boxOf(handle).height / 2, 10) } : undefined;
}

/** Finds the elements that bear a name, and rates how well each does. */
import { labelTest, roughTest } from '../text.js';
import type { Kind, Purpose, Text } from '../types.js';
import { isDrawn } from './content.js';
import { givenNames, namesOf, type Name } from './names.js';
import { CONTROL, controlAround, FIELD, fitOf, isControl, isEditable, isToggle } from './roles.js';
import { all, attribute, closest, lineage, parentOf, referredBy, type Region } from './tree.js';
import { isConcealed, isVisible } from './visible.js';

export interface Rated {
  element: Element;
  /** Where the target is more than one element, all of them. */
  region?: Region;
  /** The part to point at, where the middle of the element may belong to something else. */
  handle?: Element;
  name?: Name;
  anchor?: string;
  /** Lower is better: tens for the kind of element, units for the name. */
  rank: number;
}

const NAMING_ATTRIBUTES = [
  'aria-label',
  'title',
  'placeholder',
  'alt',
  'aria-placeholder',
  'data-placeholder',
  'data-original-title',
  'data-bs-original-title',
];
const NAMED = `${NAMING_ATTRIBUTES.map((name) => `[${name}]`).join(',')},input[type=submit],input[type=button],input[type=reset]`;
/** A hidden checkbox or file input is worked through its label. */
export function isUsable(element: Element): boolean {
  // A custom field keeps such an input only for the form to submit.
  if (element.matches('input[aria-hidden=true][tabindex="-1"]') && isEditable(element) && isConcealed(element))
    return false;
  if (isVisible(element)) return true;
  if (!(element instanceof HTMLInputElement)) return element.localName === 'output' && element.checkVisibility();
  const labelShows = [...(element.labels ?? [])].some(isVisible);
  return element.type === 'file'
    ? labelShows || Boolean(parentOf(element)?.checkVisibility())
    : isToggle(element) && labelShows;
}

/** Whatever the words could be a name of. `rate` decides which they are. */
export function mayBeNamed(region: Region, name: Text, holders: Element[]): Map<Element, Element> {
  const found = new Map<Element, Element>();
  const add = (element: Element | null | undefined, holder: Element): void => {
    if (element && !found.has(element)) found.set(element, holder);
  };
  const mayHold = roughTest(name);
  const body = document.body as HTMLElement | null;
  if (body?.matches(FIELD)) add(body, body);
  for (const holder of holders) {
    const label = closest(holder, 'label') as HTMLLabelElement | undefined;
    const control = controlAround(holder);
    add(label?.control, holder);
    add(control ?? (label?.control ? undefined : holder), holder);
    if (control?.matches(CONTROL) || label?.control || holders.length > 200) continue;
    const group = lineage(holder)
      .slice(0, 5)
      .find((at) => at.parentElement?.querySelector(FIELD))?.parentElement;
    for (const field of group ? [...group.querySelectorAll(FIELD)].slice(0, 200) : []) add(field, holder);
  }
  for (const element of all(region, `${NAMED},[aria-labelledby]`)) {
    const texts = [
      ...NAMING_ATTRIBUTES.map((key) => attribute(element, key)),
      element.localName === 'input' ? attribute(element, 'value') || attribute(element, 'type') : '',
    ];
    if (element.hasAttribute('aria-labelledby'))
      texts.push(...referredBy(element, 'aria-labelledby').map((label) => label.textContent));
    if (!mayHold(`${texts.join(' ')} ${element.childElementCount < 8 ? element.textContent : ''}`)) continue;
    add(isControl(element) ? element : (controlAround(element) ?? element), element);
    add((closest(element, 'label') as HTMLLabelElement | undefined)?.control, element);
    // A component may carry the label of the field that it wraps.
    if (!isControl(element)) for (const field of all([element], FIELD).slice(0, 20)) add(field, element);
  }
  return found;
}

function bestName(names: Name[], name: Text): { name: Name; rank: number } | undefined {
  const test = labelTest(name);
  let best: { name: Name; rank: number } | undefined;
  for (const candidate of names) {
    const closeness = test(candidate.text);
    const rank = closeness === undefined ? Infinity : candidate.grade * 2 + closeness;
    if (rank < (best?.rank ?? Infinity)) best = { name: candidate, rank };
  }
  return best;
}

/** The label of a wrapper, where the wrapper holds just this one field. */
function inherited(element: Element, holder: Element): Name[] {
  if (holder === element || !element.matches(FIELD) || givenNames(element).length > 0) return [];
  const fields = all([holder], FIELD).filter(isVisible);
  return fields.length === 1 && fields[0] === element ? givenNames(holder).map((name) => ({ ...name, grade: 1 })) : [];
}

export function rate(
  elements: Iterable<[Element, Element]>,
  name: Text,
  purpose: Purpose,
  kind: Kind | undefined,
): Rated[] {
  const rated: Rated[] = [];
  for (const [element, holder] of elements) {
    const fit = fitOf(element, purpose, kind);
    const best =
      fit !== undefined && isUsable(element)
        ? bestName([...namesOf(element), ...inherited(element, holder)], name)
        : undefined;
    if (fit === undefined || !best || (fit === 2 && !isDrawn(element))) continue;
    const handle = best.name.grade === 2 && best.name.source === 'text' && !element.matches(FIELD) ? holder : undefined;
    rated.push({ element, name: best.name, handle, rank: fit * 10 + best.rank });
  }
  return rated;
}

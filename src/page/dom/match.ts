/** Finds every element that one reading of a target could mean, and rates each. */
import { titleFits } from '../identity.js';
import { escapeRegExp, labelTest, roughTest, tidy } from '../text.js';
import type { Kind, Purpose, Reading, Text } from '../types.js';
import { valueBeside } from './adjacent.js';
import { holdersOf, isDrawn, shownText } from './content.js';
import { givenNames, hintsOf, mainName, namesOf, type Name } from './names.js';
import { regionsNamed, TITLE } from './regions.js';
import {
  CELL,
  CLICKABLE,
  CONTENT,
  CONTROL,
  controlAround,
  FIELD,
  fitOf,
  isControl,
  isControlKind,
  isRegionKind,
  isToggle,
  REGIONS,
  roleOf,
  ROW,
} from './roles.js';
import { cellsOf, columnOf, headersOf, isHeaderRow, itemsOf, rowsNamed } from './rows.js';
import { anchorOf, everyRow } from './scopes.js';
import { all, attribute, closest, inRegion, lineage, parentOf, referredBy, type Region } from './tree.js';
import { isPresent, isVisible } from './visible.js';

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
const READS: Purpose[] = ['content', 'count', 'any'];

/** A hidden checkbox or file input is worked through its label. */
function isUsable(element: Element): boolean {
  if (isVisible(element)) return true;
  if (!(element instanceof HTMLInputElement)) return element.localName === 'output' && element.checkVisibility();
  const labelShows = [...(element.labels ?? [])].some(isVisible);
  return element.type === 'file'
    ? labelShows || Boolean(parentOf(element)?.checkVisibility())
    : isToggle(element) && labelShows;
}

/** Whatever the words could be a name of. `rate` decides which they are. */
function gather(region: Region, name: Text, holders: Element[]): Map<Element, Element> {
  const found = new Map<Element, Element>();
  const add = (element: Element | null | undefined, holder: Element): void => {
    if (element && !found.has(element)) found.set(element, holder);
  };
  const mayHold = roughTest(name);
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

function rate(elements: Iterable<[Element, Element]>, name: Text, purpose: Purpose, kind: Kind | undefined): Rated[] {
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

function cellsUnder(region: Region, name: Text): Rated[] {
  const test = labelTest(name);
  const around = region[0] && closest(region[0], REGIONS.table);
  return (around ? [around] : all(region, REGIONS.table)).flatMap((table) => {
    const header = headersOf(table).find((cell) => test(tidy(shownText(cell))) !== undefined);
    if (!header) return [];
    const rows = around && region[0]?.matches(ROW) ? region : itemsOf([table]).filter((row) => inRegion(region, row));
    const label: Name = { text: tidy(shownText(header)), source: 'column', grade: 0 };
    return rows
      .flatMap((row) => cellsOf(row).filter((cell) => isVisible(cell) && columnOf(cell) === header))
      .map((element) => ({ element, name: label, rank: 0 }));
  });
}

/** Values that a caption stands beside, and texts such as "Total: $49" that carry their own. */
function captioned(holders: Element[], name: Text): Rated[] {
  const test = labelTest(name);
  const opens =
    typeof name === 'string' ? new RegExp(`^${escapeRegExp(tidy(name))}\\s*(?::|[(\\p{Sc}\\d-])`, 'iu') : undefined;
  return holders.slice(0, 200).flatMap((holder): Rated[] => {
    if (holder.textContent.length > 300 || !isDrawn(holder)) return [];
    const [text, row, control] = [tidy(shownText(holder)), closest(holder, ROW), closest(holder, CONTROL)];
    if ((row && isHeaderRow(row)) || (closest(holder, 'label') as HTMLLabelElement | undefined)?.control) return [];
    const label: Name = {
      text: typeof name === 'string' ? text.slice(0, tidy(name).length) : text,
      source: 'adjacent',
      grade: 0,
    };
    if (test(text) === undefined)
      return opens?.test(text) ? [{ element: holder, name: label, rank: control ? 14 : 11 }] : [];
    const value = control || closest(holder, TITLE) ? undefined : valueBeside(holder);
    return value ? [{ element: value, name: label, rank: 11 }] : [];
  });
}

function regions(region: Region, { kind, name }: Reading, base: number): Rated[] {
  return regionsNamed(region, isRegionKind(kind) ? kind : 'section', name).flatMap(({ region: parts, title, rank }) => {
    const label: Name | undefined =
      typeof name === 'string'
        ? { text: name, source: rank > 3 ? 'hint' : title ? 'heading' : 'aria', grade: 0 }
        : undefined;
    return parts[0]
      ? [{ element: parts[0], region: parts, handle: title, name: label, rank: base + (rank > 1 ? 12 + rank : rank) }]
      : [];
  });
}

function unnamed(region: Region, purpose: Purpose, kind: Kind | undefined): Rated[] {
  const content = kind && CONTENT[kind];
  const rated = all(region, content ?? CONTROL).flatMap((element): Rated[] => {
    const fit = fitOf(element, purpose, kind);
    const nested = content && element.parentElement?.closest(content);
    const blank = kind === 'alert' && !tidy(shownText(element));
    return fit === 0 && !nested && !blank && isUsable(element) ? [{ element, rank: 0 }] : [];
  });
  const top = kind === 'heading' ? rated.filter(({ element }) => element.localName === 'h1') : [];
  return top.length === 1 ? rated.map((one) => ({ ...one, rank: one === top[0] ? 0 : 1 })) : rated;
}

/** What a step that reads the page means by a name: the thing so labelled rather than the label. */
function readable(
  region: Region,
  reading: Reading & { name: Text },
  purpose: Purpose,
  holders: Element[],
  named: Rated[],
): Rated[] {
  const { name, kind } = reading;
  const labelled = named.map((one) => {
    const given =
      one.element.matches(FIELD) ||
      (one.name?.source !== 'text' && one.name?.source !== 'hint' && !one.element.matches('a,button,img,svg'));
    return kind && kind !== 'text'
      ? one
      : { ...one, rank: (one.rank % 10) + (given ? 0 : purpose === 'any' && isControl(one.element) ? 0 : 30) };
  });
  if (kind && kind !== 'text' && kind !== 'field' && kind !== 'cell') return labelled;
  const values = [
    ...cellsUnder(region, name),
    ...captioned(holders, name),
    ...(kind ? [] : regions(region, reading, 10)),
  ];
  if (kind === 'cell') return values.length > 0 ? values : labelled;
  const found = [...(purpose === 'any' ? values.map((one) => ({ ...one, rank: one.rank + 20 })) : values), ...labelled];
  if (found.length > 0 || isControlKind(kind)) return found;
  const test = labelTest(name);
  return all(region, '[id],[class],[data-testid]').flatMap((element): Rated[] => {
    if (
      !roughTest(name)(
        `${attribute(element, 'id')} ${attribute(element, 'class')} ${attribute(element, 'data-testid')}`,
      )
    )
      return [];
    const hint = hintsOf(element, false).find((text) => test(text) !== undefined);
    return hint && isPresent(element) ? [{ element, name: { text: hint, source: 'hint', grade: 2 }, rank: 44 }] : [];
  });
}

/** Controls that are named by the column they stand in, or by an icon's markup. */
function lastResort(region: Region, name: Text, purpose: Purpose, kind: Kind | undefined): Rated[] {
  const inCells = cellsUnder(region, name)
    .slice(0, 200)
    .flatMap((cell) => {
      const controls = all([cell.element], CONTROL).filter(
        (control) => fitOf(control, purpose, kind) === 0 && isUsable(control),
      );
      return controls.length === 1 && controls[0]?.matches(FIELD) ? [{ ...cell, element: controls[0], rank: 2 }] : [];
    });
  if (inCells.length > 0) return inCells;
  const bare = all(region, `${CONTROL},${CLICKABLE},i,svg`)
    .filter((element) => element.textContent.trim().length < 2)
    .slice(0, 400);
  const controls = new Set(bare.flatMap((element) => controlAround(element) ?? (kind === 'icon' ? element : [])));
  return rate(
    [...controls].map((control) => [control, control]),
    name,
    purpose,
    kind,
  );
}

/** The file input of a drop zone whose words are tied to nothing. */
function inputsNear(holders: Element[], name: Text): Rated[] {
  const test = labelTest(name);
  return holders
    .filter((holder) => isDrawn(holder) && test(tidy(shownText(holder))) !== undefined)
    .flatMap((holder) => {
      const inputs = lineage(holder)
        .slice(0, 3)
        .map((at) => all([at], 'input[type=file]'))
        .find((found) => found.length > 0);
      const label: Name = { text: tidy(shownText(holder)), source: 'adjacent', grade: 0 };
      return inputs?.length === 1 && inputs[0] && givenNames(inputs[0]).length === 0
        ? [{ element: inputs[0], name: label, rank: 3 }]
        : [];
    });
}

export function matchesOf(region: Region, reading: Reading, purpose: Purpose): Rated[] {
  const { name, kind, css } = reading;
  const stillSays = (element: Element): boolean => !reading.says || titleFits(reading.says, shownText(element));
  if (css === ':scope')
    return region.map((element) => ({
      element,
      name: READS.includes(purpose) ? undefined : mainName(element),
      rank: 0,
    }));
  if (css)
    return all(region, css)
      .filter((element) => isUsable(element) && stillSays(element))
      .map((element) => ({ element, name: READS.includes(purpose) ? undefined : mainName(element), rank: 0 }));
  const takesAnything = [...READS, 'click', 'point'].includes(purpose);
  if (kind === 'row' || kind === 'item') {
    const rows: Rated[] =
      name === undefined
        ? everyRow(region, kind).map((element) => ({ element, rank: 0 }))
        : rowsNamed(region, name).flatMap((row) =>
            row.region[0]
              ? [{ element: row.region[0], region: row.region, handle: row.holder, anchor: anchorOf(row), rank: 0 }]
              : [],
          );
    if (takesAnything) return rows;
    return rows.flatMap((row) =>
      unnamed(row.region ?? [row.element], purpose, undefined).map((control) => ({ ...control, anchor: row.anchor })),
    );
  }
  if (name === undefined) return isRegionKind(kind) ? regions(region, reading, 0) : unnamed(region, purpose, kind);

  const holders = holdersOf(region, name);
  const gathered = [...gather(region, name, holders)].filter(([element]) => inRegion(region, element));
  const named = rate(gathered, name, purpose, kind);
  if (isRegionKind(kind) && takesAnything) {
    const titled = regions(region, reading, purpose === 'click' ? 20 : 0);
    const cards = kind === 'card' && titled.length === 0 ? matchesOf(region, { name, kind: 'item' }, purpose) : [];
    return [
      ...titled,
      ...cards,
      ...(READS.includes(purpose) && kind !== 'menu'
        ? []
        : named.map((one) => ({ ...one, rank: one.rank + (purpose === 'click' ? 0 : 10) }))),
    ];
  }
  const found = READS.includes(purpose) ? readable(region, { ...reading, name }, purpose, holders, named) : named;
  if (purpose === 'upload') found.push(...inputsNear(holders, name));
  if (purpose === 'select' && found.length === 0)
    found.push(
      ...regions(region, { name }, 10).filter(({ region: parts }) =>
        all(parts ?? [], CONTROL).some((control) => roleOf(control) === 'radio'),
      ),
    );
  if (kind === 'cell' && !READS.includes(purpose))
    found.push(...cellsUnder(region, name).filter(({ element }) => element.matches(CELL)));
  return found.length > 0 ? found : lastResort(region, name, purpose, kind);
}

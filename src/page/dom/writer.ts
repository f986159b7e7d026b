/** Chooses among Playwright's ways to find an element: the most readable one that finds no other. */
import { literally, position, quote, type Fit } from '../code.js';
import type { Wording } from '../types.js';
import { shownText } from './content.js';
import { cssOf } from './describe.js';
import type { Rated } from './labelled.js';
import { namesOf } from './names.js';
import { CELL, FIELD, roleOf } from './roles.js';
import { closest, contains, inOrder, lineage } from './tree.js';
import { boxOf, DIALOG, distance, isVisible } from './visible.js';
import {
  ariaRole,
  both,
  byAttributes,
  byCss,
  byLabel,
  byName,
  byRole,
  byText,
  findsOnly,
  having,
  visible,
  type Way,
} from './ways.js';

export type Chain = string[];

const FITS: Fit[] = ['exact', 'label', 'counted', 'words'];
const LANDMARK = `${DIALOG},main,nav,header,footer,aside,form,table,ul,ol,[role],[id],[data-testid]`;

function first<Item, Result>(items: Item[], attempt: (item: Item) => Result | undefined): Result | undefined {
  for (const item of items) {
    const result = attempt(item);
    if (result !== undefined) return result;
  }
  return undefined;
}

export const orVisible = (ways: Way[]): Way[] =>
  ways.flatMap((way) => (way.code.startsWith('getByRole') ? way : [way, visible(way)]));

/** From `start` to the ancestor of `end`, or the sibling of an ancestor, that holds `end`. */
function stepsBetween(start: Element, end: Element): { xpath: string; reached: Element } | undefined {
  const up: string[] = [];
  for (let at: Element | null = start; at; at = at.parentElement, up.push('..')) {
    if (at.contains(end)) return { xpath: up.join('/'), reached: at };
    if (!at.parentElement?.contains(end) || at.parentElement === end) continue;
    const siblings = [...at.parentElement.children];
    const [from, to] = [siblings.indexOf(at), siblings.findIndex((sibling) => sibling.contains(end))];
    const reached = siblings[to] ?? end;
    const passed = from < to ? siblings.slice(from + 1, to + 1) : siblings.slice(to, from);
    const count = passed.filter(({ localName }) => localName === reached.localName).length;
    const tag = reached instanceof HTMLElement ? reached.localName : `*[local-name()="${reached.localName}"]`;
    return { xpath: [...up, `${from < to ? 'following' : 'preceding'}-sibling::${tag}[${count}]`].join('/'), reached };
  }
  return undefined;
}

export class Writer {
  readonly #bare: boolean;
  positional = false;

  constructor(bare = false) {
    this.#bare = bare;
  }

  /** What the element is, whatever it says. */
  kinds(element: Element): Way[] {
    const [role, tag] = [ariaRole(element), CSS.escape(element.localName)];
    const css = this.#bare ? tag : cssOf(element);
    const isStyled = ['password', 'file'].includes(roleOf(element));
    return orVisible([
      ...(element.matches('tbody > tr') ? [] : role && !isStyled ? [byRole(role)] : []),
      ...(element.matches('tbody > tr') ? [byCss('tbody > tr')] : []),
      byCss(css),
    ]);
  }

  /** The ways that name the element by the words, the closest fit first. */
  names(element: Element, wording: Wording, fits: Fit[]): Way[] {
    const role = ['password', 'file'].includes(roleOf(element)) ? undefined : ariaRole(element);
    return orVisible(
      fits.flatMap((fit) => [
        ...(role ? [byName(role, wording, fit)] : []),
        byLabel(wording, fit),
        ...byAttributes(wording, fit),
        byText(wording, fit),
        ...(element.childElementCount > 0
          ? [having(role ? byRole(role) : (this.kinds(element)[0] as Way), byText(wording, fit))]
          : []),
      ]),
    ).filter((way) => way.test(element));
  }

  /** One of `ways` that finds only the element, if need be within a dialog or another landmark around it. */
  single(root: Element, element: Element, ways: Way[], ordinal?: number): Chain | undefined {
    const within = (area: Element): Chain | undefined =>
      first(ways, (way) => {
        if (!ordinal) return findsOnly(way, area, element) ? [way.code] : undefined;
        const found = way.test(element) ? inOrder(way.pool(area).filter(way.test), (one) => one) : [];
        return found.at(ordinal > 0 ? ordinal - 1 : ordinal) === element ? [way.code, position(ordinal)] : undefined;
      });
    const landmarks = lineage(element).filter(
      (at) => at !== element && at !== root && contains(root, at) && at.matches(LANDMARK),
    );
    const inLandmark = (landmark: Element): Chain | undefined => {
      const outer = this.kinds(landmark).find((way) => findsOnly(way, root, landmark));
      const inner = outer && within(landmark);
      return inner && [outer.code, ...inner];
    };
    // A dialog comes and goes over a page that may have the same words by then.
    return (
      first(
        landmarks.filter((at) => at.matches(DIALOG)),
        inLandmark,
      ) ??
      within(root) ??
      first(landmarks.toReversed(), inLandmark)
    );
  }

  /** The last resort: the element's place among its like. */
  counted(root: Element, element: Element, ways: Way[]): Chain {
    const way =
      ways.find((one) => one.test(element) && one.pool(root).includes(element)) ?? byCss(CSS.escape(element.localName));
    return [way.code, position(inOrder(way.pool(root).filter(way.test), (one) => one).indexOf(element) + 1)];
  }

  /** Finds the element by its kind, or by the ways that name it. */
  inside(root: Element, element: Element, named: Way[] = [], ordinal?: number): Chain {
    if (root === element) return [];
    const ways = named.length > 0 ? named : this.kinds(element);
    return this.single(root, element, ways, ordinal) ?? this.counted(root, element, ways);
  }

  /** Goes from the words that stand by `element` to a block that holds it. */
  beside(root: Element, element: Element, wording: Wording, near = element): [Chain, Element] | undefined {
    return first(FITS, (fit) => {
      const text = byText(wording, fit);
      const gap = (one: Element): number => (contains(near, one) ? -1 : distance(boxOf(one), boxOf(near)));
      const [anchor] = text
        .pool(root)
        .filter((one) => text.test(one) && isVisible(one))
        .slice(0, 200)
        .toSorted((a, b) => gap(a) - gap(b));
      const steps = anchor && stepsBetween(anchor, element);
      const role = anchor && ariaRole(anchor);
      const chain =
        steps &&
        this.single(root, anchor, orVisible([...(role === 'heading' ? [byName(role, wording, fit)] : []), text]));
      return (
        chain && [[...chain, ...(steps.xpath ? [`locator(${quote(`xpath=${steps.xpath}`)})`] : [])], steps.reached]
      );
    });
  }

  /** A row, a dialog or a section, by its label or by the words in it. */
  part(root: Element, part: Element, wording: Wording | undefined, ordinal?: number): Chain | undefined {
    if (!wording) return this.inside(root, part, [], ordinal);
    const role = ariaRole(part);
    const kinds = role ? [byRole(role), ...this.kinds(part)] : this.kinds(part);
    const ways = FITS.flatMap((fit) => [
      ...(role && role !== 'row' ? [byName(role, wording, fit)] : []),
      ...[
        byName('heading', wording, fit),
        byText(wording, fit),
        byLabel(wording, fit),
        ...byAttributes(wording, fit),
      ].flatMap((inner) => kinds.map((kind) => having(kind, inner))),
      ...orVisible([byLabel(wording, fit)]),
    ]).filter((way) => way.test(part));
    // A looser fit than the closest would let "Ann" stand for "Ann Lee".
    const chain = this.single(root, part, ways.slice(0, kinds.length * 2), ordinal);
    if (chain || ordinal) return chain;
    const [steps, reached] = this.beside(root, part, wording) ?? [];
    return steps && reached && [...steps, ...this.inside(reached, part)];
  }

  /** A cell by its place in its row, and a field by its cell. */
  inColumn(root: Element, element: Element, wording: Wording, ordinal?: number): Chain {
    const cell = closest(element, CELL) ?? element;
    const row = cell.parentElement ?? root;
    const column = `locator(${quote(`:scope > :nth-child(${[...row.children].indexOf(cell) + 1})`)})`;
    return [
      ...this.inside(root, row, [], ordinal),
      column,
      ...this.inside(cell, element),
      `describe(${quote(wording.text)})`,
    ];
  }

  target(root: Element, rated: Rated, element: Element, wording: Wording | undefined, ordinal?: number): Chain {
    const { source, grade = 0 } = rated.name ?? {};
    if (!wording || source === 'hint') {
      const [way] = this.kinds(element).slice(-2);
      return source === 'hint' && way
        ? this.inside(root, element, orVisible([way]), ordinal)
        : this.inside(root, element, [], ordinal);
    }
    if (source === 'column') return this.inColumn(root, element, wording, ordinal);
    const isCaptioned = source === 'adjacent' && !element.matches(FIELD);
    const fits: Fit[] = isCaptioned
      ? ['start']
      : grade === 1 && /\d/.test(shownText(element))
        ? ['counted', 'words']
        : FITS;
    const named = this.names(element, wording, fits);
    if (root === element && named.length === 0) return [];
    // A sibling that a position has led to must still bear the name.
    if (root === element) return [`and(${(named[0] as Way).code})`];
    // A field called "email" may be labelled "Enter your email", which says more and is no data.
    const label = element.matches(FIELD) && !wording.text.includes('{') ? namesOf(element)[0]?.text : undefined;
    const labelled = label && !/[\d{]/.test(label) ? this.names(element, literally(label), ['exact']) : [];
    const narrower = named.slice(0, 1).flatMap((way) => this.kinds(element).map((kind) => both(way, kind)));
    const unique = first([named.slice(0, 4), labelled, narrower], (ways) =>
      ways.length > 0 ? this.single(root, element, ways, ordinal) : undefined,
    );
    if (unique) return unique;
    const [steps, reached] = (named.length === 0 && this.beside(root, element, wording)) || [];
    if (steps && reached) return [...steps, ...this.inside(reached, element)];
    if (named.length > 0) return this.counted(root, element, named);
    // Words in no text and no label are those of a placeholder option or of a script's tooltip.
    const chain = this.single(root, element, this.kinds(element), ordinal);
    this.positional ||= !chain;
    return chain ?? this.counted(root, element, this.kinds(element));
  }
}

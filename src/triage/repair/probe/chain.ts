/** A locator as the calls that made it, so that one call can be tried with other arguments. */
import type { Frame, FrameLocator, Locator, Page } from '@playwright/test';
import { isLocator } from '../../../page/view.js';
import type { Span, Use } from '../types.js';

export type Root = Page | Frame | Locator | FrameLocator;

export interface Link {
  site: Span;
  /** What the method was called on. */
  root: Root;
  /** The call that made `root`. */
  parent?: Link;
  method: string;
  args: unknown[];
  made: Locator | FrameLocator;
}

/** The call at which a locator stops finding what it should, and the calls that follow it. */
export interface Break {
  link: Link;
  rest: Link[];
  /** What the step does, such as `fill` or `toHaveText`. */
  method: string;
  use: Use;
  /** The text that an assertion expects. */
  expected?: string;
}

type Calls = Record<string, (...args: unknown[]) => Locator>;

export const chainOf = (link: Link): Link[] => [...(link.parent ? chainOf(link.parent) : []), link];

const make = (root: Root, method: string, args: unknown[]): Locator =>
  ((root as unknown as Calls)[method] as Calls[string])(...args);

/** The whole locator, had the broken call been given `args`. */
export const remade = ({ link, rest }: Break, args: unknown[]): Locator =>
  rest.reduce((root, next) => make(root, next.method, next.args), make(link.root, link.method, args));

/** The index of the first call that finds nothing, or -1. */
export async function firstEmpty(chain: Link[]): Promise<number> {
  const counts = await Promise.all(chain.map(({ made }) => (isLocator(made) ? made : made.owner()).count()));
  return counts.indexOf(0);
}

const NEEDS: Record<string, string> = {
  fill: 'input:not([type=checkbox],[type=radio],[type=submit],[type=button],[type=file]),textarea,[contenteditable]',
  check: 'input[type=checkbox],input[type=radio],[aria-checked],label',
  selectOption: 'select',
  setInputFiles: 'input[type=file]',
};

export interface Sighting {
  /** Where the elements stand in their document. */
  element: string;
  text: string;
}

/** What a locator finds, if that is something which the step could use. */
export async function sight(locator: Locator, { method }: Break): Promise<Sighting | undefined> {
  const needs =
    NEEDS[method.replace(/^(?:type|clear|pressSequentially)$/, 'fill').replace(/^uncheck$/, 'check')] ?? '*';
  const found = await locator
    .evaluateAll(
      (elements, selector) =>
        elements.slice(0, 500).map((element) => {
          const path: number[] = [];
          for (let at: Element = element; at.parentElement; at = at.parentElement)
            path.push([...at.parentElement.children].indexOf(at));
          return {
            path: path.join('.'),
            fits: element.matches(selector) && (element.checkVisibility() || element.matches('[type=file]')),
            text: element.textContent.slice(0, 2000),
          };
        }),
      needs,
    )
    // A selector that was put together may be invalid.
    .catch(() => []);
  const isList = method === 'toHaveCount' || method === 'list';
  if (!found.some(({ fits }) => fits) || (found.length > 1 && !isList)) return undefined;
  return { element: found.map(({ path }) => path).join(), text: found.map(({ text }) => text).join('\n') };
}

/** The strings among a call's arguments, with their pieces swapped. */
export const swapped = (args: unknown[], swap: (text: string) => string): unknown[] =>
  args.map((arg) =>
    typeof arg === 'string'
      ? swap(arg)
      : arg?.constructor === Object
        ? Object.fromEntries(Object.entries(arg).map(([key, value]) => [key, swapped([value], swap)[0]]))
        : arg,
  );

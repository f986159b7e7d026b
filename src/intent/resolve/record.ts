/** Turns an element that has been found into a cached target, and a cached target back into a search. */
import { placeCode } from '../../page/identity.js';
import type { Hit } from '../../page/search.js';
import type { Identity, Reading, Scope } from '../../page/types.js';
import { isLocator } from '../../page/view.js';
import { redact } from '../../redact/redactor.js';
import type { Target } from '../cache/format.js';
import type { ReadingPhrase, ScopePhrase } from '../parse/target.js';
import { escapeBraces, plainText } from '../parse/template.js';
import type { Step } from '../step.js';
import { namesIn, withoutValues } from '../values.js';
import { codeFor } from './locator.js';

/** A name that holds a value changes with the value, and the step's words check it already. */
export function identityOf({ role, name, place, anchor, twins, rivals }: Target): Identity {
  const isField = !['button', 'link'].includes(role);
  return {
    role,
    name: name?.includes('{') ? undefined : name,
    place,
    anchor,
    twins,
    rivals: isField ? rivals : undefined,
  };
}

/** The identity of an element as it is now, to hold an action to it. */
export const identityNow = ({ match }: Hit): Identity => ({
  role: match.role,
  name: match.name || undefined,
  anchor: match.anchor,
  place: match.place && placeCode(match.place),
});

export const storedScopes = (step: Step, scopes: ScopePhrase[]): Scope[] =>
  scopes.map(({ kind, name, ordinal }) => ({ kind, ordinal, name: name && plainText(step.template, name) }));

export const steadyTitle = (step: Step, title: string): string => withoutValues(redact(title), step.session.values);

/** `stored` is the reading that found the element, with placeholders where its values were. */
export async function targetOf(
  step: Step,
  hit: Hit,
  prints: string[],
  stored: Reading,
  name: string | undefined,
): Promise<Target> {
  const { area, match, query } = hit;
  const placed =
    Boolean(stored.scopes?.length ?? stored.ordinal ?? stored.at) ||
    name?.includes('{') ||
    match.anchor !== undefined ||
    isLocator(step.view.top.root);
  const reads = query.purpose === 'content' || query.purpose === 'count' || query.purpose === 'any';
  const place = match.place ? placeCode({ ...match.place, title: steadyTitle(step, match.place.title) }) : 'page';
  return {
    ...(await codeFor(step, hit, stored, name)),
    role: match.role,
    name,
    place: placed || reads ? undefined : place,
    anchor: match.anchor,
    frame: area.frames.length > 0 || undefined,
    native: match.tag === 'select' || undefined,
    twins:
      [...new Set(prints)]
        .filter((print) => print !== match.print)
        .toSorted()
        .join('') || undefined,
    ...(await step.view.ask(area, 'rivals', { pin: match.pin, purpose: query.purpose })),
  };
}

/** The target for an element that the step's own words found. */
export function namedTarget(step: Step, hit: Hit, prints: string[], reading: ReadingPhrase): Promise<Target> {
  const { template } = step;
  const written = reading.name && plainText(template, reading.name);
  const label = hit.match.name;
  const varies = reading.name !== undefined && namesIn(template, reading.name).length > 0;
  const name = varies ? written : label && redact(label) === label ? escapeBraces(label) : undefined;
  const isRow = reading.kind === 'row' || reading.kind === 'item';
  const scopes = storedScopes(step, reading.scopes);
  return targetOf(
    step,
    hit,
    prints,
    { ...reading, name: written, scopes: scopes.length > 0 ? scopes : undefined },
    isRow ? undefined : name,
  );
}

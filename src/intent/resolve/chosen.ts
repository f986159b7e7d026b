/** Targets that a model chose: how one is recorded so that it needs no model again, and how it is found. */
import { placeCode } from '../../page/identity.js';
import { findElement, listCandidates, type Found, type Hit, type Listing } from '../../page/search.js';
import { hash, keyOf } from '../../page/text.js';
import type { Purpose, Reading, Verdict } from '../../page/types.js';
import { redact } from '../../redact/redactor.js';
import type { Target } from '../cache/format.js';
import type { ScopePhrase } from '../parse/target.js';
import type { Step } from '../step.js';
import { identityOf, steadyTitle, storedScopes, targetOf } from './record.js';

/** What a model's choice is for, and the scopes that it must stay within. */
export interface Want {
  purpose: Purpose;
  scopes: ScopePhrase[];
}

type Way = Pick<Target, 'name' | 'css' | 'says' | 'near' | 'at' | 'nth'>;

function readingOf(step: Step, { name, css, says, near, at, nth }: Way, { scopes }: Want): Reading {
  const { bindings } = step;
  const all = [
    ...(bindings.scopes(scopes) ?? []),
    ...(near ? [{ kind: 'near' as const, name: bindings.stored(near) }] : []),
  ];
  return {
    name: name && !css ? bindings.stored(name) : undefined,
    css,
    says,
    at,
    ordinal: nth,
    scopes: all.length > 0 ? all : undefined,
  };
}

/** A hash of the data among which a choice such as "the cheapest" is made. */
export async function dataOf(step: Step, { purpose, scopes }: Want): Promise<string> {
  return (
    await listCandidates(step.view, { purpose, scopes: step.bindings.scopes(scopes), words: [], limit: 1, repeats: 1 })
  ).data;
}

export type Sighting = { is: 'missing' | 'ambiguous' | 'outdated' } | (Verdict & { hit: Hit; found: Found });

export async function findChosen(step: Step, target: Target, want: Want): Promise<Sighting> {
  if (target.data !== undefined && target.data !== (await dataOf(step, want))) return { is: 'outdated' };
  const found = await findElement(step.view, { purpose: want.purpose, readings: [readingOf(step, target, want)] }, [
    identityOf(target),
  ]);
  const [hit] = found.hits;
  if (!hit?.match.verdicts[0]) return { is: 'missing' };
  return found.ties > 1 ? { is: 'ambiguous' } : { ...hit.match.verdicts[0], hit, found };
}

/** The same choice, as the page has it now. */
export async function rerecord(
  step: Step,
  old: Target,
  { hit, found }: { hit: Hit; found: Found },
  want: Want,
): Promise<Target> {
  const name = old.name?.includes('{') || old.css ? old.name : step.bindings.abstract(hit.match.name);
  return { ...old, ...(await describeChoice(step, { ...old, name }, hit, found, want)) };
}

function describeChoice(
  step: Step,
  { name, css, near, at, nth }: Way,
  hit: Hit,
  found: Found,
  want: Want,
): Promise<Target> {
  const scopes = [...storedScopes(step, want.scopes), ...(near ? [{ kind: 'near' as const, name: near }] : [])];
  return targetOf(
    step,
    hit,
    found.prints,
    { css, at, ordinal: nth, scopes: scopes.length > 0 ? scopes : undefined },
    css ? undefined : name,
  );
}

export interface Choice {
  candidate: Listing['candidates'][number];
  /** It was made by comparing the page's data. */
  compared: boolean;
  listing: Listing;
}

/** The ways to find a chosen element again, those that say the most about it first. */
function waysTo(step: Step, { candidate, compared, listing }: Choice, want: Want): Way[] {
  const { bindings } = step;
  const shared = listing.candidates.filter(({ name }) => name === candidate.name).length > 1;
  // A name that is a secret, or the very data that was compared, stays out of the cache.
  const isName =
    candidate.name &&
    candidate.source !== 'hint' &&
    redact(bindings.abstract(candidate.name)) === bindings.abstract(candidate.name) &&
    (!compared || shared);
  const says =
    want.purpose === 'any' && candidate.holds
      ? placeCode({ kind: 'text', title: steadyTitle(step, candidate.holds) })
      : undefined;
  const css = steadyTitle(step, candidate.css) === candidate.css ? candidate.css : candidate.tag;
  const bases: Way[] = [...(isName ? [{ name: bindings.abstract(candidate.name) }] : []), { css, says }];
  const near = bindings
    .texts()
    .map(([name]) => `{${name}}`)
    .find((mark) => bindings.abstract(candidate.context).includes(mark) && !bases[0]?.name?.includes(mark));
  const at = candidate.title ? hash(keyOf(candidate.title), 6) : undefined;
  // One of a kind that repeats is known by its row even when it is the last one left.
  const repeats = want.scopes.length === 0 && (candidate.peers > 1 || candidate.place?.kind === 'row');
  const narrowings: Way[] = [
    ...(near && want.scopes.length === 0 ? [{ near }] : []),
    ...(at && repeats ? [{ at }] : []),
    {},
    ...(at ? [{ at }] : []),
  ];
  return bases.flatMap((base) => narrowings.map((narrowing) => ({ ...base, ...narrowing })));
}

/** Finds a description that leads back to the chosen element and to no other. Undefined if the element has gone. */
export async function pinDown(
  step: Step,
  choice: Choice,
  want: Want,
  called: string,
): Promise<{ target: Target; hit: Hit } | undefined> {
  const attempt = async (way: Way): Promise<{ found: Found; hit?: Hit }> => {
    const found = await findElement(step.view, { purpose: want.purpose, readings: [readingOf(step, way, want)] });
    const [hit] = found.hits;
    const isIt =
      found.ties === 1 &&
      hit?.match.pin === choice.candidate.pin &&
      hit.area.frames.join() === choice.candidate.area.frames.join();
    return { found, hit: isIt ? hit : undefined };
  };
  const ways = waysTo(step, choice, want);
  for (const way of ways) {
    const { found, hit } = await attempt(way);
    // Where only its position tells it apart, the choice holds for this data alone.
    const position = hit || way.nth ? 0 : found.pins.indexOf(choice.candidate.pin) + 1;
    if (position > 0) ways.push({ ...way, nth: position });
    if (!hit) continue;
    const data = choice.compared || way.nth ? choice.listing.data : undefined;
    return { hit, target: { ...way, ...(await describeChoice(step, way, hit, found, want)), for: called, data } };
  }
  return undefined;
}

/** The placeholders that a target spells out, and so follows whatever their values are. */
export const followed = (target: Target): string => `${target.name ?? ''} ${target.near ?? ''}`;

/** Searches a view for an element or a text, across its frames. */
import type { Area, View } from './view.js';
import type { Candidate, Finding, Identity, Match, Query, Scope, Survey, Surveyed, Text } from './types.js';

/** An element, and the query that finds just it in its area. */
export interface Hit {
  area: Area;
  match: Match;
  query: Query;
}

export interface Found {
  /** The best matches. More than one is a tie. */
  hits: Hit[];
  ties: number;
  prints: string[];
  pins: number[];
  outranked: boolean[];
  problem?: Finding['problem'];
  complete: boolean;
}

const BLOCKED_FRAME_RANK = 100;

export async function findElement(view: View, query: Query, known: Identity[] = [], from?: Area): Promise<Found> {
  const queryIn = (area: Area): Query =>
    area.inScope ? { ...query, readings: query.readings.map((reading) => ({ ...reading, scopes: undefined })) } : query;
  const { answers, complete } = await view.askAll('find', (area) => ({ query: queryIn(area), known }), from);
  const rankOf = ({ area, answer }: (typeof answers)[number]): number =>
    (answer.matches[0]?.rank ?? Infinity) + (area.blocked ? BLOCKED_FRAME_RANK : 0);
  const least = Math.min(...answers.map(rankOf));
  const best = answers.filter((one) => rankOf(one) === least);
  const hits = best.flatMap(({ area, answer }) =>
    answer.matches.map((match) => ({
      area,
      match: area.blocked ? { ...match, blocked: true } : match,
      query: { ...query, readings: queryIn(area).readings.slice(match.reading, match.reading + 1) },
    })),
  );
  const problems = answers.map(({ answer }) => answer.problem);
  return {
    hits,
    ties: best.reduce((sum, { answer }) => sum + answer.ties, 0),
    prints: answers.flatMap((one) => [
      ...one.answer.prints,
      ...(best.includes(one) ? [] : one.answer.matches.map(({ print }) => print)),
    ]),
    pins: best[0]?.answer.pins ?? [],
    outranked: known.map((_, i) => answers.some(({ answer }) => answer.outranked[i])),
    problem: problems.every(Boolean)
      ? (problems.find((problem) => problem?.reason !== 'missing') ?? problems[0])
      : undefined,
    complete,
  };
}

export async function findText(
  view: View,
  text: Text,
  whole: boolean,
  scopes?: Scope[],
): Promise<{ shown: boolean; scoped: boolean; complete: boolean }> {
  const { answers, complete } = await view.askAll('text', (area) => ({
    text,
    whole,
    scopes: area.inScope ? undefined : scopes,
  }));
  return {
    shown: answers.some(({ answer }) => answer.shown),
    scoped: answers.some(({ answer }) => answer.scoped),
    complete,
  };
}

export interface Listing extends Omit<Surveyed, 'candidates'> {
  /** The most likely first. */
  candidates: (Candidate & { area: Area })[];
}

export async function listCandidates(view: View, survey: Survey): Promise<Listing> {
  const { answers } = await view.askAll('survey', (area) => ({
    ...survey,
    scopes: area.inScope ? undefined : survey.scopes,
  }));
  const open = answers.filter(({ area }) => !area.blocked);
  return {
    candidates: open
      .flatMap(({ area, answer }) => answer.candidates.map((candidate) => ({ ...candidate, area })))
      .toSorted((a, b) => b.score - a.score),
    total: open.reduce((sum, { answer }) => sum + answer.total, 0),
    data: open
      .filter(({ answer }) => answer.total > 0)
      .map(({ answer }) => answer.data)
      .join(''),
    virtual: open.some(({ answer }) => answer.virtual),
  };
}

/** What the view shows, as text. */
export async function outlineOf(view: View, limit: number): Promise<string> {
  const { answers } = await view.askAll('outline', () => ({ limit }));
  return answers
    .map(({ answer }) => answer)
    .filter(Boolean)
    .join('\n');
}

/** Short marks for what a test met, equal from run to run. A baseline keeps these, and so none of the words. Pure. */
import { isSuccess, type Exchange, type Message } from '../intent/evidence/observation.js';
import { hash } from '../page/text.js';
import { placeAt } from '../store/routes.js';
import { originOf, type Seen } from './evidence/attempt.js';

export interface Baseline {
  /** The day, as ISO 8601. */
  day: string;
  /** The marks of its errors and failed requests, and of what other sites served. Absent if it ran without the fixture. */
  marks?: string[];
  /** The hashes of its pages. */
  saw?: string[];
  /** The environment variables of its file that were set. */
  set?: string[];
}

/** Without ids, times, ports and positions. */
export const steady = (text: string): string =>
  text.replace(/\b[\da-f]{8}-[\da-f-]{27}\b|\b(?=[a-f]*\d)[\da-f]{8,}\b|\d+(?:\.\d+)? ?ms\b|(?<=:)\d+|\d{4,}/gi, '#');

const mark = (...parts: unknown[]): string => hash(parts.join('\n'), 7);

export const messageMark = ({ text }: Message): string => mark(steady(text).replace(/\d+/g, '#'));

/** A server that is started for each run gets another port each time, so only the host counts. */
export function exchangeMark(exchange: Exchange, base: string): string {
  const { url, method, status, failure } = exchange;
  const site = originOf(url) === originOf(base) ? '' : originOf(url).replace(/:\d+$/, '');
  return mark(site, placeAt(url, method), isSuccess(exchange) ? 'ok' : (status ?? (failure ? 'failed' : 'pending')));
}

/** What went wrong in a test, though it passed. */
export const noiseOf = ({ base, observation, exchanges }: Seen): string[] => [
  ...exchanges.filter((one) => !isSuccess(one)).map((one) => exchangeMark(one, base)),
  ...[...(observation?.pageErrors ?? []), ...(observation?.console ?? [])].map(messageMark),
];

export function baselineOf(seen: Seen, day: string): Baseline {
  const { base, observation, exchanges, variables } = seen;
  const set = Object.keys(variables).filter((name) => variables[name]);
  const foreign = exchanges.filter(({ url }) => originOf(url) !== originOf(base)).map((one) => exchangeMark(one, base));
  const marks = observation && [...new Set([...noiseOf(seen), ...foreign])];
  return { day, marks, saw: observation?.saw, set: set.length > 0 ? set : undefined };
}

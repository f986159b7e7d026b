/** The parts that every prompt is made of. */
import fs from 'node:fs';
import type { Listing } from '../page/search.js';
import { clip } from '../page/text.js';
import { redact } from '../redact/redactor.js';

/** The size of a list of candidates, in estimated tokens: at first, and when nothing in the first one fits. */
export const NARROW = { limit: 30, repeats: 3, tokens: 420 };
export const WIDE = { limit: 400, repeats: 400, tokens: 2600 };

export const instructions = (name: 'choose' | 'plan' | 'check' | 'judge'): string =>
  fs.readFileSync(new URL(`./prompts/${name}.md`, import.meta.url), 'utf8').trim();

/** Errs high. Tokenizers take about four letters to a token, and digits, symbols and other scripts singly. */
export function tokensIn(text: string): number {
  const words = text.match(/[a-z]+/gi) ?? [];
  const rest = text.replace(/[a-z ]/gi, '');
  return (
    words.reduce((sum, word) => sum + Math.ceil(word.length / 4), 0) +
    rest.length +
    (Buffer.byteLength(rest) - rest.length) / 2
  );
}

type Candidate = Listing['candidates'][number];

/** `abstract` puts placeholders in place of the step's values. Secrets go before clipping can cut one in half. */
export function lineFor(candidate: Candidate, abstract: (text: string) => string): string {
  const quoted = (text: string, length: number): string => JSON.stringify(clip(redact(abstract(text)), length));
  const { role, name, css, holds, context, place, disabled } = candidate;
  return [
    role,
    name && candidate.source !== 'hint' ? quoted(name, 80) : `<${clip(redact(name || css), 40)}>`,
    holds && `= ${quoted(holds, 100)}`,
    disabled && 'disabled',
    context && `in ${place?.kind === 'dialog' ? 'dialog ' : ''}${quoted(context, 110)}`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** The most likely candidates that fit in `tokens`, in the page's order. */
export function shortlist(
  candidates: Candidate[],
  tokens: number,
  abstract: (text: string) => string,
): { shown: Candidate[]; text: string } {
  let spent = 0;
  const fitting = candidates.filter(
    (candidate) => spent <= tokens && (spent += tokensIn(lineFor(candidate, abstract)) + 5) <= tokens,
  );
  const shown = fitting.toSorted((a, b) => a.area.frames.length - b.area.frames.length || a.order - b.order);
  return { shown, text: shown.map((candidate, i) => `${i + 1}. ${lineFor(candidate, abstract)}`).join('\n') };
}

/** A comparison is sound only if the model saw every row that it is about. */
export function seesEveryRow(chosen: Candidate, shown: Candidate[], listing: Listing): boolean {
  const alike = (candidate: Candidate): boolean => candidate.role === chosen.role && candidate.context !== '';
  return (
    !listing.virtual &&
    shown.filter(alike).length >= Math.max(chosen.context ? chosen.peers : 0, listing.candidates.filter(alike).length)
  );
}

export const TOO_MANY_TO_COMPARE =
  'The step compares more rows than a model can be shown at once. Filter or sort the list first, or name the row.';

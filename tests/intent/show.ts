// Writes a parsed step on one line, so that a table of wordings can say what each must mean.
import { parseActions } from '../../src/intent/parse/action.ts';
import { parseCheck } from '../../src/intent/parse/check.ts';
import { lift, plainText } from '../../src/intent/parse/template.ts';

const showPart = (template, { kind, name, ordinal }) =>
  [ordinal && `#${ordinal}`, kind, name !== undefined && `[${plainText(template, name)}]`].filter(Boolean).join(' ');

export const showReading = (template, reading) =>
  [...reading.scopes, reading].map((part) => showPart(template, part)).join(' > ');

export function showActions(step) {
  const template = lift(step);
  const show = ({ verb, target, value, destination, optional, keyByKey, loose }) =>
    [
      verb,
      target && showReading(template, target.main),
      value !== undefined && `= ${plainText(template, value)}`,
      destination && `-> ${showReading(template, destination.main)}`,
      optional && '(optional)',
      keyByKey && '(keys)',
      loose && '(loose)',
      target?.vague && '(vague)',
    ]
      .filter(Boolean)
      .join(' ');
  return parseActions(template)?.map(show).join('; ') ?? 'goal';
}

export function showCheck(step) {
  const template = lift(step);
  const check = parseCheck(template.phrase);
  if (!check) return 'model';
  const { negated, test, target, state, how, bound, expected } = check;
  return [
    negated && 'not',
    state ?? test,
    target && showReading(template, target.main),
    how ?? bound,
    expected !== undefined && plainText(template, expected),
    target?.vague && '(vague)',
  ]
    .filter(Boolean)
    .join(' ');
}

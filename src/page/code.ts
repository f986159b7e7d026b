/** Writes a target as Playwright locator code, for people to read. Nothing ever evaluates it. */
import { escapeRegExp } from './text.js';
import type { Reading, Scope, Seen } from './types.js';

const NOT_ARIA = new Set(['password', 'file', 'clickable', 'text']);

export const quote = (text: string): string =>
  `'${JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;

const position = (ordinal: number | undefined): string[] =>
  !ordinal ? [] : [ordinal === 1 ? 'first()' : ordinal === -1 ? 'last()' : `nth(${ordinal - 1})`];

const byRoleOrCss = ({ role, css }: Seen): string =>
  NOT_ARIA.has(role) ? `locator(${quote(css)})` : `getByRole(${quote(role)})`;

function scopeCode({ name, ordinal }: Scope, seen: Seen | undefined): string[] {
  const filter = typeof name === 'string' ? [`filter({ hasText: ${quote(name)} })`] : [];
  return seen ? [byRoleOrCss(seen), ...filter, ...position(ordinal)] : [];
}

function elementCode(seen: Seen): string {
  const { role, name, source, partial, css } = seen;
  const text = partial && !name.includes('{') ? `/${escapeRegExp(name)}/i` : quote(name);
  const exact = partial ? '' : 'exact: true';
  const by = (method: string): string => `${method}(${text}${exact && `, { ${exact} }`})`;
  if (!name) return byRoleOrCss(seen);
  if (source === 'hint') return `locator(${quote(css)})`;
  if (source === 'adjacent' || source === 'column' || source === 'heading')
    return `${byRoleOrCss(seen)}.describe(${quote(name)})`;
  if (source === 'placeholder') return by('getByPlaceholder');
  if (!NOT_ARIA.has(role) && source !== 'title')
    return `getByRole(${quote(role)}, { name: ${text}${exact && `, ${exact}`} })`;
  return by(
    { title: 'getByTitle', alt: 'getByAltText', label: 'getByLabel', aria: 'getByLabel', text: 'getByText' }[
      source ?? 'text'
    ],
  );
}

/** The names in `reading` and `seen` may hold placeholders, which stay as they are. */
export function locatorCode(frames: string[], reading: Reading, seen: Seen, scopes: Seen[]): string {
  return [
    ...frames.map((css) => `frameLocator(${quote(css)})`),
    ...(reading.scopes ?? []).flatMap((scope, i) => scopeCode(scope, scopes[i])),
    ...(reading.kind === 'row' || reading.kind === 'item'
      ? scopeCode({ kind: reading.kind, name: reading.name }, seen)
      : [reading.css ? `locator(${quote(reading.css)})` : elementCode(seen)]),
    ...position(reading.ordinal),
  ].join('.');
}

/** Turns the values of steps into texts and patterns. */
import querystring from 'node:querystring';

/** The value as it is. Playwright shows it in reports and traces. */
export function secret(value: string | number | undefined): string {
  if (value === undefined) throw new TypeError('A secret has no value. Is its environment variable set?');
  return String(value);
}

export function asString(value: unknown): string {
  if (typeof value !== 'string' && typeof value !== 'number') throw new TypeError(`${String(value)} is not a text.`);
  return String(value);
}

/** The source of a regular expression that matches the value. */
export const escaped = (value: unknown): string =>
  value instanceof RegExp ? `(?:${value.source})` : asString(value).replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** The parts as one string, or as one pattern if any of them is a pattern. */
export function asText(...parts: unknown[]): string | RegExp {
  const patterns = parts.filter((part) => part instanceof RegExp);
  const flags = new Set(patterns.flatMap((pattern) => pattern.flags.match(/[^gy]/g) ?? []));
  return patterns.length > 0
    ? new RegExp(parts.map(escaped).join(''), [...flags].join(''))
    : parts.map(asString).join('');
}

const ALIKE: [RegExp, string][] = [
  [/\s+/g, '\\s+'],
  [/[-‐‑‒–—−]/g, '[-‐‑‒–—−]'],
  [/['‘’]/g, '[\\x27‘’]'],
  [/["“”]/g, '[\\x22“”]'],
  [/>/g, '\\x3e'],
  [/…|(?:\\\.){3}/g, '(?:…|\\.{3})'],
];
const LETTER = String.raw`(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}])[\p{L}\p{N}\p{M}]`;

/** Matches the text in any letter case, with `before` and `after` around it. A pattern is taken as it is. */
export function textLike(text: string | RegExp, before = '', after = ''): RegExp {
  if (text instanceof RegExp)
    return new RegExp(text.source.replace(/\\? /g, '\\s'), `${text.flags.replace(/[gym]/g, '')}m`);
  if (!text.trim()) return /^\s*$/;
  const body = ALIKE.reduce((source, [from, to]) => source.replace(from, to), escaped(text.trim().normalize()));
  return new RegExp(before + body + after, 'iu');
}

/** Matches whole words and numbers: "2 items" is not in "12 items", nor "5" in "-5" or "5.50". */
export function words(text: string | RegExp): RegExp {
  const guard = (edge: string, lookaround: string): string =>
    new RegExp(edge, 'u').test(String(text).trim()) ? lookaround : '';
  return textLike(
    text,
    guard(`^${LETTER}`, `(?<!${LETTER}[-‐‑‒–—−._@]?)`) +
      guard(String.raw`^\p{Sc}?\d`, String.raw`(?<!\d[,:]|(?<![\p{L}\d])[-‐‑‒–—−]\p{Sc}?|(?<![\p{L}.])\.)`),
    guard(`${LETTER}$`, `(?![-‐‑‒–—−._@]?${LETTER})`) + guard(String.raw`\d$`, String.raw`(?![,:]\d)`),
  );
}

/** Matches a whole label, whatever punctuation or count badge it has. */
export const label = (text: string | RegExp): RegExp =>
  textLike(
    text,
    String.raw`^[^\p{L}\p{N}]*`,
    /\d$/.test(String(text)) ? String.raw`[^\p{L}\p{N}]*$` : String.raw`\P{L}*$`,
  );

/** Matches the text to the letter, as for the value of a field. */
export const exactly = (text: string | RegExp): RegExp =>
  text instanceof RegExp ? text : new RegExp(`^${escaped(text)}$`);

/** Tests a URL whole and from its path on, both as it is and decoded. */
export function urlThat(how: 'contains' | 'equals' | 'starts' | 'ends', text: string | RegExp): (url: URL) => boolean {
  const [before, after] = { contains: ['', ''], equals: ['^', '$'], starts: ['^', ''], ends: ['', '$'] }[how];
  const pattern = text instanceof RegExp ? text : new RegExp(before + escaped(text) + after);
  return ({ href, pathname, search, hash }) =>
    [href, pathname + search + hash].some(
      (url) => url.search(pattern) >= 0 || querystring.unescape(url).search(pattern) >= 0,
    );
}

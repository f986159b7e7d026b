/** HTML in which whatever is interpolated stays text. It imports nothing, so a page may bundle it too. */

export class Html {
  constructor(readonly markup: string) {}

  toString(): string {
    return this.markup;
  }
}

/** `false`, `null` and `undefined` are left out, so that `${condition && html`…`}` works. */
export type Content = Html | string | number | false | null | undefined | readonly Content[];

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };
/** Controls other than the tab and the line feed, and those that would reorder the text around them. */
const UNSAFE = /[&<>"']|[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(markupOf).join('');
  if (content === false || content === null || content === undefined) return '';
  return String(content as string | number).replace(UNSAFE, (character) => ENTITIES[character] ?? '');
}

/** Attribute values must be quoted. A URL from outside must not be put in one. */
export const html = (parts: TemplateStringsArray, ...contents: Content[]): Html =>
  new Html(parts.map((part, i) => part.replace(/\n\s+/g, '\n') + markupOf(contents[i])).join(''));

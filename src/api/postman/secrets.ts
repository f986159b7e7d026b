/**
 * Takes the credentials out of a collection, and leaves a `{{$COLLECTION_NAME}}` for each. A spec gets them back from the
 * same files when it runs, so taking too much changes no request. Pure.
 */
import { escapeRegExp } from '../../page/text.js';
import { mapTexts, overrideOf } from './placeholders.js';
import type { Collection, Item, Script, Variable } from './types.js';

const WORD = String.raw`(?:passw|passphrase|pwd|(?<![a-z])(?:pass|pin|otp|auth)(?![a-z])|secret|token|(?:api|access|private|subscription)[-_]?key|authoriz|credential|jwt|cookie|session|signature|bearer|senha|contrase)`;
const NAME = String.raw`${WORD}[\p{L}\d_-]{0,30}`;
const SECRET_NAME = new RegExp(WORD, 'iu');
const ABOUT_A_SECRET = /(?:type|url|uri|name|length|expir\w*|endpoint|prefix)$/i;
const SCHEME = /^(?:Bearer|Basic|Token) +/i;
const pattern = (source: string): RegExp => new RegExp(source, 'giu');
/** A field of JSON, an assignment, a comparison, or the arguments of a setter. */
const QUOTED = pattern(
  String.raw`(?<lead>(?<name>${NAME})(?:["'\]]{0,2}\s{0,9}(?::|[=!]={0,2})|["'],\s{0,9}(?:["']?value["']?:)?|\)[\w.]{1,30}\.(?:eql|equal)s?\()\s{0,9}(?<mark>["'\x60]))(?<value>(?:\\.|(?!\k<mark>)[^\\\n])+)(?=\k<mark>)`,
);
const UNQUOTED = [
  String.raw`(?<lead>(?<name>${NAME})=)(?<value>[^&\s"'\x60;\\=][^&\s"'\x60;\\]*)`,
  String.raw`(?<lead>(?<name>${NAME})>)(?<value>[^<>\n]+)(?=</)`,
].map(pattern);
/** These are credentials wherever they are. */
const SHAPES = [
  String.raw`(?<lead>://[^\s/:@"']{1,100}:)(?<value>[^\s/@"']{1,200})(?=@)`,
  String.raw`(?<lead>\b(?:Bearer|Basic) )(?<value>(?=[\w.~+/-]*[\d_=-])[\w.~+/=-]{8,})`,
  String.raw`(?<lead>(?<![\w-]))(?<value>eyJ[\w-]{8,}\.[\w-]+\.[\w-]*|(?:[sr]k_(?:live|test)|gh[pousr]|github_pat)_\w{10,})`,
].map(pattern);

/** Such a value means the same wherever it is. "admin" and "password" do not. */
const isDistinct = (value: string): boolean =>
  value.length >= 6 && /[^\p{L} _]/u.test(value) && !/^\d{1,7}$|["'`\\]/.test(value);

class Vault {
  readonly names = new Map<string, string>();
  readonly values = new Map<string, string>();

  take(written: string, label: string): string {
    const scheme = SCHEME.exec(written)?.[0] ?? '';
    const value = written.slice(scheme.length);
    if (!value.trim() || /\{\{.*\}\}|\$\{|^https?:|^(?:Bearer|Basic|Token)$/i.test(value)) return written;
    let name = this.names.get(value) ?? overrideOf(label);
    for (let count = 2; (this.values.get(name) ?? value) !== value; count++) name = overrideOf(`${label} ${count}`);
    this.names.set(value, name);
    this.values.set(name, value);
    return `${scheme}{{$${name}}}`;
  }

  #within(text: string, patterns: RegExp[], place: string, decode: (value: string) => string = String): string {
    return patterns.reduce(
      (rest, search) =>
        rest.replace(search, (match, ...found: unknown[]) => {
          const { lead = '', name = 'secret', value = '' } = found.at(-1) as Record<string, string | undefined>;
          if (ABOUT_A_SECRET.test(name)) return match;
          const taken = this.take(decode(value), `${place} ${name}`);
          return taken === decode(value) ? match : lead + taken;
        }),
      text,
    );
  }

  field(text: string, key: string, place: string): string {
    const taken = SECRET_NAME.test(key) && !ABOUT_A_SECRET.test(key) ? this.take(text, `${place} ${key}`) : text;
    return this.#within(taken, [QUOTED, ...UNQUOTED, ...SHAPES], place);
  }

  /** Only what is inside a string is replaced, so the script parses as before. */
  script(source: string, place: string): string {
    const unescaped = (value: string): string => value.replace(/\\(["'`\\])/g, '$1');
    const masked = this.#within(this.#within(source, [QUOTED], place, unescaped), SHAPES, place);
    return masked.replace(/(?<=["'`][^"'`\s]{0,200}[?&])[^"'`\s]+/g, (query) => this.#within(query, UNQUOTED, place));
  }

  /** Replaces what has been taken in the places where no name gave it away. */
  sweeper(): (text: string) => string {
    const distinct = [...this.names.keys()].filter(isDistinct).toSorted((one, other) => other.length - one.length);
    if (distinct.length === 0) return String;
    const search = new RegExp(String.raw`(?<![\w$])(?:${distinct.map(escapeRegExp).join('|')})(?!\w)`, 'g');
    return (text) => text.replace(search, (value) => `{{$${this.names.get(value)}}}`);
  }
}

export function withoutSecrets(collection: Collection): { collection: Collection; secrets: Map<string, string> } {
  const vault = new Vault();
  const variables = collection.variables.map((variable): Variable => {
    const { name, value, type } = variable;
    const isSecret = type === 'secret' && typeof value === 'string';
    const hidden = isSecret ? vault.take(value, name) : value;
    return { ...variable, value: mapTexts(hidden, (text, key) => vault.field(text, key, ''), name) };
  });
  const scripts = new Map<Script, Script>();
  const items = collection.items.map((item): Item => {
    const { name, key } = item;
    const taken = key && vault.take(key, `${name} key`);
    const template = mapTexts(item.template, (text, field) => {
      const isKey = key && taken && (text === key || (field === 'url' && text.endsWith(`=${key}`)));
      return vault.field(isKey ? text.slice(0, -key.length) + taken : text, field, name);
    });
    for (const script of item.scripts)
      if (!scripts.has(script))
        scripts.set(script, { ...script, source: vault.script(script.source, script.owner ?? name) });
    return { ...item, key: taken, template, scripts: item.scripts.map((script) => scripts.get(script) ?? script) };
  });
  const sweep = vault.sweeper();
  for (const script of scripts.values()) script.source = sweep(script.source);
  for (const item of items) Object.assign(item, { name: sweep(item.name), template: mapTexts(item.template, sweep) });
  for (const variable of variables) variable.value = mapTexts(variable.value, sweep);
  return { collection: { ...collection, items, variables }, secrets: vault.values };
}

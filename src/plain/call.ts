/** One call of `intent` in the source: its words, and its values and options as code that runs once. */
import type { Node } from '@babel/types';
import { flatten, lift, partsOf, type Phrase, type Template } from '../intent/parse/template.js';
import { namesIn } from '../intent/values.js';
import { quote } from '../page/code.js';
import { bare, isCall, memberOf, nameOf, stringOf, type Call } from '../source/nodes.js';
import type { Filler } from './chain.js';
import { Unexportable, type Source } from './syntax.js';

type Part = string | { name: string };

interface Argument {
  code: string;
  node?: Node;
}

const MAKES_LOCATOR = /^(?:locator|locate|getBy\w+|filter|first|last|nth|and|or)$/;
const isConstant = (node: Node): boolean =>
  stringOf(node) !== undefined || /^(?:(?:Numeric|Boolean|RegExp)Literal|Identifier)$/.test(node.type);

export class StepCall implements Filler {
  readonly source: Source;
  readonly template: Template;
  /** Expressions to evaluate before the step, in the order in which they were written. */
  readonly hoisted: [name: string, code: string][] = [];
  readonly root: string;
  readonly #isPage: boolean;
  readonly #block: Node | undefined;
  readonly #values: (name: string) => Argument | undefined;
  readonly #options: (name: string) => Argument | undefined;
  /** Texts for the `{text1}` by which a plan refers to the step's quotes. */
  readonly #defined = new Map<string, Part[]>();

  constructor(source: Source, node: Call, text: string, root: { code: string; isPage: boolean }) {
    const [, values, options] = node.arguments;
    this.source = source;
    this.#block = source.ancestorsOf(node).find(({ type }) => type === 'BlockStatement');
    this.template = lift(text);
    this.root = /^[\w$.#]+$/.test(root.code) ? root.code : this.#hoist('root', root.code);
    this.#isPage = root.isPage;
    this.#values = this.#fields('values', values);
    this.#options = this.#fields('options', options);
    const missing = namesIn(this.template, this.template.phrase).find((name) => !this.#values(name));
    if (missing) throw new Unexportable(`It has no value for {${missing}}.`);
  }

  #hoist(wanted: string, code: string): string {
    const name = this.source.fresh(wanted, this.#block);
    this.hoisted.push([name, `(${code})`]);
    return name;
  }

  #fields(called: string, node: Node | undefined): (name: string) => Argument | undefined {
    const { source } = this;
    const object = node && bare(node);
    if (!node || !object || nameOf(object) === 'undefined') return () => undefined;
    const entries = object.type === 'ObjectExpression' ? object.properties : undefined;
    if (!entries?.every((one) => one.type === 'ObjectProperty' && !one.computed && nameOf(one.key))) {
      const whole = object.type === 'Identifier' ? object.name : this.#hoist(called, source.current(node));
      return (name) => ({ code: `${whole}${called === 'options' ? '?.' : '.'}${name}` });
    }
    const fields = new Map<string | undefined, Argument>();
    for (const entry of entries) {
      if (entry.type !== 'ObjectProperty') continue;
      const [name, code] = [nameOf(entry.key), source.current(entry.value)];
      const variable = `${name?.replace(/[^\p{L}\p{N}_$]|^\p{N}/gu, '_')}Value`;
      fields.set(name, { code: isConstant(entry.value) ? code : this.#hoist(variable, code), node: entry.value });
    }
    return (name) => fields.get(name);
  }

  /** A call of one of the helpers that exported tests import. */
  helper(name: string, ...args: (string | undefined)[]): string {
    return `${this.source.need(name)}(${args.filter(Boolean).join(', ')})`;
  }

  page(): string {
    return this.#isPage ? this.root : this.helper('pageOf', this.root);
  }

  option(name: 'timeout' | 'soft'): string | undefined {
    return this.#options(name)?.code;
  }

  /** An options argument with the step's timeout, or nothing. */
  options(more: Record<string, string | false | undefined> = {}): string {
    const entries = Object.entries({ ...more, timeout: this.option('timeout') }).filter(([, code]) => code);
    return entries.length > 0 ? `{ ${entries.map(([name, code]) => `${name}: ${code}`).join(', ')} }` : '';
  }

  define(name: string, phrase: Phrase): void {
    this.#defined.set(name, flatten(this.template, phrase));
  }

  names(): string[] {
    return [...new Set([...namesIn(this.template, this.template.phrase), ...this.#defined.keys()])];
  }

  /** The value of a placeholder, where the source spells it out. */
  constant(name: string): string | undefined {
    const node = this.#values(name)?.node;
    if (node) return node.type === 'NumericLiteral' ? String(node.value) : stringOf(node);
    const parts = this.#defined.get(name);
    return parts && this.literal(parts);
  }

  parts(phrase: Phrase): Part[] {
    return flatten(this.template, phrase);
  }

  /** A text from the cache. Only the step's own placeholders count as such. */
  storedParts(stored: string): Part[] {
    const own = namesIn(this.template, this.template.phrase);
    return partsOf(stored).flatMap((part) =>
      typeof part === 'string'
        ? part
        : (this.#defined.get(part.name) ?? (own.includes(part.name) ? part : `{${part.name}}`)),
    );
  }

  literal(parts: Part[]): string | undefined {
    const texts = parts.map((part) => (typeof part === 'string' ? part : this.constant(part.name)));
    return texts.includes(undefined) ? undefined : texts.join('');
  }

  #code(part: Part): string {
    return typeof part === 'string' ? quote(part) : (this.#values(part.name)?.code ?? 'undefined');
  }

  /** Code for a string or a RegExp. */
  textCode(parts: Part[]): string {
    const literal = this.literal(parts);
    return literal === undefined ? this.helper('asText', ...parts.map((part) => this.#code(part))) : quote(literal);
  }

  stringCode(parts: Part[]): string {
    if (this.literal(parts) !== undefined) return this.textCode(parts);
    return parts
      .map((part) => (typeof part === 'string' ? quote(part) : this.helper('asString', this.#code(part))))
      .join(' + ');
  }

  /** Code for a value of any kind, which may be a list. */
  valueCode(parts: Part[]): string {
    return parts[0] !== undefined && parts.length === 1 ? this.#code(parts[0]) : this.textCode(parts);
  }

  text(stored: string): string {
    return this.textCode(this.storedParts(stored));
  }

  pattern(source: string, flags: string): string {
    const parts = source.split(/(?<!\\)(\{[\p{L}_$][\p{L}\p{N}_$]*\})/u).filter(Boolean);
    if (!parts.some((part) => /^\{\D.*\}$/.test(part))) return new RegExp(source, flags).toString();
    const pieces = parts.map((part) =>
      /^\{\D.*\}$/.test(part) ? this.helper('escaped', this.valueCode(this.storedParts(part))) : quote(part),
    );
    return `new RegExp(${pieces.join(' + ')}, ${quote(flags)})`;
  }

  /** The code of a placeholder that stands alone for an element, where the source shows that it holds a Locator. */
  locator(phrase: Phrase | undefined): string | undefined {
    const [part, more] = this.parts(phrase ?? '');
    const value = typeof part === 'object' && !more ? this.#values(part.name) : undefined;
    return value?.node && this.#isLocator(value.node, 3) ? value.code : undefined;
  }

  #isLocator(expression: Node, hops: number): boolean {
    const node = bare(expression.type === 'AwaitExpression' ? expression.argument : expression);
    if (isCall(node)) return MAKES_LOCATOR.test(memberOf(node.callee)?.name ?? '');
    const name = memberOf(node)?.name ?? (node.type === 'Identifier' ? node.name : undefined);
    return (
      name !== undefined &&
      hops > 0 &&
      this.source.nodes.some((other) => {
        const [left, right] = assignmentIn(other) ?? [];
        if (left && right && (memberOf(left)?.name ?? nameOf(left)) === name && this.#isLocator(right, hops - 1))
          return true;
        const typed =
          'typeAnnotation' in other && other.typeAnnotation && nameOf('key' in other ? other.key : other) === name;
        return Boolean(typed) && /:\s*Locator\b/.test(this.source.written(other));
      })
    );
  }
}

/** What is given a value, and the value. */
export function assignmentIn(node: Node): [Node, Node | null | undefined] | undefined {
  if (node.type === 'VariableDeclarator') return [node.id, node.init];
  if (node.type === 'AssignmentExpression' || node.type === 'AssignmentPattern') return [node.left, node.right];
  return node.type === 'ClassProperty' || node.type === 'ClassPrivateProperty' ? [node.key, node.value] : undefined;
}

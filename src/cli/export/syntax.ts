/** A source file under rewriting: its tree, its edits, and the names that it has and needs. */
import type { Node, ObjectExpression, ObjectPattern, ObjectProperty } from '@babel/types';
import MagicString from 'magic-string';
import { parseSource, walk } from '../source.js';

/** The folder of the helpers that exported tests import. */
export const SUPPORT = 'plain-steps';

/** Why a step has no plain equivalent. */
export class Unexportable extends Error {}

export interface Gap {
  file: string;
  line: number;
  step: string;
  reason: string;
}

export class Source {
  /** From the project root, with forward slashes. */
  readonly file: string;
  readonly text: string;
  readonly edits: MagicString;
  /** Each node comes before those below it. */
  readonly nodes: Node[] = [];
  readonly gaps: Gap[] = [];
  /** The names to import, each with what it is called here. */
  readonly needs = new Map<string, string>();
  readonly #parents = new Map<Node, Node | undefined>();
  readonly #given = new Map<Node, Set<string>>();
  readonly #taken = new Set<string>();

  constructor(file: string, text: string) {
    this.file = file;
    this.text = text.replaceAll('\r\n', '\n');
    this.edits = new MagicString(this.text);
    try {
      walk(parseSource(file, this.text).program, (node, parent) => {
        this.nodes.push(node);
        this.#parents.set(node, parent);
        if (node.type === 'Identifier' && !isPropertyName(node, parent)) this.#taken.add(node.name);
      });
    } catch (error) {
      throw new Error(`${file} cannot be parsed: ${(error as Error).message}. Nothing was written.`, { cause: error });
    }
  }

  parentOf(node: Node): Node | undefined {
    return this.#parents.get(node);
  }

  ancestorsOf(node: Node): Node[] {
    const parent = this.parentOf(node);
    return parent ? [parent, ...this.ancestorsOf(parent)] : [];
  }

  /** The code as it was written. */
  written(node: Node): string {
    return this.text.slice(node.start ?? 0, node.end ?? 0);
  }

  /** The code with the edits so far. */
  current(node: Node): string {
    return this.edits.slice(node.start ?? 0, node.end ?? 0);
  }

  replace(node: Node, code: string): void {
    this.edits.overwrite(node.start ?? 0, node.end ?? 0, code);
  }

  /** Removes an item of a list, with its comma. */
  drop(node: Node): void {
    const comma = /^\s*,/.exec(this.text.slice(node.end ?? 0))?.[0] ?? '';
    this.edits.remove(node.start ?? 0, (node.end ?? 0) + comma.length);
  }

  /** A name that the file does not use, and that is new in `block`, or else in the whole file. */
  fresh(wanted: string, block?: Node): string {
    const given = block ? (this.#given.get(block) ?? new Set()) : this.#taken;
    let name = wanted;
    for (let n = 2; this.#taken.has(name) || given.has(name); n++) name = `${wanted}${n}`;
    given.add(name);
    if (block) this.#given.set(block, given);
    return name;
  }

  /** A name for a parameter, which hides nothing that the file has. */
  local(wanted: string): string {
    return this.#taken.has(wanted) ? this.local(`${wanted}_`) : wanted;
  }

  /** What a helper is called in this file. Asking for it imports it. */
  need(name: string): string {
    if (!this.needs.has(name)) this.needs.set(name, this.fresh(name));
    return this.needs.get(name) ?? name;
  }

  report(node: Node, step: string, reason: string): void {
    this.gaps.push({ file: this.file, line: node.loc?.start.line ?? 1, step, reason });
  }
}

export const isPropertyName = (node: Node, parent: Node | undefined): boolean =>
  parent !== undefined &&
  !('computed' in parent && parent.computed) &&
  (('property' in parent && parent.property === node) || ('key' in parent && parent.key === node));

/** An expression without its casts and non-null marks. */
export const bare = (node: Node): Node =>
  node.type === 'TSAsExpression' || node.type === 'TSNonNullExpression' || node.type === 'TSSatisfiesExpression'
    ? bare(node.expression)
    : node;

export function nameOf(node: Node | null | undefined): string | undefined {
  if (node?.type === 'PrivateName') return `#${node.id.name}`;
  return node?.type === 'Identifier' ? node.name : node?.type === 'StringLiteral' ? node.value : undefined;
}

/** The value of a string that the source spells out. */
export function stringOf(node: Node | undefined): string | undefined {
  const plain = node && bare(node);
  if (plain?.type === 'StringLiteral') return plain.value;
  if (plain?.type === 'TemplateLiteral' && plain.expressions.length === 0)
    return plain.quasis[0]?.value.cooked ?? undefined;
  if (plain?.type !== 'BinaryExpression' || plain.operator !== '+') return undefined;
  const [left, right] = [stringOf(plain.left), stringOf(plain.right)];
  return left === undefined || right === undefined ? undefined : left + right;
}

export const propertyOf = (object: ObjectExpression | ObjectPattern, name: string): ObjectProperty | undefined =>
  (object.properties as Node[]).findLast(
    (one): one is ObjectProperty => one.type === 'ObjectProperty' && !one.computed && nameOf(one.key) === name,
  );

/** The object and the name in `object.name`. */
export function memberOf(node: Node): { object: Node; name: string } | undefined {
  const plain = bare(node);
  if (plain.type !== 'MemberExpression' && plain.type !== 'OptionalMemberExpression') return undefined;
  const name = plain.computed ? stringOf(plain.property) : nameOf(plain.property);
  return name === undefined ? undefined : { object: plain.object, name };
}

export type Call = Extract<Node, { type: 'CallExpression' | 'OptionalCallExpression' }>;

export const isCall = (node: Node | undefined): node is Call =>
  node?.type === 'CallExpression' || node?.type === 'OptionalCallExpression';

/** Text as a comment that nothing in it can end, and that no compiler takes for a pragma. */
export const commentText = (text: string): string =>
  text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replaceAll('*/', '* /')
    .replace(/(?<!\w)@/g, '(at)')
    .trim();

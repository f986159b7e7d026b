/** A source file under rewriting: its tree, its edits, and the names that it has and needs. */
import type { Node } from '@babel/types';
import MagicString from 'magic-string';
import { isPropertyName } from '../source/nodes.js';
import { Tree } from '../source/tree.js';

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

export class Source extends Tree {
  readonly edits: MagicString;
  readonly gaps: Gap[] = [];
  /** The names to import, each with what it is called here. */
  readonly needs = new Map<string, string>();
  readonly #given = new Map<Node, Set<string>>();
  readonly #taken = new Set<string>();

  constructor(file: string, text: string) {
    super(file, text.replaceAll('\r\n', '\n'));
    this.edits = new MagicString(this.text);
    for (const node of this.nodes)
      if (node.type === 'Identifier' && !isPropertyName(node, this.parentOf(node))) this.#taken.add(node.name);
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

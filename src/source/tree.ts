/** A source file with its syntax tree. */
import type { Node } from '@babel/types';
import { parseSource, walk } from './parse.js';

export class Tree {
  /** From the project root, with forward slashes. */
  readonly file: string;
  readonly text: string;
  /** Each node comes before those below it. */
  readonly nodes: Node[] = [];
  readonly #parents = new Map<Node, Node | undefined>();

  constructor(file: string, text: string) {
    this.file = file;
    this.text = text;
    try {
      walk(parseSource(file, text).program, (node, parent) => {
        this.nodes.push(node);
        this.#parents.set(node, parent);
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
}

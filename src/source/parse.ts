/** Reads the user's specs and helpers as syntax trees. Nothing in them is run. */
import { parse } from '@babel/parser';
import type { File, Node } from '@babel/types';

/** `file` picks the syntax. Throws a SyntaxError that gives the line and column. */
export function parseSource(file: string, text: string): File {
  // In a .ts file `<T>value` is a cast, so JSX is on everywhere else.
  const jsx = /\.[cm]?ts$/.test(file) ? [] : (['jsx'] as const);
  return parse(text, {
    sourceType: 'unambiguous',
    allowAwaitOutsideFunction: true,
    allowReturnOutsideFunction: true,
    plugins: ['typescript', 'decorators', 'decoratorAutoAccessors', 'deprecatedImportAssert', ...jsx],
  });
}

const isNode = (value: unknown): value is Node => typeof (value as Partial<Node> | null)?.type === 'string';

/** Visits `node` and then all below it. */
export function walk(node: Node, visit: (node: Node, parent: Node | undefined) => void, parent?: Node): void {
  visit(node, parent);
  for (const [key, value] of Object.entries(node))
    if (!/comments$/i.test(key)) for (const child of [value].flat()) if (isNode(child)) walk(child, visit, node);
}

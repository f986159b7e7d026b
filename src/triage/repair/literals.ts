/** Finds where the source spells out the words that a call is given. */
import type { Node } from '@babel/types';
import { nameOf } from '../../source/nodes.js';
import { walk } from '../../source/parse.js';
import type { Tree } from '../../source/tree.js';

export interface Literal {
  tree: Tree;
  node: Node;
  /** It is the value of a constant, not a part of the call. */
  isNamed: boolean;
}

const isText = ({ type }: Node): boolean => type === 'StringLiteral' || type === 'TemplateElement';

export function nodesIn(roots: Node[]): Node[] {
  const nodes: Node[] = [];
  for (const root of roots) walk(root, (node) => nodes.push(node));
  return nodes;
}

/** The name and the value of a variable, a property or a member of an enum that is a string. */
function constantIn(node: Node): [string | undefined, Node | null | undefined] | undefined {
  if (node.type === 'VariableDeclarator') return [nameOf(node.id), node.init];
  if (node.type === 'TSEnumMember') return [nameOf(node.id), node.initializer];
  if (node.type === 'ObjectProperty' || node.type === 'ClassProperty' || node.type === 'ClassPrivateProperty')
    return [nameOf(node.key), node.value];
  if (node.type === 'AssignmentExpression' && node.left.type === 'MemberExpression')
    return [nameOf(node.left.property), node.right];
  return undefined;
}

/** The strings in `roots`, then those of the constants that they name, in `tree` and in the `others`. */
export function literalsOf(tree: Tree, roots: Node[], others: Tree[]): Literal[] {
  const inner = nodesIn(roots);
  const isKey = (node: Node): boolean => {
    const parent = tree.parentOf(node);
    return parent?.type === 'ObjectProperty' && parent.key === node && !parent.shorthand;
  };
  const names = new Set(inner.flatMap((node) => (!isText(node) && !isKey(node) && nameOf(node)) || []));
  const named = [tree, ...others.filter((other) => other !== tree)].flatMap((source) =>
    source.nodes.flatMap((node): Literal[] => {
      const [name = '', value] = constantIn(node) ?? [];
      const isString = value && /^(?:StringLiteral|TemplateLiteral|TSAsExpression)$/.test(value.type);
      // An option of some other call is no constant.
      const isOption = node.type === 'ObjectProperty' && source.ancestorsOf(node)[1]?.type === 'CallExpression';
      if (!names.has(name) || !isString || isOption) return [];
      return nodesIn([value]).flatMap((one) => (isText(one) ? { tree: source, node: one, isNamed: true } : []));
    }),
  );
  return [...inner.flatMap((node) => (isText(node) || isKey(node) ? { tree, node, isNamed: false } : [])), ...named];
}

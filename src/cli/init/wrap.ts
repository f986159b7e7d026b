/** Reads and wraps the source of a Playwright config. Nothing in it is run. Pure. */
import type { Node } from '@babel/types';
import MagicString from 'magic-string';
import { specifierIn } from '../../source/modules.js';
import { memberOf, nameOf, propertyOf, stringOf } from '../../source/nodes.js';
import type { Tree } from '../../source/tree.js';
import { withLineEndingsOf } from '../../store/files.js';

const MODULE = 'intentwright/config';

function exportedBy(node: Node): Node | undefined {
  if (node.type === 'ExportDefaultDeclaration') return node.declaration;
  if (node.type === 'TSExportAssignment') return node.expression;
  if (node.type !== 'AssignmentExpression') return undefined;
  const member = memberOf(node.left);
  const name = member && `${nameOf(member.object)}.${member.name}`;
  return name === 'module.exports' || name === 'exports.default' ? node.right : undefined;
}

export const usesImports = ({ nodes }: Tree): boolean =>
  nodes.some(({ type }) => /^(?:Import|Export\w+)Declaration$/.test(type));

export const isWrapped = ({ nodes }: Tree): boolean => nodes.some((node) => stringOf(specifierIn(node)) === MODULE);

/** The `testDir` that the source spells out: the config's own, or else its last project's, as set-up projects come first. */
export function testDirOf(tree: Tree): string | undefined {
  const values = tree.nodes.flatMap(
    (node) => (node.type === 'ObjectExpression' && propertyOf(node, 'testDir')?.value) || [],
  );
  const value =
    values.find((one) => !tree.ancestorsOf(one).some(({ type }) => type === 'ArrayExpression')) ?? values.at(-1);
  // As in path.join(__dirname, 'tests').
  const parts = value?.type === 'CallExpression' ? value.arguments : [value];
  return parts.flatMap((part) => stringOf(part) ?? []).join('/') || undefined;
}

/** Only adds text. Undefined if the config has no one export that is an expression. */
export function wrapped(tree: Tree): string | undefined {
  const [config, ...others] = tree.nodes.flatMap((node) => exportedBy(node) ?? []);
  const [program] = tree.nodes;
  if (!config || others.length > 0 || /Declaration$|Function/.test(config.type) || program?.type !== 'Program')
    return undefined;
  const source = new MagicString(tree.text);
  source.appendRight(config.start ?? 0, 'withIntent(').appendLeft(config.end ?? 0, ')');

  const loading = (statement: Node): boolean =>
    statement.type === 'ImportDeclaration' ||
    (statement.type === 'VariableDeclaration' && /=\s*require\(/.test(tree.written(statement)));
  const last = program.body.findLast((one) => loading(one) && (one.end ?? 0) < (config.start ?? 0));
  const model = last ? tree.written(last) : "'';";
  const name = model.includes('"') ? `"${MODULE}"` : `'${MODULE}'`;
  const statement = usesImports(tree)
    ? `import { withIntent } from ${name}`
    : `const { withIntent } = require(${name})`;
  const line = statement + (model.endsWith(';') ? ';' : '');
  const newline = withLineEndingsOf(tree.text, '\n');
  // With no import to follow, it goes above the first statement and that statement's own comment, but below `@ts-check`.
  const [first] = program.body;
  const comment = first?.leadingComments?.find(({ value }) => !/@ts-(?:no)?check/.test(value));
  const remark = /^[ \t]*(?:\/\/.*)?(?=[\r\n])/.exec(tree.text.slice(last?.end ?? 0))?.[0] ?? '';
  if (last) source.appendLeft((last.end ?? 0) + remark.length, newline + line);
  else source.appendLeft((comment ?? first)?.start ?? 0, line + newline + newline);
  return source.toString();
}

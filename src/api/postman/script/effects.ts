/** Expressions that are there for what they do: checks, assertions and assignments. */
import type { AssignmentExpression, Node } from '@babel/types';
import { quote } from '../../../page/code.js';
import { isCall, memberOf, stringOf, type Call } from '../../../source/nodes.js';
import { walk } from '../../../source/parse.js';
import { assertion } from './chai.js';
import { Unsupported, type Context } from './context.js';
import { operand } from './expressions.js';
import { aliased, isFunction, target } from './names.js';
import { pathOf } from './paths.js';

/** Whether a check does nothing else, and so can be left out of a request that is only repeated. */
function onlyChecks(node: Node): boolean {
  let acts = false;
  walk(node, (inner) => {
    const name = isCall(inner) ? (memberOf(inner.callee)?.name ?? 'set') : '';
    acts ||= /^(?:Assignment|Update)Expression$/.test(inner.type) || /^(?:set|unset|clear|send|push|add)/.test(name);
  });
  return !acts;
}

export function onlyLogs(context: Context, node: Node): boolean {
  if (node.type === 'BlockStatement') return node.body.every((one) => onlyLogs(context, one));
  if (node.type === 'IfStatement')
    return [node.consequent, node.alternate].every((one) => !one || onlyLogs(context, one));
  const call = node.type === 'ExpressionStatement' ? node.expression : node;
  return isCall(call) && pathOf(context, call.callee)?.startsWith('console.') === true;
}

function check(context: Context, call: Call): string[] {
  const [name, test] = call.arguments;
  if (context.options.quiet && onlyChecks(call)) return [];
  if (!name || !test || /Literal$|^(?:Binary|Logical)/.test(test.type)) {
    context.note(call, 'A pm.test() has no function, and so asserts nothing, in Postman as here');
    return name ? [`run.check(${operand(context, name)}, () => {});`] : [];
  }
  if (isFunction(test) && test.params.length > 0) throw new Unsupported(call, 'A pm.test() that waits for done()');
  const outer = context.check;
  context.check = stringOf(name);
  try {
    const code = `run.check(${context.write.expression(name)}, ${context.write.expression(test)});`;
    context.does.add('check');
    return [code];
  } finally {
    context.check = outer;
  }
}

function assignment(context: Context, { left, operator, right }: AssignmentExpression): string[] {
  if (left.type === 'MemberExpression' && pathOf(context, left.object) === 'tests' && operator === '=') {
    const name = left.computed ? context.write.expression(left.property) : quote(memberOf(left)?.name ?? '');
    if (context.options.quiet && !/\btests(?!\s*(?:\[[^\]\n]*\]|\.\w+)\s*=[^=])/.test(context.script.source)) return [];
    context.does.add('check');
    return [`run.checkThat(${name}, ${context.write.expression(right)});`];
  }
  if (left.type === 'Identifier' && operator === '=' && aliased(context, left, right)) return [];
  const code = `${target(context, left)} ${operator} ${context.write.expression(right)}`;
  return [left.type === 'ObjectPattern' ? `(${code});` : `${code};`];
}

/** With `mayBeValue`, undefined for an expression whose value could be of use. */
export function effect(context: Context, node: Node, mayBeValue = false): string[] | undefined {
  const path = (isCall(node) && pathOf(context, node.callee)) || '';
  if (onlyLogs(context, node)) return [];
  if (isCall(node) && path === 'pm.test') return check(context, node);
  if (path === 'pm.test.skip' || path.startsWith('pm.visualizer.')) {
    context.note(node, path === 'pm.test.skip' ? 'A skipped test was left out' : 'A visualizer was left out');
    return [];
  }
  if (isCall(node) && /^(?:pm|chai)\.expect\.fail$/.test(path)) {
    context.does.add('check');
    return [`throw new Error(${node.arguments[0] ? context.write.expression(node.arguments[0]) : "'expect.fail()'"});`];
  }
  const asserted = assertion(context, node);
  if (asserted) return asserted;
  if (node.type === 'AssignmentExpression') return assignment(context, node);
  if (node.type === 'UpdateExpression' && !mayBeValue) return [`${target(context, node.argument)}${node.operator};`];
  if (node.type === 'UnaryExpression' && node.operator === 'delete')
    return [`delete ${target(context, node.argument)};`];
  if (mayBeValue) return undefined;
  const branch = (one: Node): string => context.within(() => `{\n${effect(context, one)?.join('\n')}\n}`);
  if (node.type === 'SequenceExpression') return node.expressions.flatMap((one) => effect(context, one) ?? []);
  if (node.type === 'ConditionalExpression')
    return [`if (${operand(context, node.test)}) ${branch(node.consequent)} else ${branch(node.alternate)}`];
  if (node.type === 'LogicalExpression' && node.operator !== '??')
    return [`if (${node.operator === '||' ? '!' : ''}${operand(context, node.left)}) ${branch(node.right)}`];
  const code = operand(context, node);
  if (isCall(node)) return [`${code};`];
  context.note(node, 'An expression has no effect, in Postman as here');
  return [`void ${code};`];
}

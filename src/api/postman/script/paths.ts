/** Recognises the parts of Postman's sandbox in a syntax tree, under whatever name a script has given them. */
import type { Node } from '@babel/types';
import { isCall, memberOf, stringOf } from '../../../source/nodes.js';
import type { Context } from './context.js';

const MODULES = new Map([
  ['chai', 'chai'],
  ['ajv', 'Ajv'],
  ['tv4', 'tv4'],
  ['lodash', '_'],
  ['uuid', 'uuid'],
  ['atob', 'atob'],
  ['btoa', 'btoa'],
]);

/** `pm.response.code`, for a node that names a global or a part of one. */
export function pathOf(context: Context, node: Node): string | undefined {
  if (node.type === 'Identifier') {
    const binding = context.find(node.name);
    return binding ? binding.alias : node.name;
  }
  if (node.type === 'NewExpression') return pathOf(context, node.callee) === 'Ajv' ? 'ajv' : undefined;
  if (isCall(node)) {
    if (node.callee.type !== 'Identifier' || pathOf(context, node.callee) !== 'require') return undefined;
    const name = stringOf(node.arguments[0]) ?? '';
    return MODULES.get(name) ?? `require('${name.replace(/[^\w/-]/g, '')}')`;
  }
  const member = memberOf(node);
  const above = member && pathOf(context, member.object);
  return above && /^[\w$-]+$/.test(member.name) ? `${above}.${member.name}` : undefined;
}

/** A name for one of these is only another way to write it. */
export const isAliased = (path: string): boolean =>
  /^(?:pm(?:\.(?:response|request|expect|test|environment|globals|variables|collectionVariables|info|cookies))?|chai(?:\.expect)?|[aA]jv|tv4|_|uuid(?:\.v4)?|atob|btoa|require\('[^']*'\))$/.test(
    path,
  );

/** The reply that a path below `pm.response` starts from, which in the callback of `pm.sendRequest` is another. */
export function replyOf(context: Context, node: Node): string {
  const inner = isCall(node) ? node.callee : memberOf(node)?.object;
  if (inner) return replyOf(context, inner);
  const binding = node.type === 'Identifier' ? context.find(node.name) : undefined;
  return binding?.alias === 'pm.response' ? binding.code : 'reply';
}

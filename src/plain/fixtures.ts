/** Takes the `intent` fixture out of tests and hooks. Its page stands in for it wherever it was handed on. */
import type { Node } from '@babel/types';
import { isCall, isPropertyName, memberOf, nameOf, propertyOf } from '../source/nodes.js';
import { walk } from '../source/parse.js';
import { isFunction, type Receivers } from './receivers.js';
import type { Source } from './syntax.js';

/** Playwright calls the function, and so reads its first parameter as a list of fixtures. */
function takesFixtures(source: Source, node: Node & { params: Node[] }): boolean {
  if (/^(?:use|testInfo)$/.test(nameOf(node.params[1]) ?? '')) return true;
  const call = source.ancestorsOf(node).find((at) => !/^(?:Object|Array)(?:Expression|Property)$/.test(at.type));
  if (!isCall(call)) return false;
  const name = memberOf(call.callee)?.name ?? '';
  const isTitled = call.arguments.length > 1 && call.arguments.at(-1) === node;
  return /^(?:extend|use|(?:before|after)(?:Each|All))$/.test(name) || (isTitled && name !== 'step');
}

/** Returns the identifiers that are known to be a Page now. */
export function replaceFixture(receivers: Receivers): Set<Node> {
  const { source } = receivers;
  const pages = new Set<Node>();
  for (const node of source.nodes.filter(isFunction)) {
    const [pattern] = node.params;
    const fixture = pattern?.type === 'ObjectPattern' ? propertyOf(pattern, 'intent') : undefined;
    const name = nameOf(fixture?.value);
    if (pattern?.type !== 'ObjectPattern' || !fixture || !name || !takesFixtures(source, node)) continue;
    const variables = (called: string): Node[] => {
      const found: Node[] = [];
      walk(node.body, (inner, parent) => {
        if (inner.type === 'Identifier' && inner.name === called && !isPropertyName(inner, parent)) found.push(inner);
      });
      return found;
    };
    const uses = variables(name).filter((use) => receivers.scopeOf(use, name) === node);
    for (const use of uses) pages.add(use);
    const own = propertyOf(pattern, 'page');
    // Where `page` means anything else in the function, the fixture keeps its name.
    const isFree = own
      ? nameOf(own.value) === 'page' &&
        !/(?<![.\w])page\s*=[^=>]/.test(source.written(node.body)) &&
        variables('page').every((use) => receivers.scopeOf(use, 'page') === node)
      : variables('page').length === 0;
    if (isFree && own) source.drop(fixture);
    else source.replace(fixture, isFree ? 'page' : `page: ${name}`);
    for (const use of isFree ? uses : []) {
      const parent = source.parentOf(use);
      source.replace(use, parent?.type === 'ObjectProperty' && parent.shorthand ? `${name}: page` : 'page');
    }
  }
  return pages;
}

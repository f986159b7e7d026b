/** Makes a source file tell `watch.ts` where each locator comes from and where each failure happens. Lines stay put. */
import type { Node } from '@babel/types';
import MagicString from 'magic-string';
import type { Tree } from '../../source/tree.js';
import { MAKES_LOCATOR, TAKES_SELECTOR, WAITS } from './calls.js';

// A function may be sent to the browser as text, where there is no watcher, so each hook has a plain stand-in.
const CALL = '(globalThis.__intentwright?.call ?? ((_, object, method) => object[method].bind(object)))';
const AWAIT = '(globalThis.__intentwright?.wait ?? ((_, value) => value))';

/** `watcher` is the path of the built `watch.ts`, as the file would import it. */
export function instrument(tree: Tree, watcher: string): string {
  const { file, text, nodes } = tree;
  const code = new MagicString(text);
  const siteOf = ({ start, end }: Node): string => JSON.stringify({ file, start, end });
  for (const node of nodes) {
    const [start, end] = [node.start ?? 0, node.end ?? 0];
    if (node.type === 'AwaitExpression') {
      code.appendLeft(start + 'await'.length, ` ${AWAIT}(${siteOf(node)}, `).prependRight(end, ')');
    } else if (node.type === 'CallExpression' && node.callee.type === 'MemberExpression') {
      const { object, property, computed } = node.callee;
      if (computed || object.type === 'Super' || property.type !== 'Identifier') continue;
      if (![MAKES_LOCATOR, TAKES_SELECTOR, WAITS, /^goto$/].some((methods) => methods.test(property.name))) continue;
      const dot = text.lastIndexOf('.', property.start ?? 0);
      // The name of a global keeps a statement from starting with a bracket, which would join it to the line above.
      code.appendRight(start, `Object${CALL}(${siteOf(node)}, `).update(dot, dot + 1, ', ');
      code.update(property.start ?? 0, property.end ?? 0, `'${property.name}')`);
    }
  }
  const isModule = nodes.some(({ type }) => /^(?:Import|Export\w+)Declaration$/.test(type));
  const path = JSON.stringify(watcher);
  return (isModule ? `import ${path};` : `require(${path});`) + code.toString().replace(/^#!/, '//');
}

/**
 * Turns a cached `locator` into code. The text comes from pages and pull requests, so it is parsed, held to a chain of
 * known methods with literal arguments, and written anew from their values. None of it is copied.
 */
import { parseExpression } from '@babel/parser';
import type { Node } from '@babel/types';
import { quote } from '../page/code.js';
import { nameOf } from '../source/nodes.js';
import { Unexportable } from './syntax.js';

/** Writes the texts that may hold placeholders. */
export interface Filler {
  /** The page, for the locators inside `has` and `and`. */
  page: () => string;
  text: (stored: string) => string;
  pattern: (source: string, flags: string) => string;
}

type Kind = 'plain' | 'text' | 'flag' | 'index' | 'chain' | { [option: string]: Kind };

const BY_TEXT: Kind[] = ['text', { exact: 'flag' }];
const METHODS = new Map<string, Kind[]>([
  ...['Text', 'Label', 'Placeholder', 'AltText', 'Title'].map((what): [string, Kind[]] => [`getBy${what}`, BY_TEXT]),
  ['getByRole', ['plain', { name: 'text', exact: 'flag' }]],
  ['getByTestId', ['plain']],
  ['locator', ['plain']],
  ['frameLocator', ['plain']],
  ['describe', ['plain']],
  ['filter', [{ has: 'chain', hasText: 'text', visible: 'flag' }]],
  ['and', ['chain']],
  ['nth', ['index']],
  ['first', []],
  ['last', []],
]);

const refusal = (): Error =>
  new Unexportable(
    'Its cached locator is not a chain of known locator methods with literal arguments. Record it again.',
  );

function argumentCode(node: Node, kind: Kind | undefined, filler: Filler): string {
  if (kind === 'chain') return [filler.page(), ...linksOf(node, filler)].join('.');
  if (node.type === 'StringLiteral' && kind === 'plain') return quote(node.value);
  if (node.type === 'StringLiteral' && kind === 'text') return filler.text(node.value);
  if (node.type === 'RegExpLiteral' && kind === 'text') return filler.pattern(node.pattern, node.flags);
  if (node.type === 'BooleanLiteral' && kind === 'flag') return String(node.value);
  if (node.type === 'NumericLiteral' && kind === 'index') return String(node.value);
  if (node.type !== 'ObjectExpression' || typeof kind !== 'object') throw refusal();
  const options = node.properties.map((option) => {
    const name = option.type === 'ObjectProperty' && !option.computed ? nameOf(option.key) : undefined;
    if (option.type !== 'ObjectProperty' || name === undefined || !Object.hasOwn(kind, name)) throw refusal();
    return `${name}: ${argumentCode(option.value, kind[name], filler)}`;
  });
  return `{ ${options.join(', ')} }`;
}

function linksOf(node: Node, filler: Filler): string[] {
  if (node.type !== 'CallExpression') throw refusal();
  const { callee } = node;
  const isChained = callee.type === 'MemberExpression' && !callee.computed;
  const method = isChained ? callee.property : callee;
  const kinds = method.type === 'Identifier' ? METHODS.get(method.name) : undefined;
  if (!kinds) throw refusal();
  const link = `${nameOf(method)}(${node.arguments.map((one, i) => argumentCode(one, kinds[i], filler)).join(', ')})`;
  return [...(isChained ? linksOf(callee.object, filler) : []), link];
}

/** The calls of the chain, in order. */
export function chainOf(locator: string, filler: Filler): string[] {
  try {
    return linksOf(parseExpression(locator), filler);
  } catch (error) {
    throw error instanceof SyntaxError || error instanceof RangeError ? refusal() : error;
  }
}

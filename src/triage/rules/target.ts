/** Which part of a locator finds nothing, and where on the page it was looking. Pure. */
import type { Item } from '../../page/inventory.js';
import { descendantsOf, labelOf, textOf, type AriaNode } from '../evidence/aria.js';
import { isNamed, type Part } from '../evidence/locator.js';
import { familyOf, type Scene } from './scene.js';

/** These hold the app's data. One that is missing has no successor, only neighbours. */
export const RECORDS = ['row', 'listitem', 'cell', 'gridcell', 'option', 'article', 'treeitem'];
/** The regions that pages share. */
export const SHARED = ['navigation', 'banner', 'contentinfo', 'complementary'];
const SIMPLE = /[#.](?:[\w-]|\\.)+|\[([\w-]+)=["']?([^\]"']*)["']?\]/g;

export interface Target {
  part: Part;
  /** The nodes within the rows and regions that the locator names. */
  pool: AriaNode[];
  /** The selectors around it, which a snapshot cannot check. */
  containers: string[];
  /** The page has the part, so it is a container that is gone. */
  isThere: boolean;
  /** It is the element that the test wants, and not one around it. */
  isLast: boolean;
}

export function fits(
  { by, role, name, exact }: Part,
  node: Pick<AriaNode, 'role' | 'name' | 'text' | 'placeholder'>,
): boolean {
  if (by === 'role') return node.role === role && isNamed(node.name, name, exact);
  if (by === 'text') return familyOf(node.role) !== 'field' && isNamed(node.name || node.text, name, exact);
  const said = by === 'placeholder' ? (node.placeholder ?? node.name) : node.name;
  return familyOf(node.role) !== 'text' && isNamed(said, name, exact);
}

/** The steps of a selector, the outermost first. XPath is one step. */
export const compoundsOf = (selector: string): string[] =>
  /^(?:xpath=|\(?\/)/.test(selector)
    ? [selector]
    : (selector.replace(/^css=/, '').match(/(?:\[[^\]]*\]|\([^)]*\)|[^\s>+~])+/g) ?? []);

export function isMatch(part: Part, item: Item): boolean {
  if (part.by === 'placeholder')
    return item.hooks.some((hook) => isNamed(/^\[placeholder=(.*)\]$/.exec(hook)?.[1] ?? '', part.name, part.exact));
  if (part.by !== 'selector') return fits(part, { ...item, text: '' });
  const last =
    compoundsOf(part.selector ?? '')
      .at(-1)
      ?.replace(/:[\w-]+(?:\([^)]*\))?(?![^[]*\])/g, '') ?? '';
  const [, tag, rest = ''] = /^([a-z][\w-]*)?(.*)$/.exec(last.replace(SIMPLE, '')) ?? [];
  const has = ([whole, name, value]: RegExpExecArray): boolean =>
    name?.startsWith('data-test')
      ? item.hooks.some((hook) => hook.startsWith('[data-') && hook.endsWith(`=${value}]`))
      : item.hooks.includes(name === 'id' ? `#${value}` : name ? `[${name}=${value}]` : whole.replaceAll('\\', ''));
  return last !== '' && rest === '' && (tag ?? item.tag) === item.tag && [...last.matchAll(SIMPLE)].every(has);
}

/** A filter by text on the last part is how the test names its element. */
function plainParts(parts: Part[]): Part[] {
  const last = parts.at(-1);
  if (!last?.hasText || last.name !== undefined || RECORDS.includes(last.role ?? '')) return parts;
  const { hasText: name, ...rest } = last;
  return [...parts.slice(0, -1), ...(last.by === 'role' ? [{ ...rest, name }] : [rest, { by: 'text' as const, name }])];
}

/** Undefined if what is missing is data, or if the page has all that the locator asks for. */
export function targetOf(scene: Scene): Target | undefined {
  const parts = plainParts(scene.parts);
  const containers: string[] = [];
  let pool = scene.page;
  for (const [i, part] of parts.entries()) {
    const isLast = i === parts.length - 1;
    const { by, selector = '', hasText, counted, role = '' } = part;
    if (counted || /:nth-|\[\d+\]/.test(selector)) return undefined;
    if (by === 'selector' && isLast)
      return { part, pool, containers: [...containers, ...compoundsOf(selector).slice(0, -1)], isThere: false, isLast };
    if (by === 'selector') containers.push(selector);
    if (by === 'selector' && !hasText) continue;
    const named = pool.filter((node) =>
      by === 'selector'
        ? RECORDS.includes(node.role)
        : fits(part, node) || (RECORDS.includes(role) && node.role === role && isNamed(textOf(node), part.name)),
    );
    const found = hasText ? named.filter((node) => isNamed(textOf(node), hasText)) : named;
    const isCard = by === 'selector' && scene.isRestyled && pool.some((node) => isNamed(labelOf(node), hasText));
    if (found.length === 0 && isCard) continue;
    if (found.length === 0 && (hasText !== undefined || RECORDS.includes(role))) return undefined;
    if (found.length === 0 || isLast) {
      const isThere = found.length > 0 && by !== 'placeholder' && by !== 'label';
      return isThere && containers.length === 0 ? undefined : { part, pool, containers, isThere, isLast };
    }
    pool = [...new Set(found.flatMap(descendantsOf))];
  }
  return undefined;
}

/** The families of the roles that could serve the test at this step. */
export function familiesFor({ part, isLast }: Target, { call = '' }: Scene['facts']['problem']): string[] {
  if (part.by === 'role') return [familyOf(part.role ?? '')];
  if (!isLast) return ['text', 'dialog'];
  if (/fill|type|clear|pressSequentially|selectOption|inputValue/.test(call) || part.by === 'placeholder')
    return ['field'];
  if (/check/i.test(call)) return ['toggle'];
  if (part.by === 'label') return ['field', 'toggle', 'control', 'image'];
  return /click|tap/.test(call) ? ['control', 'toggle'] : ['control', 'toggle', 'field', 'text', 'dialog', 'image'];
}

export const isInPool = ({ pool }: Target, name: string): boolean =>
  pool.some((node) => isNamed(labelOf(node), name.replace(/…$/, '')) || node.placeholder === name);

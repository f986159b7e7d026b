/** What kind of thing an element is, and how well it suits a step. */
import type { Kind, Purpose, RegionKind } from '../types.js';
import { EDITOR, INPUT_BUTTON } from './content.js';
import { attribute, lineage, memo, parentOf } from './tree.js';
import { DIALOG, styleOf } from './visible.js';

const roles = (names: string): string =>
  names
    .split(' ')
    .map((name) => `[role=${name}]`)
    .join(',');

export const HEADING = 'h1,h2,h3,h4,h5,h6,[role=heading]';
export const CELL = `td,th,${roles('cell gridcell columnheader rowheader')}`;
export const ROW = 'tr,[role=row]';
export const ITEM = `li,article,${roles('listitem article option treeitem')}`;
export const FIELD = `input:not([type=hidden],[type=image],${INPUT_BUTTON}),textarea,select,${EDITOR},${roles('textbox searchbox combobox listbox spinbutton slider checkbox radio switch')}`;
export const CONTROL = `${FIELD},a,button,summary,input[type=image],${INPUT_BUTTON},${roles('button link tab menuitem menuitemcheckbox menuitemradio option treeitem')}`;
export const CLICKABLE = '[onclick],[draggable=true],[tabindex]:not([tabindex^="-"])';
export const SPINNER = `progress:not([value]),[role=progressbar]:not([aria-valuenow]),[class*=spinner i],[class~=loader],[class*=skeleton i]`;

export const REGIONS: Record<RegionKind, string> = {
  dialog: DIALOG,
  section: `section,fieldset,details,aside,article,form,nav,main,${roles('region group radiogroup tabpanel complementary form search navigation')}`,
  form: `form,${roles('form search')}`,
  card: 'article,[role=article],[class~=card]',
  menu: `menu,nav,${roles('menu menubar navigation listbox')}`,
  list: `ul,ol,dl,${roles('list listbox tree feed')}`,
  table: `table,${roles('table grid treegrid')}`,
  navigation: 'nav,[role=navigation]',
  header: 'header,[role=banner]',
  footer: 'footer,[role=contentinfo]',
  sidebar: 'aside,[role=complementary],[class~=sidebar],#sidebar',
  toolbar: '[role=toolbar],[class~=toolbar]',
  frame: 'iframe,frame',
};

export const isRegionKind = (kind: string | undefined): kind is RegionKind => kind !== undefined && kind in REGIONS;

/** Kinds of content that markup marks out. */
export const CONTENT: Partial<Record<Kind, string>> = {
  heading: HEADING,
  image: 'img,svg,[role=img]',
  cell: CELL,
  alert: `${roles('alert status')},[class~=alert],[class~=toast],[class~=notification]`,
  spinner: `${SPINNER},[role=progressbar],[aria-busy=true]`,
};

const INPUT_ROLES: Record<string, string> = {
  checkbox: 'checkbox',
  radio: 'radio',
  range: 'slider',
  number: 'spinbutton',
  search: 'searchbox',
  password: 'password',
  file: 'file',
  submit: 'button',
  button: 'button',
  reset: 'button',
  image: 'button',
};
const TAG_ROLES: Record<string, string> = {
  a: 'link',
  button: 'button',
  summary: 'button',
  textarea: 'textbox',
  select: 'combobox',
  img: 'img',
  td: 'cell',
  th: 'columnheader',
  tr: 'row',
  li: 'listitem',
  ul: 'list',
  ol: 'list',
  table: 'table',
  dialog: 'dialog',
  form: 'form',
  nav: 'navigation',
  section: 'region',
  fieldset: 'group',
  output: 'status',
  article: 'article',
  option: 'option',
};

const pointsAt = (element: Element | null): boolean => element !== null && styleOf(element).cursor === 'pointer';

/** The element takes clicks without saying so. A pointer cursor is inherited, so only its source counts. */
export const isClickable = (element: Element): boolean =>
  element.localName !== 'label' && (element.matches(CLICKABLE) || (pointsAt(element) && !pointsAt(parentOf(element))));

/** The ARIA role, or one of `password`, `file`, `clickable` and `text` where ARIA has none. */
export const roleOf = memo((element: Element): string => {
  if (
    element instanceof HTMLInputElement &&
    (element.type === 'password' || element.autocomplete.endsWith('-password'))
  )
    return 'password';
  const [stated] = attribute(element, 'role').trim().split(' ');
  if (stated && stated !== 'presentation' && stated !== 'none') return stated;
  if (element instanceof HTMLInputElement) return INPUT_ROLES[element.type] ?? (element.list ? 'combobox' : 'textbox');
  if (element instanceof HTMLSelectElement && (element.multiple || element.size > 1)) return 'listbox';
  if (element.matches(EDITOR)) return 'textbox';
  if (element.matches(HEADING)) return 'heading';
  return TAG_ROLES[element.localName] ?? (isClickable(element) ? 'clickable' : 'text');
});

export const isControl = (element: Element): boolean => element.matches(CONTROL) || isClickable(element);

/** The control that a click on `element` would work. */
export function controlAround(element: Element): Element | undefined {
  const chain = lineage(element);
  // A scroll area or a panel may take the focus without being a control.
  const isContainer = (at: Element): boolean =>
    at.matches(`[role=listbox],${EDITOR}`) || (!pointsAt(at) && at.matches('[tabindex]') && at.childElementCount > 2);
  return (
    chain.find((at) => at.matches(CONTROL) && !isContainer(at)) ??
    chain.find((at) => isClickable(at) && !isContainer(at))
  );
}

const TEXT_ROLES = ['textbox', 'searchbox', 'password', 'spinbutton', 'combobox', 'slider'];
const TOGGLE_ROLES = ['checkbox', 'switch', 'radio', 'menuitemcheckbox', 'menuitemradio'];
const OPTION_ROLES = ['option', 'menuitem', 'menuitemradio', 'menuitemcheckbox', 'treeitem', 'radio'];
const PRESS_ROLES = ['button', 'link', 'tab', 'menuitem', 'option', 'treeitem', 'clickable', 'listitem', 'img'];

/** For each noun, the roles that it means and the roles that testers also call by it. */
const NOUNS: Partial<Record<Kind, [string[], string[]]>> = {
  button: [['button'], [...PRESS_ROLES, ...TOGGLE_ROLES, 'file', 'combobox']],
  link: [['link'], PRESS_ROLES],
  tab: [['tab'], [...PRESS_ROLES, 'radio']],
  menuitem: [['menuitem', 'menuitemcheckbox', 'menuitemradio'], PRESS_ROLES],
  option: [OPTION_ROLES, [...PRESS_ROLES, 'checkbox']],
  icon: [PRESS_ROLES, TOGGLE_ROLES],
  field: [
    [...TEXT_ROLES, 'file'],
    ['listbox', 'status', ...TOGGLE_ROLES],
  ],
  checkbox: [
    ['checkbox', 'switch', 'menuitemcheckbox'],
    ['radio', 'button'],
  ],
  radio: [['radio', 'menuitemradio'], []],
  dropdown: [
    ['combobox', 'listbox'],
    [...PRESS_ROLES, 'textbox'],
  ],
  menu: [['button', 'menuitem', 'combobox'], PRESS_ROLES],
};

export const isControlKind = (kind: Kind | undefined): boolean =>
  kind !== undefined && kind !== 'menu' && kind in NOUNS;

/** The parts of a date or time field that takes its month, day and year one at a time. */
export function segmentsOf(element: Element): Element[] {
  const parts = roleOf(element) === 'group' ? [...element.querySelectorAll('[role=spinbutton]:not(input)')] : [];
  return parts.length > 1 && parts.every((part) => part.closest('[role=group]') === element) ? parts : [];
}

export const isEditable = (element: Element): boolean =>
  element.matches(`textarea,${EDITOR}`) || (element.localName === 'input' && TEXT_ROLES.includes(roleOf(element)));

export const isToggle = (element: Element): boolean => TOGGLE_ROLES.includes(roleOf(element));

/** 0 for what the step means, 1 for a near relation, 2 for plain text, undefined for what cannot serve. */
export type Fit = 0 | 1 | 2 | undefined;

function fitsPurpose(element: Element, purpose: Purpose): Fit {
  const role = roleOf(element);
  const control = isControl(element);
  switch (purpose) {
    case 'fill':
      return isEditable(element) || segmentsOf(element).length > 0 ? 0 : undefined;
    case 'toggle':
      return isToggle(element) ? 0 : element.matches('[aria-pressed],[aria-checked]') ? 1 : undefined;
    case 'select':
      if (
        ['combobox', 'listbox', 'radiogroup'].includes(role) ||
        element.matches('[aria-haspopup]:not([aria-haspopup=false])')
      )
        return 0;
      return (control && !isToggle(element) && role !== 'link') || role === 'group' ? 1 : undefined;
    case 'option':
      return OPTION_ROLES.includes(role)
        ? 0
        : element.matches(FIELD) && !isToggle(element)
          ? undefined
          : control
            ? 1
            : 2;
    case 'upload':
      return role === 'file' ? 0 : control && !element.matches(FIELD) ? 1 : undefined;
    case 'press':
      return isEditable(element) ? 0 : control ? 1 : undefined;
    case 'control':
      return control || role === 'group' ? 0 : undefined;
    case 'click':
      if (control) return isEditable(element) ? 1 : 0;
      // A page's title often repeats the label of its main button, and a click on it does nothing.
      return element.closest('h1,legend,caption') ? undefined : 2;
    default:
      return control ? 0 : 2;
  }
}

export function fitOf(element: Element, purpose: Purpose, kind: Kind | undefined): Fit {
  const fit = fitsPurpose(element, purpose);
  if (kind === undefined || kind === 'text') return kind && purpose === 'click' ? (fit ?? 2) : fit;
  if (kind === 'heading' && element.closest('th,[role=columnheader]')) return 1;
  const content = CONTENT[kind];
  if (content) return element.closest(content) || (kind === 'image' && element.querySelector(content)) ? 0 : undefined;
  if (kind === 'field' && segmentsOf(element).length > 0) return 0;
  const [meant, related] = NOUNS[kind] ?? [[], PRESS_ROLES];
  if (fit === undefined) return undefined;
  if (meant.includes(roleOf(element)) && (isControl(element) || kind === 'icon')) return 0;
  if (purpose === 'select') return fit;
  if (fit === 2)
    return kind === 'icon' && !element.textContent.trim()
      ? 1
      : roleOf(element) === 'status' && kind === 'field'
        ? 1
        : undefined;
  return related.includes(roleOf(element)) ? 1 : undefined;
}

/** The links and buttons of a screen that may lead somewhere new, and that are safe to try. */
import type { Control } from '../page/scene.js';
import { steadyWords } from '../page/text.js';
import { SIGN_IN } from '../scenario/login.js';
import { isLogout, looksLikeAction } from '../scenario/requests.js';
import { MADE_BY_A_TEST } from '../scenario/unique.js';
import { formsIn } from './forms.js';
import type { Screen, Site } from './site.js';
import { twinOf } from './take.js';
import { changesData, DELETE, DISMISS, isOffLimits, MORE, NEXT, OPENS, PREVIOUS, SIGN_OUT, SORT } from './words.js';

const MOST_BUTTONS = 10;
/** A menu with more buttons than this is for picking a value. */
const LONGEST_MENU = 8;
const MOST_CLICKS = 3;
const FILE = /\.(?!(?:x?html?|php|aspx?|jsp|do|cfm)$)[a-z]{2,6}\d?$/i;
/** The console of an API is not the app, and can send anything. */
const CONSOLE = /swagger|redoc|graphiql|api-?docs/i;
const PREFERENCES = /^(?:lang|language|locale|hl|theme|currency)$/i;

export interface Lead {
  screen: Screen;
  control: Control;
  /** Equal for buttons that would show the same. */
  key: string;
}

export const isPager = ({ name }: Control): boolean =>
  /^(?:(?:go to )?page )?\d+$/i.test(name) || [NEXT, PREVIOUS, MORE].some((words) => words.test(name));

export function isSafeLink(site: Site, control: Control): boolean {
  const url = URL.parse(control.href ?? '');
  if (!url || url.origin !== new URL(site.generation.target.baseURL).origin || site.avoids(control)) return false;
  const request = { method: 'GET', url };
  const isFile = FILE.test(url.pathname) && !control.row;
  const isAction =
    looksLikeAction(request) || isLogout(request) || SIGN_OUT.test(control.name) || DELETE.test(control.name);
  // Such words may begin the title of a record, or name the page that has the real button.
  const mayAct =
    control.name !== control.row?.title &&
    (control.row ? changesData(control) || isOffLimits(control) : isOffLimits(control) && changesData(control));
  return (
    !isFile &&
    !CONSOLE.test(url.pathname) &&
    !isAction &&
    !mayAct &&
    ![...url.searchParams.keys()].some((name) => PREFERENCES.test(name))
  );
}

/** One that is not the browser's own shows its options only when it is opened. */
const isDropdown = ({ role, field }: Control): boolean => role === 'combobox' && field?.type === 'custom';

export function isSafeButton(site: Site, control: Control): boolean {
  const { name, row, opens, field, disabled, leaves, role, checked } = control;
  if (
    (field && !isDropdown(control)) ||
    disabled ||
    leaves ||
    checked !== undefined ||
    role === 'option' ||
    site.avoids(control)
  )
    return false;
  if (name === row?.title && role !== 'button' && role !== 'link') return true;
  if (isOffLimits(control) || changesData(control) || DISMISS.test(name) || SIGN_IN.test(name)) return false;
  return !row || (!field && (opens || name === row.title || OPENS.test(name)));
}

/** What a click has brought up on a page, or all of a new page. */
export function newControls({ scene, isPage, from }: Screen): Control[] {
  return isPage || !from || scene.dialog !== undefined
    ? scene.controls
    : scene.controls.filter((control) => !twinOf(control, from.screen.scene));
}

export function leadsFrom(site: Site, screen: Screen, start: string): Lead[] {
  const { scene, at, clicks, isPage } = screen;
  const controls = newControls(screen).filter(({ name, row }) => !MADE_BY_A_TEST.test(`${name} ${row?.title}`));
  // A fault may well favour the first row, so a list is entered by its second.
  const isFirstRow = ({ row }: Control): number =>
    Number(row && row.title === scene.lists[row.list]?.rows[0]?.title) || 0;
  const ordered = controls.toSorted((a, b) => isFirstRow(a) - isFirstRow(b));
  const links = ordered.filter((control) => control.href && isSafeLink(site, control));

  const senders = new Set(
    formsIn(scene, at).flatMap(({ submit, fields, kind }) =>
      kind === 'filter' || kind === 'search'
        ? submit?.submits || /search|apply|filter|go/i.test(submit?.name ?? '')
          ? [submit]
          : []
        : [submit, ...fields],
    ),
  );
  const keyOf = ({ name, chrome, row }: Control): string =>
    `${chrome ? start : site.routes.keyOf(at)} ${row ? `row ${steadyWords(name.replace(row.title, '')).join(' ')}` : name}`;
  const buttons = ordered
    .filter(
      (control) => !control.href && !control.heads && !control.selected && !isPager(control) && !senders.has(control),
    )
    .filter((control) => !control.field || scene.lists.length > 0)
    .filter(
      (control) =>
        isSafeButton(site, control) &&
        (control.form === undefined || control.role === 'tab' || control.row || scene.dialog === undefined),
    )
    .filter((control, i, all) => all.findIndex((other) => keyOf(other) === keyOf(control)) === i);
  const isPicker =
    !isPage &&
    (buttons.length > LONGEST_MENU ||
      Boolean(screen.from?.control.field) ||
      SORT.test(screen.from?.control.name ?? ''));
  const tried =
    clicks.length >= MOST_CLICKS || isPicker ? [] : buttons.toSorted((a, b) => Number(a.chrome) - Number(b.chrome));
  const [own, shared] = [tried.filter(({ chrome }) => !chrome), tried.filter(({ chrome }) => chrome)];
  return [...links, ...own.slice(0, MOST_BUTTONS), ...shared.slice(0, MOST_BUTTONS * 2)].map((control) => ({
    screen,
    control,
    key: keyOf(control),
  }));
}

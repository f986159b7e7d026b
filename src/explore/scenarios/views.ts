/** Filtering and sorting. What a control does is told from what becomes of the rows. */
import { escapeBraces } from '../../intent/parse/template.js';
import type { Control, List, Row, Scene } from '../../page/scene.js';
import { keyOf, wordsOf } from '../../page/text.js';
import { MADE_BY_A_TEST } from '../../scenario/unique.js';
import { featureOf, keepRows, nameOf } from '../checks.js';
import { DeadEnd, Misbehaviour } from '../findings.js';
import { formsIn } from '../forms.js';
import { figureIn, formOfFigure } from '../kit/amounts.js';
import {
  appRows,
  cellOf,
  columnsOf,
  filterFault,
  listIn,
  meets,
  sortFault,
  valuesIn,
  type Direction,
} from '../kit/rows.js';
import { isPager, isSafeLink, newControls } from '../leads.js';
import type { Plan } from '../perform.js';
import { quoted, steadyPart } from '../phrases.js';
import type { Screen, Site } from '../site.js';
import { isAlike } from '../tab.js';
import { twinOf, type Take } from '../take.js';
import { changesData, EVERYTHING, isOffLimits, SORT } from '../words.js';

const MOST_CHOICES = 4;
const DIRECTIONS: Direction[] = ['ascending', 'descending'];
const SAYS: Record<Direction, RegExp> = {
  ascending: /low\w* to|\ba ?(?:to|-|–) ?z\b|\basc|cheapest|lowest/i,
  descending: /high\w* to|\bz ?(?:to|-|–) ?a\b|\bdesc(?:ending)?\b|highest/i,
};

interface Choice {
  control: Control;
  /** What is chosen: an option of the control, or the control itself. */
  label: string;
  /** The button of the menu that has the control. */
  opener?: Control;
}

const titlesOf = (rows: Row[]): string[] => rows.map(({ title }) => title);

/** A figure that has followed the number of rows is a count of them. */
export function expectCount(take: Take, before: Scene, shape: string): void {
  const counts = (scene: Scene, form: string): boolean =>
    figureIn(scene, form) === listIn(scene, undefined, shape)?.size;
  const form = take.scene.figures
    .map(formOfFigure)
    .find(
      (one) =>
        counts(take.scene, one) &&
        figureIn(before, one) !== figureIn(take.scene, one) &&
        (counts(before, one) || figureIn(before, one) === undefined),
    );
  if (form && !take.scene.controls.some(({ name, disabled }) => /^2$/.test(name) && !disabled))
    take.assert('list.expectCountIn', form);
}

async function choose(take: Take, { control, label, opener }: Choice): Promise<void> {
  // Such a button is often named after what was chosen last.
  const button =
    opener &&
    (twinOf(opener, take.scene) ??
      take.scene.controls.find(({ css, role, row }) => css === opener.css && role === opener.role && !row));
  if (button && !twinOf(control, take.scene)) await take.click(button);
  const before = take.scene;
  const now =
    before.controls.find(
      ({ name, role, heads }) =>
        role === control.role && heads === control.heads && keyOf(name).startsWith(keyOf(control.name)),
    ) ?? take.again(control);
  if (!now.field) return void (await take.click(now));
  const step = now.field.options
    ? `select ${quoted(escapeBraces(label))} in ${await take.words(now, 'select')}`
    : `check ${await take.words(now, 'toggle')}`;
  const form = formsIn(before, take.tab.path).find(({ fields }) => fields.includes(now as never));
  await take.do(step, { patience: form?.submit?.submits ? 0 : 400 });
  if (form?.submit && isAlike(before, take.scene)) await take.click(take.again(form.submit));
}

function misbehaviour(take: Take, { label }: Choice, verb: string, actual: string): Misbehaviour {
  const title = `"${label}" on ${take.site.routes.of(take.tab.path)} does not ${verb} the list`;
  return new Misbehaviour({ title, severity: 'medium', expected: `The rows follow "${label}".`, actual });
}

function expectSorting(take: Take, choice: Choice, rows: Row[], before: Row[]): boolean {
  const { label, control } = choice;
  const words = wordsOf(label.replace(/\bname\b/i, 'name title'));
  const columns = columnsOf(rows).filter((column) => new Set(valuesIn(rows, column)).size > 1);
  const meant = columns.filter((column) => wordsOf(column).every((word) => words.includes(word)));
  const stated = DIRECTIONS.filter((direction) => !control.heads && SAYS[direction].test(label));
  const orders = (meant.length > 0 ? meant : rows.length > 3 && !control.heads ? columns : []).flatMap((column) =>
    (stated.length > 0 ? stated : DIRECTIONS)
      .filter((direction) => !sortFault(rows, column, direction))
      .map((direction) => ({ column, direction })),
  );
  if (orders[0]) take.assert('list.expectSorted', orders[0].column, orders[0].direction);
  if (orders[0]) return true;
  const [column] = meant;
  const isPlain =
    column && (stated.length > 0 || valuesIn(rows, column).every((value) => /^\W*\d[\d.,]*\W*$/.test(value)));
  if (isPlain && (stated.length > 0 || String(titlesOf(rows)) !== String(titlesOf(before))))
    throw misbehaviour(take, choice, 'sort', sortFault(rows, column, stated[0] ?? 'ascending') ?? '');
  // The order rests on something that the rows do not show, such as their age.
  const titles = titlesOf(appRows(rows)).slice(0, 4);
  const isKnowable =
    !take.scene.controls.some(isPager) &&
    titles.length > 1 &&
    new Set(titles).size === titles.length &&
    !/updat|recent|popular|activ|random/i.test(label);
  if (!isKnowable || String(titles) === String(titlesOf(appRows(before)).slice(0, 4))) return false;
  take.assert('list.expectOrder', ...titles);
  return true;
}

async function expectFiltering(take: Take, choice: Choice, rows: Row[], all: Row[]): Promise<boolean> {
  const text = steadyPart(choice.label.replace(/ only$|^only |\s*\(?\d+\)?$/i, '')) ?? choice.label;
  const column = columnsOf(all).find(
    (one) => one !== 'title' && [...all, ...rows].some((row) => keyOf(cellOf(row, one) ?? '') === keyOf(text)),
  );
  const fault = filterFault(rows, all, { text, column });
  if (!fault) take.assert('list.expectFiltered', { code: 'all' }, text, column);
  if (!fault) return true;
  if (column && rows.length > 0 && all.some((row) => meets(row, { text, column })))
    throw misbehaviour(take, choice, 'filter', fault);
  const [kept, dropped] = [true, false].map((stays) =>
    appRows(all).find(({ title }) => titlesOf(rows).includes(title) === stays),
  );
  if (!dropped) return false;
  if (kept) await take.expect(`${quoted(escapeBraces(kept.title))} is shown`);
  return Boolean(kept) && take.expect(`${quoted(escapeBraces(dropped.title))} is not shown`);
}

/** Returns whether the choices sort. */
async function script(take: Take, screen: Screen, choices: Choice[]): Promise<boolean> {
  await take.open((choices[0]?.opener && screen.from?.screen) ?? screen);
  const start = take.scene;
  const { shape, rows: all } = listIn(start) as List;
  const kept = keepRows(take, 'all');
  let sorts = false;
  for (const [i, choice] of choices.entries()) {
    const [mark, before] = [take.lines.length, listIn(take.scene, undefined, shape)?.rows ?? []];
    await choose(take, choice);
    const rows = listIn(take.scene, undefined, shape)?.rows ?? [];
    const isSort =
      choice.control.heads ||
      SORT.test(`${choice.opener?.name} ${choice.control.name} ${choice.control.field?.key} ${choice.label}`) ||
      /sort|order/i.test(URL.parse(choice.control.href ?? '')?.search ?? '') ||
      (rows.length === all.length &&
        String(titlesOf(rows)) !== String(titlesOf(all)) &&
        String(titlesOf(rows).toSorted()) === String(titlesOf(all).toSorted()));
    let isChecked = false;
    if (isSort) sorts = (isChecked = expectSorting(take, choice, rows, before)) || sorts;
    else if (EVERYTHING.test(choice.label)) {
      isChecked = take.checks > 0 && appRows(all).every(({ title }) => titlesOf(rows).includes(title));
      if (isChecked) take.assert('list.expectAllOf', kept);
    } else if ((isChecked = await expectFiltering(take, choice, rows, all))) expectCount(take, start, shape);
    if (isChecked) continue;
    // The step leaves the scenario, and so must leave the page.
    const steps = take.lines.splice(mark).length;
    if (
      steps > 0 &&
      i < choices.length - 1 &&
      !choice.control.field?.options &&
      String(titlesOf(rows)) !== String(titlesOf(before)) &&
      (choice.control.heads ||
        (rows.length === 0 && !take.scene.controls.some(({ name }) => name === choices[i + 1]?.control.name)))
    )
      break;
  }
  if (take.checks === 0) throw new DeadEnd();
  return sorts;
}

/** The controls of a screen that may filter or sort its list, in the groups in which they stand. */
function choicesOn(site: Site, screen: Screen): Choice[][] {
  const { scene, at, views, from, isPage } = screen;
  const offered = newControls(screen);
  const opener = isPage || from?.control.role === 'tab' ? undefined : from?.control;
  const settings = formsIn(scene, at).flatMap(({ kind, fields }) =>
    kind === 'filter' || kind === 'search' ? fields : [],
  );
  const isFree = (control: Control): boolean =>
    offered.includes(control) &&
    !control.row &&
    !control.disabled &&
    !isPager(control) &&
    !isOffLimits(control) &&
    !site.avoids(control);
  const fields = settings.filter(isFree).flatMap((control): Choice[][] => {
    const { options, value } = control.field;
    if (!options)
      return ['checkbox', 'switch', 'radio'].includes(control.role) &&
        !control.checked &&
        !control.heads &&
        !/select/i.test(control.name) &&
        !changesData(control)
        ? [[{ control, label: control.name }]]
        : [];
    const labels = options
      .filter((label) => label !== value && !/^\d+(?: |$)/.test(label) && !MADE_BY_A_TEST.test(label))
      .slice(0, MOST_CHOICES);
    return labels.length > 0
      ? [[...labels, ...(EVERYTHING.test(value) ? [value] : [])].map((label) => ({ control, label }))]
      : [];
  });
  const staysHere = ({ href = '' }: Control): boolean =>
    site.routes.keyOf(href) === site.routes.keyOf(at) && href.includes('?');
  const isOption = (control: Control): boolean =>
    Boolean(opener && (opener.field ?? SORT.test(opener.name))) &&
    !control.selected &&
    !changesData(control) &&
    !MADE_BY_A_TEST.test(control.name);
  const clicked = scene.controls.filter(
    (control) =>
      isFree(control) &&
      !control.field &&
      control.name &&
      (views.some(({ pin }) => pin === control.pin) ||
        (control.href ? staysHere(control) && isSafeLink(site, control) : control.heads || isOption(control))),
  );
  const groups = new Map<number, Choice[]>();
  for (const control of clicked) {
    const group = groups.get(control.heads ? 0 : control.group) ?? [];
    if (!group.some(({ label }) => keyOf(label) === keyOf(control.name)))
      group.push({ control, label: control.name, opener });
    groups.set(control.heads ? 0 : control.group, group);
  }
  // A second click on a column's heading turns the order round.
  const twice = (choices: Choice[]): Choice[] =>
    choices
      .slice(0, MOST_CHOICES + 1)
      .toSorted((a, b) => Number(EVERYTHING.test(a.label)) - Number(EVERYTHING.test(b.label)))
      .flatMap((choice) => (choice.control.heads ? [choice, choice] : choice));
  return [
    ...fields.map((choices) => choices.map((choice) => ({ ...choice, opener }))),
    ...[...groups.values()].map(twice),
  ];
}

export function viewPlans(site: Site): Plan[] {
  return site.screens.flatMap((screen) => {
    const route = site.routes.of(screen.at);
    if (
      appRows(screen.scene.lists[0]?.rows ?? []).length < 2 ||
      (screen.from?.control.chrome === !screen.isPage && !screen.isPage)
    )
      return [];
    return choicesOn(site, screen).map((choices): Plan => {
      const control = choices[0]?.opener ?? choices[0]?.control;
      const names =
        control?.field || choices[0]?.opener
          ? [control?.name ?? '']
          : choices.map(({ label }) => label).filter((label) => !EVERYTHING.test(label));
      const by = control?.heads ? 'its columns' : names.map((name) => `"${steadyPart(name) ?? name}"`).join(' or ');
      const title = (verb: string): string =>
        `${nameOf(site, screen)} can be ${verb}${/^"(?:sort|filter|order)( by)?"$/i.test(by) ? '' : ` by ${by}`}`;
      return {
        key: `view ${route} ${by}`,
        title: title('filtered or sorted'),
        feature: featureOf(site, screen.at),
        priority: 'medium',
        routes: [route],
        alone: true,
        script: async (take) => title((await script(take, screen, choices)) ? 'sorted' : 'filtered'),
      };
    });
  });
}

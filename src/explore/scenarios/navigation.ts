/** Each link, tab, menu and dialog shows what it showed when it was explored. */
import type { Control, Row, Scene } from '../../page/scene.js';
import { keyOf, passageTest } from '../../page/text.js';
import {
  expectAddress,
  expectControl,
  expectHeading,
  expectTexts,
  expectTotals,
  featureOf,
  listCode,
  nameOf,
  newTexts,
} from '../checks.js';
import { constantFor } from '../filling.js';
import { DeadEnd } from '../findings.js';
import { figureIn, formOfFigure, MONEY } from '../kit/amounts.js';
import { appRows, cellOf, columnsOf, intactFault, listedFault } from '../kit/rows.js';
import { isPager, newControls } from '../leads.js';
import type { Plan } from '../perform.js';
import { named, quoted, steadyPart } from '../phrases.js';
import type { Screen, Site } from '../site.js';
import { textsIn } from '../tab.js';
import { twinOf, type Take } from '../take.js';
import { DISMISS, EMPTY_STATE, isOffLimits, TROUBLE } from '../words.js';

const MOST_CONTROLS = 5;

function expectList(take: Take, earlier: Scene, isOfRecord: boolean): void {
  const { scene } = take;
  const [list] = scene.lists;
  const rows = appRows(list?.rows ?? []);
  if (!list || rows.length < (isOfRecord ? 1 : 2) || !earlier.lists.some(({ shape }) => shape === list.shape)) return;
  const columns = columnsOf(rows).filter(
    (column) => column !== 'title' && rows.every((row) => cellOf(row, column)) && !/^actions?$/i.test(column),
  );
  if (listedFault(list.rows, columns)) return;
  take.assert(`${listCode(scene)}.expectRows`, ...columns.slice(0, 6));
  const counts = scene.figures
    .map(formOfFigure)
    .find((form) => /^\W*# \p{L}+$|\(#\)$/u.test(form) && figureIn(scene, form) === list.size);
  if (counts && list.size > 2 && !scene.controls.some(isPager)) take.assert(`${listCode(scene)}.expectCountIn`, counts);
}

async function expectTitle(take: Take): Promise<void> {
  const part = steadyPart(take.scene.title.split(/ [-|·–—] /)[0] ?? '', take.live);
  if (part) await take.expect(`the page title contains ${quoted(part)}`);
}

/** What the page has in common with the look that the crawl had at it. */
export async function expectContent(
  take: Take,
  earlier: Scene,
  { isOfRecord = false, isFixed = true } = {},
): Promise<void> {
  const { scene } = take;
  const known = new Set(textsIn(earlier));
  const isSteady = (text: string): boolean => known.has(text) && !EMPTY_STATE.test(text) && !TROUBLE.test(text);
  const headings = isFixed ? scene.headings.filter(isSteady) : scene.headings.slice(1).filter(isSteady);
  for (const heading of headings.slice(0, 3)) await expectHeading(take, heading);
  const prose = scene.lines.filter(
    (line) =>
      isSteady(line) && line.split(' ').length > 3 && !scene.headings.includes(line) && !scene.alerts.includes(line),
  );
  if (isFixed) await expectTexts(take, prose, 2);
  await expectTexts(
    take,
    scene.facts
      .map(({ label }) => label)
      .filter(
        (label) => known.has(label) && !take.lines.some((line) => 'expect' in line && line.expect.includes(label)),
      ),
    3,
  );
  const isMain = (control: Control): boolean =>
    control.role !== 'clickable' &&
    (!isOffLimits(control) || scene.controls.some(({ form, field }) => field && form === control.form)) &&
    !control.chrome &&
    !control.row &&
    !control.heads &&
    !control.href &&
    !isPager(control) &&
    control.role !== 'radio' &&
    Boolean(twinOf(control, earlier));
  let kept = 0;
  const controls = scene.controls.filter(isMain).toSorted((a, b) => Number(b.submits) - Number(a.submits));
  if (headings.length === 0 && isFixed && scene.title === earlier.title) await expectTitle(take);
  for (const control of isFixed ? controls : [])
    if (kept < MOST_CONTROLS && (await expectControl(take, control))) kept++;
  expectList(take, earlier, isOfRecord);
  expectTotals(take);
  if (!intactFault(scene)) take.assert('expectIntact');
}

/** The texts of its row that a record's page must repeat. */
async function expectCells(take: Take, cells: [words: string, text: string][]): Promise<void> {
  for (const [words, text] of cells.slice(0, 5)) {
    const fact = take.scene.facts.findLast(({ value }) => passageTest(text, true)(value));
    if (!(fact && (await take.expect(`the ${named(fact.label)} shows ${words}`))))
      await take.expect(`${words} is shown`);
  }
}

/** A row that is named by a number, or that others may push off the page, is read from the list as the spec runs. */
async function openRecord(take: Take, screen: Screen, link: Control): Promise<void> {
  const list = take.scene.lists[link.row?.list ?? 0];
  const rows = appRows(list?.rows ?? []);
  const isFixed =
    (!/\d/.test(link.row?.title ?? '') && !take.scene.controls.some(isPager)) || list !== take.scene.lists[0];
  const row: Row | undefined = isFixed ? rows.find(({ title }) => title === link.row?.title) : rows.slice(0, 2).at(-1);
  const control =
    take.scene.controls.find(
      (one) =>
        one.row?.title === row?.title &&
        one.css === link.css &&
        one.name.replace(row?.title ?? '', '') === link.name.replace(link.row?.title ?? '', ''),
    ) ?? take.again(link);
  if (!row) throw new DeadEnd('Its row is not always in the list.');
  const columns = columnsOf(rows).filter(
    (column) =>
      cellOf(row, column) &&
      cellOf(row, column) !== row.title &&
      !take.scene.controls.some(({ name }) => name === cellOf(row, column)),
  );
  const texts = ['title', ...columns].map((column) => ({
    key: keyOf(column),
    name: constantFor(take, column),
    text: cellOf(row, column) ?? '',
  }));
  const sample = { code: '', kit: ['listOn'] };
  const code = listCode(take.scene);
  if (!isFixed) {
    take.lines.push(sample);
    for (const { name, text } of texts) take.live[name] = text;
  }
  await take.click(control);
  if (screen.isPage) await expectAddress(take);
  const repeated = texts.filter(
    ({ text, key }) => !isFixed || key === 'title' || MONEY.test(text) || steadyPart(text) === text,
  );
  if (take.scene.headings[0] === row.title)
    await take.expect(`the ${isFixed ? quoted(row.title) : '{title}'} heading is shown`);
  await expectCells(
    take,
    repeated
      .slice(Number(take.scene.headings[0] === row.title))
      .map(({ name, text }) => [isFixed ? quoted(text) : `{${name}}`, text]),
  );
  const used = texts.filter(({ name }) => JSON.stringify(take.lines).includes(`{${name}}`));
  sample.code = `const { ${used.map(({ key, name }) => (key === name ? name : `${JSON.stringify(key)}: ${name}`)).join(', ')} } = await ${code}.sample();`;
  await expectContent(take, screen.scene, { isOfRecord: true, isFixed });
}

async function openPanel(take: Take, screen: Screen, before: Scene): Promise<void> {
  const { scene } = take;
  const known = new Set(textsIn(screen.scene));
  if (scene.dialog !== undefined) await take.expect('the dialog is open');
  const inList = scene.lists.flatMap(({ rows }) => rows.flatMap(({ pieces }) => pieces));
  const texts = newTexts(before, [...scene.headings, ...scene.lines, ...(scene.dialog === undefined ? [] : inList)]);
  await expectTexts(
    take,
    texts.filter(
      (text) =>
        known.has(text) &&
        !scene.controls.some(({ name }) => name === text) &&
        !TROUBLE.test(text) &&
        !EMPTY_STATE.test(text),
    ),
    3,
  );
  const controls = newControls(screen)
    .filter(({ row }) => !row)
    .flatMap((control) => twinOf(control, scene) ?? []);
  for (const control of controls.filter(({ name }) => !DISMISS.test(name)).slice(0, 4))
    await expectControl(take, control);
  if (scene.lists[0]?.shape !== before.lists[0]?.shape) expectList(take, screen.scene, false);
  const close = scene.dialog !== undefined && scene.controls.find(({ name, field }) => !field && DISMISS.test(name));
  if (!close) return;
  await take.click(close);
  if (!(await take.expect('the dialog is closed'))) take.lines.pop();
}

function planFor(site: Site, screen: Screen): Plan {
  const { from, isPage, at, scene, depth } = screen;
  const route = site.routes.of(at);
  const label = from?.control.row
    ? 'a row'
    : `"${steadyPart(from?.control.name.replace(site.user.username ?? '\n', '') ?? '') ?? 'the menu'}"`;
  const opens = scene.dialog === undefined ? (from?.control.role === 'tab' ? 'its tab' : 'more') : 'a dialog';
  const name = nameOf(site, screen);
  return {
    key: `open ${site.routes.keyOf(at)}${isPage ? '' : ` ${label}`}`,
    title: !from
      ? `${name} loads`
      : isPage
        ? `${name} opens from ${from.control.chrome ? 'the navigation' : from.control.row ? 'its row' : nameOf(site, from.screen)}`
        : `${label} shows ${opens} on ${nameOf(site, from.screen)}`,
    feature: from?.control.chrome && !isPage ? 'Navigation' : featureOf(site, at),
    priority: depth < 2 && isPage ? 'high' : isPage ? 'medium' : 'low',
    routes: [route],
    async script(take) {
      await take.open(from?.screen ?? screen);
      if (!from) return expectContent(take, scene);
      if (from.control.row) return openRecord(take, screen, from.control);
      const before = take.scene;
      const control = take.again(from.control);
      if (control.leaves) await take.goto(screen.path);
      else await take.click(control);
      if (!isPage) return openPanel(take, screen, before);
      if (site.routes.of(take.tab.path) !== route) throw new DeadEnd('A click leads elsewhere than the link says.');
      await expectAddress(take);
      return expectContent(take, scene, { isOfRecord: route.includes('*') });
    },
  };
}

/** A menu has nothing to say for itself, and is opened by the scenarios that go through it. */
export function navigationPlans(site: Site): Plan[] {
  const isPassage = (screen: Screen): boolean =>
    !screen.isPage &&
    screen.scene.dialog === undefined &&
    screen.from?.control.role !== 'tab' &&
    !screen.scene.lines.some(
      (line) =>
        line.split(' ').length > 3 &&
        !screen.from?.screen.scene.lines.includes(line) &&
        !screen.scene.controls.some(({ name }) => name.includes(line)),
    );
  return site.screens
    .filter((screen) => !isPassage(screen) && (screen.isPage || screen.clicks.filter(({ row }) => row).length < 2))
    .map((screen) => planFor(site, screen));
}

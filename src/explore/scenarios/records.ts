/** The life of a record that the test makes for itself: it is created, edited, acted on and deleted. */
import { escapeBraces } from '../../intent/parse/template.js';
import type { Control } from '../../page/scene.js';
import { expectAddress, expectControl, expectNews, keepRows, watchFigures } from '../checks.js';
import { fill } from '../filling.js';
import { DeadEnd, Misbehaviour } from '../findings.js';
import { formsIn, type Form } from '../forms.js';
import { appRows, keptFault, listIn } from '../kit/rows.js';
import { perform, type Plan } from '../perform.js';
import { quoted, steadyPart } from '../phrases.js';
import type { OwnRecord } from '../record.js';
import { STYLES, type Style } from '../samples.js';
import type { Site } from '../site.js';
import type { Take } from '../take.js';
import { changesData, DELETE, EDIT } from '../words.js';
import { anyOf, type EntryForm } from './entry.js';
import { expectThanks, expectValues, lost, make, Refused, sendFilled, type Made } from './making.js';

const MOST_ACTIONS = 3;
/** These make more records, reach other people, or change the other records too. */
const SPREADS =
  /duplicate|copy|clone|fork|send|share|default|primary|select|save|submit|update|upload|generate|move|assign|publish/i;

/** What the takes so far have learnt about one kind of record. */
interface Known {
  style?: Style;
  /** It outlasts a reload. */
  lasts?: boolean;
  isRecord?: boolean;
  /** A list shows it, so its absence can be seen. */
  isListed?: boolean;
  removal?: { asks: boolean };
  actions: Map<string, Control>;
}

/** A record is removed whatever becomes of the scenario. */
async function tidyingUp(record: OwnRecord, known: Known, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (error instanceof Misbehaviour) error.steps = [...record.take.lines];
    await record.take
      .goto(record.home)
      .then(() => record.remove())
      .catch(() => undefined);
    throw error;
  }
  known.removal = (await record.remove()) ?? known.removal;
}

function noteActions({ controls, words, take }: OwnRecord, known: Known): void {
  for (const control of controls) {
    const label = steadyPart(control.name, take.live)?.replace(words, '').trim() ?? '';
    const isToggle = control.checked !== undefined && control.role !== 'radio' && (control.focused || !control.field);
    const acts =
      isToggle ||
      (control.focused && control.field?.options) ||
      (!control.field && changesData(control) && !DELETE.test(label));
    if (acts && !SPREADS.test(label) && !control.opens) known.actions.set(label, control);
  }
}

async function makeSomehow(take: Take, entry: EntryForm, known: Known, atHome: () => void): Promise<Made> {
  const styles = known.style ? [known.style] : [...STYLES];
  const [mark, names] = [take.lines.length, new Set(Object.keys(take.live))];
  for (;;) {
    const style = styles.shift() ?? 'least';
    try {
      const made = await make(take, entry, style, atHome);
      known.style = style;
      return made;
    } catch (error) {
      if (!(error instanceof Refused) || styles.length === 0) throw error;
      take.lines.splice(mark);
      for (const name of Object.keys(take.live)) if (!names.has(name)) delete take.live[name];
    }
  }
}

async function create(take: Take, entry: EntryForm, known: Known): Promise<string | void> {
  const [start] = take.site.screens;
  const hasOverview = start && start.at !== entry.home.at && start.scene.figures.length > 0;
  if (hasOverview) await take.goto(start.path);
  const overview = hasOverview ? watchFigures(take) : undefined;
  let counted = (): void => undefined;
  const { record, entries, before, isSent } = await makeSomehow(
    take,
    entry,
    known,
    () => (counted = watchFigures(take)),
  );
  if (
    !record.isShown &&
    /thank|\bsent\b|received/i.test(JSON.stringify([take.scene.alerts, take.scene.headings, take.scene.lines]))
  ) {
    await expectThanks(take, before);
    return `the ${entry.noun} form can be sent`;
  }
  await expectNews(take, before);
  if (!record.isShown && !(await record.list()))
    throw isSent && entry.home.scene.lists.length > 0 && entry.opener && !entry.opener.chrome && entry.home.depth > 0
      ? lost(entry.noun, 'A new', `${entry.home.at} does not list it.`)
      : new DeadEnd('What it makes is shown nowhere.');
  known.isRecord = true;
  return tidyingUp(record, known, async () => {
    if (record.hasPage) await expectAddress(take);
    const shown = take.lines.length;
    await take.expect(`${record.words} is shown`);
    await record.reload();
    known.lasts = record.isShown || (await record.list());
    if (!known.lasts && isSent) throw lost(entry.noun, 'A new', 'It is gone after a reload.');
    if (!known.lasts) {
      known.isRecord = false;
      return void take.lines.splice(shown + 1);
    }
    await expectValues(record, entries);
    noteActions(record, known);
    const mark = take.lines.length;
    const ownPage = record.hasPage ? take.tab.path : undefined;
    if (ownPage && !(await record.list())) {
      await take.goto(ownPage);
      return void take.lines.splice(mark);
    }
    known.isListed = true;
    if (ownPage) await expectValues(record, entries);
    if (take.tab.path === record.home) counted();
    if (!ownPage && (await record.open()) && !record.isListed) {
      await expectValues(record, entries);
      noteActions(record, known);
    }
    if (!overview || !start) return;
    const [end, checks, isHome] = [take.lines.length, take.checks, take.tab.path === record.home];
    await take.goto(start.path);
    overview();
    await take.goto(record.home);
    if (isHome && take.checks === checks) take.lines.splice(end);
  });
}

/** The form that has the record's name in it, which is what makes it safe to send. */
async function openEditor(record: OwnRecord): Promise<Form> {
  const { take } = record;
  const editor = (): Form | undefined =>
    formsIn(take.scene, '').find(
      ({ fields, kind }) => kind !== 'search' && fields.some(({ field }) => field.value === take.tab.focus),
    );
  const button = editor() ? undefined : await record.seek(EDIT);
  if (button) await record.click(button);
  else if (!editor() && (await record.list())) await take.do(`double-click ${record.words}`, { patience: 200 });
  const form = editor();
  if (!form) throw new DeadEnd();
  return form;
}

async function makeKnown(take: Take, entry: EntryForm, known: Known, atHome?: () => void): Promise<Made> {
  const made = await make(take, entry, known.style ?? 'full', atHome);
  if (!made.record.isShown) await made.record.list();
  return made;
}

async function edit(take: Take, entry: EntryForm, known: Known): Promise<void> {
  const { record, entries } = await makeKnown(take, entry, known);
  await tidyingUp(record, known, async () => {
    const old = record.words;
    const form = await openEditor(record);
    for (const { input, words } of entries) {
      const now = form.fields.find(({ name }) => name === input.name);
      const target = now && (await take.words(now, 'content').catch(() => undefined));
      if (target) await take.expect(words ? `${target} has the value ${words}` : `${target} is checked`);
    }
    const isMine = ({ name, field }: Form['fields'][number]): boolean =>
      field.value === take.tab.focus || entries.some(({ input }) => input.name === name);
    const changes = await fill(
      take,
      { ...form, fields: form.fields.filter(isMine) },
      { noun: entry.noun, style: known.style ?? 'full', round: 1 },
    );
    const { before } = await sendFilled(take, form, changes, record.home, record);
    await expectNews(take, before);
    if (record.isShown) await take.expect(`${record.words} is shown`);
    await record.reload();
    if (!record.isShown && !(await record.list())) {
      record.rename(old, entries.find(({ isMain }) => isMain)?.text ?? '');
      throw lost(entry.noun, 'An edit of', 'After a reload the new name is not shown.');
    }
    await expectValues(record, changes, entries);
    await take.expect(`${old} is not shown`);
    if (record.isListed && changes.length > 2 && (await record.open()) && !record.isListed)
      await expectValues(record, changes, entries);
  });
}

async function remove(take: Take, entry: EntryForm, known: Known): Promise<void> {
  let others: ReturnType<typeof listIn>;
  const { record } = await makeKnown(take, entry, known, () => {
    others = appRows(listIn(take.scene)?.rows ?? []).length > 0 ? listIn(take.scene) : undefined;
    if (others) keepRows(take, 'others');
  });
  const press = async (agrees: boolean): Promise<void> => {
    const button = await record.seek(DELETE);
    if (!button) throw new DeadEnd();
    await record.delete(button, agrees);
  };
  const fault = (title: string, expected: string, actual: string): Misbehaviour =>
    new Misbehaviour({ title, severity: 'high', expected, actual });
  if (known.removal?.asks) {
    await press(false);
    await record.reload();
    if (!record.isShown && !(await record.list()))
      throw fault(`${entry.noun} is deleted although the user declines`, 'It is kept.', 'It is gone.');
    await take.expect(`${record.words} is shown`);
  }
  const [before, counted] = [take.scene, record.isListed ? watchFigures(take) : undefined];
  await press(true);
  await expectNews(take, before);
  await take.expect(`${record.words} is not shown`);
  await record.reload();
  if (take.tab.path !== record.home) await take.goto(record.home);
  if (record.isShown)
    throw fault(
      `A deleted ${entry.noun} is still there`,
      'It is gone after a reload.',
      `${record.home} still lists it.`,
    );
  const lack = others && keptFault(listIn(take.scene, undefined, others.shape)?.rows ?? [], others.rows);
  if (others && !lack) take.assert('list.expectAllOf', { code: 'others' });
  else take.lines.push({ code: 'await settled(page);', kit: ['settled'] });
  await take.expect(`${record.words} is not shown`);
  counted?.();
}

async function act(take: Take, entry: EntryForm, known: Known, label: string, model: Control): Promise<void> {
  const { record } = await makeKnown(take, entry, known);
  await tidyingUp(record, known, async () => {
    await (model.focused ? record.list() : record.hasPage || record.open());
    const labelOf = ({ name }: Control): string => steadyPart(name, take.live)?.replace(record.words, '').trim() ?? '';
    const twin = (): Control | undefined =>
      record.controls.find((one) => one.role === model.role && (labelOf(one) === label || one.checked !== undefined));
    const control = twin();
    if (!control) throw new DeadEnd();
    const [before, names, counted] = [take.scene, record.controls.map(labelOf), watchFigures(take)];
    const option = control.field?.options?.findLast((one) => one !== control.field?.value);
    const manner = { writes: true, agrees: true, patience: 400 };
    if (option)
      await take.do(`select ${quoted(escapeBraces(option))} in ${await take.words(control, 'select')}`, manner);
    else if (control.checked === false) await take.do(`check ${await take.words(control, 'toggle')}`, manner);
    else if (!(await record.delete(control, true)) && take.scene.dialog !== undefined) throw new DeadEnd();
    await expectNews(take, before);
    const expectEffects = async (): Promise<number> => {
      const [checks, now] = [take.checks, twin()];
      const scope = record.isListed ? ` in the row for ${record.words}` : '';
      if (now && option)
        await take.expect(`${await take.words(now, 'content')} has the value ${quoted(escapeBraces(option))}`);
      if (now?.checked && control.checked === false) await take.expect(`${await take.words(now, 'toggle')} is checked`);
      const [was, is] = [before, take.scene].map((scene) =>
        scope ? (scene.focus ?? []) : [...scene.facts.map(({ value }) => value), ...scene.lines],
      );
      for (const text of (is ?? [])
        .filter((one) => !was?.includes(one) && !take.scene.alerts.includes(one) && steadyPart(one) === one)
        .slice(0, 2))
        await take.expect(`${quoted(text)} is shown${scope}`);
      const fresh = record.controls.find((one) => !names.includes(labelOf(one)) && !one.field);
      if (fresh)
        await (scope ? take.expect(`${await take.words(fresh, 'click')} is shown`) : expectControl(take, fresh));
      if (!record.isShown && before.focus) await take.expect(`${record.words} is not shown`);
      return take.checks - checks;
    };
    const effects = await expectEffects();
    counted();
    await record.reload();
    if (!record.isShown) take.lines.push({ code: 'await settled(page);', kit: ['settled'] });
    if (effects === 0) throw new DeadEnd();
    if ((await expectEffects()) === 0)
      throw lost(entry.noun, `"${label}" on`, 'After a reload it is as it was before.');
  });
}

export async function performRecords(site: Site, entry: EntryForm): Promise<void> {
  const { noun, key, home, screen } = entry;
  const known: Known = { actions: new Map() };
  const plan = (verb: string, title: string, script: Plan['script']): Plan => ({
    key: `${verb} ${key}`,
    title,
    feature: entry.feature,
    priority: verb === 'create' ? 'critical' : 'high',
    routes: [home, screen].map(({ at }) => site.routes.of(at)),
    twice: true,
    script,
  });
  const one = anyOf(noun);
  const teaches = !site.generation.has(`edit ${key}`) || !site.generation.has(`delete ${key}`);
  await perform(site, {
    ...plan('create', `${one} can be created, and is kept`, (take) => create(take, entry, known)),
    teaches,
  });
  if (!known.isRecord) return;
  await perform(
    site,
    plan('edit', `${one} can be edited`, (take) => edit(take, entry, known)),
  );
  const asks = known.removal?.asks ? ', once that is confirmed' : '';
  if (known.removal && known.isListed)
    await perform(
      site,
      plan('delete', `${one} can be deleted${asks}`, (take) => remove(take, entry, known)),
    );
  for (const [label, control] of [...known.actions].slice(0, MOST_ACTIONS)) {
    const title = label ? `"${label}" on ${one} takes effect, and lasts` : `${one} can be ticked, and stays so`;
    await perform(
      site,
      plan(`act ${label}`, title, (take) => act(take, entry, known, label, control)),
    );
  }
}

/** A record of the test's own is edited, and is deleted. */
import { expectNews, expectTexts, keepRows, newTexts, watchFigures } from '../checks.js';
import { fill, type Entry } from '../filling.js';
import { findControl, press } from '../controls.js';
import { DeadEnd, Misbehaviour } from '../findings.js';
import { formsIn, type Form } from '../forms.js';
import { appRows, keptFault, listIn } from '../kit/rows.js';
import type { OwnRecord } from '../record.js';
import type { Take } from '../take.js';
import { DELETE, EDIT, EMPTY_STATE } from '../words.js';
import type { EntryForm } from './entry.js';
import { expectValues, lost, sendFilled } from './making.js';
import { makeKnown, tidyingUp, type Known } from './known.js';

/** The form that has the record's name in it, which is what makes it safe to send. */
async function openEditor(record: OwnRecord): Promise<Form> {
  const { take } = record;
  const editor = (): Form | undefined =>
    formsIn(take.scene, '').find(
      ({ fields, kind }) => kind !== 'search' && fields.some(({ field }) => field.value === take.tab.focus),
    );
  const [mark, wasListed] = [take.lines.length, record.isListed && !record.isFar];
  const button = editor() ? undefined : await findControl(record, EDIT);
  if (!button && wasListed && record.isListed) take.lines.splice(mark);
  if (button) await record.click(button);
  else if (!editor() && (await record.list()))
    await take.do(`double-click the row for ${record.words}`, { patience: 200 });
  const form = editor();
  if (!form) throw new DeadEnd();
  return form;
}

async function expectFilled(take: Take, { fields }: Form, entries: Entry[]): Promise<void> {
  for (const { input, words } of entries) {
    const now = fields.find(({ name }) => name === input.name);
    const target = now && (await take.words(now, 'content').catch(() => undefined));
    if (target) await take.expect(words ? `${target} has the value ${words}` : `${target} is checked`);
  }
}

export async function edit(take: Take, entry: EntryForm, known: Known): Promise<void> {
  const { record, entries } = await makeKnown(take, entry, known);
  await tidyingUp(record, known, async () => {
    const old = record.words;
    const form = await openEditor(record);
    await expectFilled(take, form, entries);
    const isMine = ({ name, field }: Form['fields'][number]): boolean =>
      field.value === take.tab.focus || entries.some(({ input }) => input.name === name);
    const changes = await fill(
      take,
      { ...form, fields: form.fields.filter(isMine) },
      { noun: entry.noun, style: known.style ?? 'full', round: 1 },
    );
    const { before } = await sendFilled(take, form, changes, record, record);
    await expectNews(take, before);
    if (record.isShown) await take.expect(`${record.words} is shown`);
    await record.reload();
    const reloaded = take.lines.length;
    if (!record.isShown && !(await record.list())) {
      record.rename(old, entries.find(({ isMain }) => isMain)?.text ?? '');
      throw lost(`An edit of the ${entry.noun}`, 'After a reload the new name is not shown.');
    }
    await expectValues(record, changes, entries);
    await take.expect(`${old} is not shown`);
    if (record.isListed && changes.length > 2 && (await record.open()) && !record.isListed)
      await expectValues(record, changes, entries);
    // Some values are shown nowhere but in the form.
    const checks = JSON.stringify(take.lines.slice(reloaded).map((line) => ('expect' in line ? line.expect : '')));
    const unseen = changes.filter(({ words = '', text }) => !checks.includes(words.startsWith('{') ? words : text));
    if (unseen.length === 0) return;
    await expectFilled(take, await openEditor(record), unseen);
    await take.goto(record.home);
  });
}

export async function remove(take: Take, entry: EntryForm, known: Known): Promise<void> {
  let others: ReturnType<typeof listIn>;
  const { record } = await makeKnown(take, entry, known, () => {
    others = appRows(listIn(take.scene)?.rows ?? []).length > 0 ? listIn(take.scene) : undefined;
    if (others) keepRows(take, 'others');
  });
  const ask = async (agrees: boolean): Promise<void> => {
    const button = await findControl(record, DELETE);
    if (!button) throw new DeadEnd();
    await press(record, button, agrees);
  };
  const fault = (title: string, expected: string, actual: string): Misbehaviour =>
    new Misbehaviour({ title, severity: 'high', expected, actual });
  if (known.removal?.asks) {
    await ask(false);
    await record.reload();
    if (!record.isShown && !(await record.list()))
      throw fault(`The ${entry.noun} is deleted although the user declines`, 'It is kept.', 'It is gone.');
    await take.expect(`${record.words} is shown`);
  }
  const [before, counted] = [take.scene, record.isListed ? watchFigures(take) : undefined];
  await ask(true);
  await expectNews(take, before);
  await take.expect(`${record.words} is not shown`);
  await record.reload();
  if (take.tab.path !== record.home) await take.goto(record.home);
  const lack = others && keptFault(listIn(take.scene, undefined, others.shape)?.rows ?? [], others.rows);
  if (others && !lack) take.assert('list.expectAllOf', { code: 'others' });
  else take.awaitSettling();
  if (!record.isFar) counted?.();
  const home = take.scene;
  if (record.isFar) await record.lookFurther();
  if (take.scene.controls.some(({ focused }) => focused) || (record.isShown && !record.isFar))
    throw fault(
      `A deleted ${entry.noun} is still there`,
      'It is gone after a reload.',
      `${record.home} still lists it.`,
    );
  if (
    record.isFar &&
    (await expectTexts(
      take,
      newTexts(home, take.scene.lines).filter((line) => EMPTY_STATE.test(line)),
      1,
    )) === 0
  )
    take.awaitSettling();
  await take.expect(`${record.words} is not shown`);
}

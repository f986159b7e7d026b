/** The other things that can be done to a record, such as ticking or archiving it. */
import { escapeBraces } from '../../intent/parse/template.js';
import type { Control } from '../../page/scene.js';
import { expectControl, expectNews, watchFigures } from '../checks.js';
import { isFor, press } from '../controls.js';
import { DeadEnd } from '../findings.js';
import { quoted, steadyPart } from '../phrases.js';
import { wrote, type OwnRecord } from '../record.js';
import type { Take } from '../take.js';
import { changesData, DELETE } from '../words.js';
import type { EntryForm } from './entry.js';
import { lost } from './making.js';
import { makeKnown, tidyingUp, type Known } from './known.js';

/** These make more records, reach other people, or change the other records too. */
const SPREADS =
  /duplicate|copy|clone|fork|send|share|default|primary|select|save|submit|update|upload|generate|move|assign|publish/i;

const ACTION = /^\W*(?:mark(?: as)? )?\p{L}+/iu;
/** On a record's page these are as likely to be about what holds the record, which is not ours. */
const SOCIAL = /star|watch|follow|like|vote|favou?rite|join|leave|pin\b/i;

export function noteActions(record: OwnRecord, known: Known): void {
  for (const control of record.controls) {
    const { name, focused, field, checked, role, opens } = control;
    const label = steadyPart(name, record.take.live)?.replace(record.words, '').trim() ?? '';
    const isField = focused && (field?.options ?? (checked !== undefined && role !== 'radio'));
    const isButton =
      label &&
      changesData(control) &&
      !DELETE.test(name) &&
      (focused || !SOCIAL.test(name)) &&
      isFor(record, control, ACTION);
    if ((isField || isButton) && !SPREADS.test(name) && !opens) known.actions.set(label, control);
  }
}

export async function act(take: Take, entry: EntryForm, known: Known, label: string, model: Control): Promise<void> {
  const { record } = await makeKnown(take, entry, known);
  await tidyingUp(record, known, async () => {
    await (model.focused ? record.list() : record.hasPage || record.open());
    const labelOf = ({ name }: Control): string => steadyPart(name, take.live)?.replace(record.words, '').trim() ?? '';
    const twin = (): Control | undefined =>
      record.controls.find(
        (one) =>
          one.role === model.role &&
          (labelOf(one) === label || (one.checked !== undefined && model.checked !== undefined)),
      );
    const control = twin();
    if (!control) throw new DeadEnd();
    const [before, names, counted] = [take.scene, record.controls.map(labelOf), watchFigures(take)];
    const option = control.field?.options?.findLast((one) => one !== control.field?.value);
    const manner = { writes: true, agrees: true, patience: 400 };
    if (option)
      await take.do(`select ${quoted(escapeBraces(option))} in ${await take.words(control, 'select')}`, manner);
    else if (control.checked === false) await take.do(`check ${await take.words(control, 'toggle')}`, manner);
    else if (!(await press(record, control)) && take.scene.dialog !== undefined) throw new DeadEnd();
    const isSent = wrote(take);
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
      const fresh = record.controls.find(
        (one) => !names.includes(labelOf(one)) && !one.field && changesData(one) && !DELETE.test(one.name),
      );
      if (fresh)
        await (scope ? take.expect(`${await take.words(fresh, 'click')} is shown`) : expectControl(take, fresh));
      if (!record.isShown && before.focus) await take.expect(`${record.words} is not shown`);
      return take.checks - checks;
    };
    const effects = await expectEffects();
    counted();
    await record.reload();
    if (!record.isShown) take.awaitSettling();
    if (effects === 0) throw new DeadEnd();
    if ((await expectEffects()) === 0)
      throw isSent ? lost(`"${label}" on the ${entry.noun}`, 'After a reload it is as it was before.') : new DeadEnd();
  });
}

/** A form refuses to be sent without what it needs, or with what it cannot take. */
import type { Scene } from '../../page/scene.js';
import { HeldBack } from '../../scenario/policy.js';
import { expectControl, expectTexts, newTexts } from '../checks.js';
import { fill, formAgain, submit } from '../filling.js';
import { removeRecord } from '../controls.js';
import { DeadEnd, Misbehaviour } from '../findings.js';
import { formsIn, showForm, type Form } from '../forms.js';
import type { Plan } from '../perform.js';
import { OwnRecord, wrote } from '../record.js';
import { wrongFor } from '../samples.js';
import type { Site } from '../site.js';
import type { Take } from '../take.js';
import { openForm, type EntryForm } from './entry.js';

const MOST_MESSAGES = 6;

/** Sends the form with its requests held back first, so that a scenario which needs no writes asks for none. */
async function send(take: Take, form: Form, refill: () => Promise<Form>): Promise<void> {
  try {
    await submit(take, form, { patience: 200 });
  } catch (error) {
    const { policy } = take.site.generation.target;
    const { cause } = error as Error;
    if (!(cause instanceof HeldBack) || cause.foreign || !policy.writes) throw error;
    policy.heldBack.delete(cause.request);
    take.lines.length = 0;
    await submit(take, await refill(), { writes: true });
  }
}

/** Returns whether the form was refused. */
async function expectRefusal(take: Take, form: Form, before: Scene): Promise<boolean> {
  const now = formsIn(take.scene, take.tab.path).find(
    (other) => other.submit?.name === form.submit?.name && other.fields[0]?.field.key === form.fields[0]?.field.key,
  );
  if (!now) return false;
  const isQuiet = take.last.answers.every(({ method }) => method === 'GET');
  const invalid = isQuiet
    ? [...new Set(now.fields.filter(({ field, name }) => field.invalid && name).map(({ name }) => name))]
    : [];
  const { alerts, lines, lists } = take.scene;
  if (wrote(take) && (lists[0]?.size ?? 0) > (before.lists[0]?.size ?? 0) && lists[0]?.shape === before.lists[0]?.shape)
    return false;
  const listed = lists
    .filter(({ shape }) => !before.lists.some((list) => list.shape === shape))
    .flatMap(({ rows }) => rows.flatMap(({ pieces }) => pieces));
  const said = newTexts(before, [...alerts, ...lines, ...listed]);
  const messages = await expectTexts(
    take,
    said.filter((text) => !/thank|success|created|added|saved|sent\b/i.test(text) || /\bnot\b/.test(text)),
    MOST_MESSAGES,
  );
  if (invalid.length > 0) take.assert('expectInvalid', ...invalid);
  if (messages + invalid.length > 0 && now.submit) await expectControl(take, now.submit);
  return messages + invalid.length > 0;
}

async function sendEmpty(take: Take, entry: EntryForm): Promise<void> {
  const form = await openForm(take, entry);
  const before = take.scene;
  if (form.submit?.disabled && (await expectControl(take, form.submit, 'disabled'))) return;
  await send(take, form, () => openForm(take, entry));
  if (await expectRefusal(take, form, before)) return;
  if (!wrote(take) || !form.fields.some(({ field }) => field.required)) throw new DeadEnd();
  throw new Misbehaviour({
    title: `The ${entry.noun} form is taken without its required fields`,
    severity: 'medium',
    expected: 'The form is refused, and says what is missing.',
    actual: `${showForm(form)} was accepted empty.`,
  });
}

async function sendWrong(take: Take, entry: EntryForm, instead: Record<string, string>): Promise<void> {
  let record: OwnRecord | undefined;
  const refill = async (): Promise<Form> => {
    for (const name of Object.keys(take.live).filter((one) => one !== 'username')) delete take.live[name];
    const main = (
      await fill(take, await openForm(take, entry), { noun: entry.noun, style: 'full', round: 0, instead })
    ).find(({ isMain }) => isMain);
    record = main?.words?.startsWith('{')
      ? new OwnRecord(take, { home: entry.home.at, noun: entry.noun }, main.words, main.text)
      : undefined;
    return formAgain(take, entry.form);
  };
  const form = await refill();
  if (form.submit?.disabled && (await expectControl(take, form.submit, 'disabled'))) return;
  await send(take, form, refill);
  if (!record?.isShown && (await expectRefusal(take, form, entry.screen.scene))) {
    const kept = take.scene.controls.find(({ field }) => field && field.value === take.tab.focus);
    if (kept) await take.expect(`${await take.words(kept, 'content')} has the value ${take.own}`);
    return;
  }
  if (record) await removeRecord(record);
  throw new DeadEnd();
}

export function validationPlans(site: Site, entry: EntryForm): Plan[] {
  const { noun, key, feature, screen, form } = entry;
  const common = { feature, priority: 'medium' as const, routes: [site.routes.of(screen.at)] };
  const instead = Object.fromEntries(
    form.fields.flatMap((input) => (wrongFor(input) ? [[input.name, wrongFor(input) ?? '']] : [])),
  );
  const names = Object.keys(instead).join(' or ');
  return [
    {
      ...common,
      key: `empty ${key}`,
      title: `an empty ${noun} form is refused`,
      script: (take) => sendEmpty(take, entry),
    },
    ...(names
      ? [
          {
            ...common,
            key: `invalid ${key}`,
            title: `the ${noun} form refuses an invalid ${names}`,
            script: (take: Take) => sendWrong(take, entry, instead),
          },
        ]
      : []),
  ];
}

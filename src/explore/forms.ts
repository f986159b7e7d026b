/** The forms of a scene, and what each is for. Pure. */
import type { Control, Field, Scene } from '../page/scene.js';
import { SIGN_IN, SIGN_UP } from '../scenario/login.js';
import { DELETE, DISMISS, isSensitive, NEW, SEARCH, SUBMIT } from './words.js';

export type Input = Control & { field: Field };

export interface Form {
  title: string;
  fields: Input[];
  /** Without one, Enter sends the form. */
  submit?: Control;
  kind: 'login' | 'search' | 'filter' | 'sensitive' | 'entry' | 'other';
}

export const isText = ({ field, role }: Input): boolean =>
  ['text', 'search', 'textarea', 'email'].includes(field.type) || (field.type === 'custom' && role === 'textbox');

export const isSearchBox = (input: Input): boolean =>
  (isText(input) || (input.role === 'combobox' && input.tag === 'input')) &&
  !['select', 'textarea'].includes(input.field.type) &&
  (input.role === 'searchbox' ||
    /^(?:q|s|query|search)$/.test(input.field.key) ||
    SEARCH.test(`${input.name} ${input.field.attributes.placeholder ?? ''}`));

function submitOf(controls: Control[]): Control | undefined {
  const buttons = controls.filter(
    ({ role, name, field, href, opens }) =>
      !field && !href && !opens && ['button', 'clickable'].includes(role) && !DISMISS.test(name) && !DELETE.test(name),
  );
  const isWorded = ({ name }: Control): boolean => SUBMIT.test(name) || SIGN_IN.test(name);
  return (
    buttons.find((button) => button.submits && isWorded(button)) ??
    buttons.findLast(({ submits }) => submits) ??
    buttons.findLast(isWorded) ??
    buttons.findLast(({ source }) => source === 'text')
  );
}

function kindOf({ title, fields, submit }: Omit<Form, 'kind'>, path: string): Form['kind'] {
  const passwords = fields.filter(({ role }) => role === 'password');
  const action = submit?.name ?? '';
  const isNewPassword = passwords[0]?.field.attributes.autocomplete === 'new-password' || SIGN_UP.test(action);
  if (
    passwords.length === 1 &&
    fields.filter(isText).length === 1 &&
    !isNewPassword &&
    !/save|update|change/i.test(action)
  )
    return 'login';
  const texts = fields.filter(isText);
  if (fields.some(isSearchBox) && texts.length < 2 && (!NEW.test(action) || !submit?.submits)) return 'search';
  if (isSensitive([...fields, ...(submit ? [submit] : [])], path, title)) return 'sensitive';
  if (
    /^\W*(?:apply|filter|go|show|sort|search)\b/i.test(action) ||
    (!submit?.submits && !/save|update/i.test(action) && texts.length === 0)
  )
    return 'filter';
  return texts.some(({ field }) => !field.value) ? 'entry' : 'other';
}

export function formsIn(scene: Scene, path: string): Form[] {
  const groups = new Map<number, Control[]>();
  for (const control of scene.controls)
    if (control.form !== undefined) groups.set(control.form, [...(groups.get(control.form) ?? []), control]);
  return [...groups.values()].flatMap((controls) => {
    const fields = controls.filter((control): control is Input => Boolean(control.field) && !control.disabled);
    const [first] = fields;
    if (!first) return [];
    const form = {
      title: scene.dialog || first.place?.title || (scene.headings[0] ?? ''),
      fields,
      submit: submitOf(controls),
    };
    return [{ ...form, kind: kindOf(form, path) }];
  });
}

/** "Sign in (Email, Password)", which also tells a form from the others of the app. */
export const showForm = ({ submit, fields }: Form): string =>
  `${submit?.name ?? 'Enter'} (${[...new Set(fields.map(({ name }) => name))].filter(Boolean).join(', ')})`;

export const loginFormIn = (scene: Scene): Form | undefined => formsIn(scene, '').find(({ kind }) => kind === 'login');

export const offersSignIn = ({ controls }: Scene): boolean => controls.some(({ name }) => SIGN_IN.test(name));

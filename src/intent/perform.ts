/** Carries out one verb on an element that is known. Steps and the actions of goals both end here. */
import fs from 'node:fs';
import path from 'node:path';
import { fill, handleFor, pointer, setChecked, upload, type Handle } from '../page/actions.js';
import type { Hit } from '../page/search.js';
import { select } from '../page/select.js';
import type { Purpose, Query, Reading } from '../page/types.js';
import type { Verb } from './parse/action.js';
import { keyNamed } from './parse/keys.js';
import { showSeen, type Trouble } from './resolve/explain.js';
import { identityNow } from './resolve/record.js';
import type { Step } from './step.js';

export const PURPOSES: Record<Verb, Purpose> = {
  click: 'click',
  'double-click': 'click',
  'right-click': 'click',
  hover: 'point',
  drag: 'point',
  scroll: 'any',
  focus: 'press',
  press: 'press',
  fill: 'fill',
  select: 'select',
  set: 'select',
  check: 'toggle',
  uncheck: 'toggle',
  upload: 'upload',
};

/** What a verb works with, besides its element. */
export interface Input {
  texts: string[];
  options?: Reading[];
  keyByKey?: boolean;
}

export function handleOf(step: Step, hit: Hit): Handle {
  step.clock.grant();
  return handleFor(
    step.view,
    hit.area,
    step.clock,
    { query: hit.query, known: [identityNow(hit)] },
    showSeen(hit.match),
    hit.match,
  );
}

/** Why an element that has been found cannot be acted on yet. */
export function notReady(verb: Verb, hit: Hit): Trouble | undefined {
  const { blocked, disabled, state } = hit.match;
  if (blocked) return { is: 'covered', hit };
  const done = (verb === 'check' || verb === 'uncheck') && state.checked === (verb === 'check');
  return disabled && !done && PURPOSES[verb] !== 'point' && verb !== 'scroll' ? { is: 'disabled', hit } : undefined;
}

/** A relative path may start at the working directory, as for Playwright, or at the file that has the step. */
function fileAt(step: Step, file: string): string {
  const { root } = step.session.settings;
  const places = [
    ...new Set(
      [process.cwd(), root, path.dirname(path.resolve(root, step.file))].map((folder) => path.resolve(folder, file)),
    ),
  ];
  const found = places.find((place) => fs.existsSync(place));
  if (!found) throw new Error(`There is no file to upload at ${places.join(' or ')}.`);
  return found;
}

export function keyFor(text: string): string {
  const key = keyNamed(text);
  if (!key) throw new Error(`"${text}" is not a key. Write it like Enter, ArrowDown or Control+A.`);
  return key;
}

export async function perform(
  step: Step,
  verb: Verb,
  handle: Handle,
  query: Query,
  { texts, options, keyByKey = false }: Input,
): Promise<void> {
  const {
    locator,
    match,
    clock: { signal },
  } = handle;
  const [text = ''] = texts;
  const isPlainField = match?.state.editable && match.role !== 'combobox';
  switch (verb === 'set' ? (isPlainField ? 'fill' : 'select') : verb) {
    case 'click':
      return locator.click(pointer(handle));
    case 'double-click':
      return locator.dblclick(pointer(handle));
    case 'right-click':
      return locator.click({ ...pointer(handle), button: 'right' });
    case 'hover':
    case 'drag':
      return locator.hover({ signal });
    case 'focus':
      return locator.focus({ signal });
    case 'scroll':
      return locator.scrollIntoViewIfNeeded({ signal });
    case 'press':
      return locator.press(keyFor(text), { signal });
    case 'fill':
      // A warm step has no match yet. Its recorded role, which the page verifies, has told whether this is a password.
      if (match) step.willType(text, match.role === 'password');
      return fill(handle, text, keyByKey);
    case 'select':
      for (const option of texts) step.inDoubt.delete(option);
      return select(handle, query, options ?? texts.map((name) => ({ name })));
    case 'check':
    case 'uncheck':
      return setChecked(handle, verb === 'check');
    case 'upload':
      return upload(
        handle,
        texts.map((file) => fileAt(step, file)),
      );
  }
}

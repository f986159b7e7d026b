/** Actions that take more than one call of Playwright's. */
import fs from 'node:fs';
import path from 'node:path';
import { inspect } from 'node:util';
import { expect, test, type ElementHandle, type Locator } from '@playwright/test';
import { appears, named } from './find.js';
import type { Area, Options } from './page.js';
import { asString, textLike, words } from './text.js';

/** Stands for a step that has no plain equivalent. Write the step by hand, and remove the call. */
export async function notExported(step: string, why: string): Promise<never> {
  throw new Error(`This step has no plain Playwright equivalent: ${step}\n${why}`);
}

/** Unlike `check()`, this never looks the element up again, when a click may have put its neighbour in its place. */
export async function setChecked(locator: Locator, checked: boolean, options: Options = {}): Promise<void> {
  const handle = await locator.elementHandle(options);
  const state = (): Promise<boolean | 'gone'> =>
    handle
      .evaluate((element) => {
        const box = (element.closest('label')?.control ?? element) as HTMLInputElement;
        return box.isConnected ? (box.checked ?? (box.ariaChecked ?? box.ariaPressed) === 'true') : ('gone' as const);
      })
      .catch(() => 'gone');
  if ((await state()) === checked) return;
  const hasLink = await handle.evaluate((element) => element.querySelector('a[href],button') !== null);
  await locator.click({ ...options, position: hasLink ? { x: 3, y: 8 } : undefined });
  await expect.poll(state).not.toBe(!checked);
}

type Choice = string | RegExp | { nth: number };

async function chooseNative(select: Locator, choices: Choice[], options: Options): Promise<void> {
  const indexes: { index: number }[] = [];
  for (const choice of choices) {
    let found: number[] = [];
    const look = async (): Promise<number[]> => {
      const labels = await select.evaluate((element: HTMLSelectElement) =>
        [...element.options].map((one) => one.label),
      );
      const fits = (text: string, i: number): boolean =>
        typeof choice === 'object' && 'nth' in choice
          ? i === (choice.nth < 0 ? labels.length + choice.nth : choice.nth)
          : labels.includes(choice as string)
            ? text === choice
            : textLike(choice, '^', '$').test(text);
      return (found = labels.flatMap((text, i) => (fits(text, i) ? i : [])));
    };
    await expect.poll(look, { ...options, message: `one option ${inspect(choice)}` }).toHaveLength(1);
    indexes.push(...found.map((index) => ({ index })));
  }
  await select.selectOption(indexes, options);
}

/** Chooses options by their labels in a select, a custom dropdown or a group of radio buttons. `frame` holds the list. */
export async function choose(
  control: Locator,
  chosen: unknown,
  options: Options & { frame?: Area } = {},
): Promise<void> {
  const choices = [chosen].flat().map((one) => (typeof one === 'object' ? (one as Choice) : asString(one)));
  const handle = await control.elementHandle(options);
  const is = (css: string): Promise<boolean> => handle.evaluate((element, selector) => element.matches(selector), css);
  if (await is('select')) return chooseNative(control, choices, options);
  const isOpen = await is('[role=listbox],[role=radiogroup],:has([type=radio],[role=radio])');
  const list = isOpen ? control : (options.frame ?? control.page());
  for (const choice of choices) {
    const isCounted = typeof choice === 'object' && 'nth' in choice;
    const option = isCounted
      ? list.getByRole('option').filter({ visible: true }).nth(choice.nth)
      : named(
          list,
          choice,
          isOpen ? ['option', 'radio'] : ['option', 'menuitem', 'menuitemradio', 'menuitemcheckbox', 'treeitem'],
        );
    if (!isOpen && !(await is('[aria-expanded=true]'))) await handle.click(options);
    const search = list.locator('input:focus:not([readonly])');
    if (typeof choice === 'string' && !(await appears(option, 500)) && (await search.isVisible()))
      await search.fill(choice);
    const byText = isCounted ? option : list.getByText(textLike(choice, '^\\s*', '\\s*$')).filter({ visible: true });
    const target = (await appears(option)) ? option : byText;
    const isOne = await target.evaluate(
      (one) => !one.closest('[role=menu],[aria-multiselectable=true]'),
      null,
      options,
    );
    await target.click(options);
    if (!isOpen && isOne && typeof choice === 'string') await expectChosen(handle, choice);
  }
}

/** A dropdown often draws its choice beside the element that takes the focus. One that has left the page took it. */
async function expectChosen(control: ElementHandle<Element>, choice: string): Promise<void> {
  const look = (element: Element): string | undefined =>
    element.isConnected
      ? `${(element as HTMLInputElement).value ?? ''} ${element.parentElement?.parentElement?.innerText}`
      : undefined;
  await expect.poll(async () => (await control.evaluate(look).catch(() => undefined)) ?? choice).toMatch(words(choice));
}

/** A relative path may start at the working directory, or at `folder` or a folder above the test. */
export async function upload(control: Locator, files: unknown, folder: string, options: Options = {}): Promise<void> {
  const above = path
    .dirname(test.info().file)
    .split(path.sep)
    .map((_, i, all) => all.slice(0, all.length - i).join(path.sep));
  const bases = ['.', ...above.flatMap((base) => [base, path.join(base, folder)])];
  const paths = [files]
    .flat()
    .map((file) => bases.map((base) => path.resolve(base, asString(file))).find(fs.existsSync) ?? asString(file));
  if (await control.evaluate((element) => element.matches('input[type=file]'), undefined, options))
    return control.setInputFiles(paths, options);
  const [chooser] = await Promise.all([control.page().waitForEvent('filechooser', options), control.click(options)]);
  await chooser.setFiles(paths, options);
}

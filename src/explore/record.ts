/** A record that the take itself has made. Only controls that belong to it are ever worked. */
import type { Control, Scene } from '../page/scene.js';
import { passageTest } from '../page/text.js';
import { MADE_BY_A_TEST } from '../scenario/unique.js';
import { expectNews } from './checks.js';
import { formsIn, isSearchBox } from './forms.js';
import { textsIn } from './tab.js';
import { twinOf, type Take } from './take.js';
import { CONFIRM, DELETE, DISMISS, EDIT, isOffLimits, NEXT, OPENS } from './words.js';

const MOST_PAGES = 3;
const PART = /\w .*\b(?:avatar|image|photo|picture|logo|attachment|file|filter|tag|label|due date|member)s?\b/i;
const SETTINGS = /^\W*(?:settings|manage)\b/i;

export const wrote = ({ last }: Take): boolean =>
  last.answers.some(({ method, status }) => method !== 'GET' && status < 400);

export class OwnRecord {
  readonly take: Take;
  /** The page that lists it. */
  readonly home: string;
  /** Controls that a control of the record has brought up. */
  #revealed: Control[] = [];
  #text = '';

  constructor(take: Take, home: string, words: string, text: string) {
    this.take = take;
    this.home = home;
    this.rename(words, text);
  }

  rename(words: string, text: string): void {
    this.#text = text;
    this.take.attend(words, text);
  }

  get words(): string {
    return this.take.own ?? '';
  }

  #isIn(texts: string[]): boolean {
    const token = MADE_BY_A_TEST.exec(this.#text)?.[0];
    return texts.some((text) => (token ? text.toLowerCase().includes(token) : passageTest(this.#text, true)(text)));
  }

  /** The page has a row for it. */
  get isListed(): boolean {
    return this.take.scene.focus !== undefined && !this.hasPage;
  }

  /** The page is about it alone. */
  get hasPage(): boolean {
    const { scene, tab, site } = this.take;
    const isElsewhere =
      site.routes.of(tab.path) !== site.routes.of(this.home) && !this.#isIn([/\?.*/.exec(tab.path)?.[0] ?? '']);
    const values = scene.controls.flatMap(({ field }) => field?.value ?? []);
    const names = [
      ...scene.headings.slice(0, 2),
      scene.title,
      tab.path,
      ...scene.facts.map(({ value }) => value),
      ...values,
    ];
    return isElsewhere && MADE_BY_A_TEST.test(this.#text) && this.#isIn(names);
  }

  get isShown(): boolean {
    const { scene } = this.take;
    return (
      this.#isIn(textsIn({ ...scene, alerts: [] }).filter((text) => !scene.alerts.includes(text))) &&
      (this.isListed || this.hasPage)
    );
  }

  get controls(): Control[] {
    const { scene, tab } = this.take;
    const isSole = (control: Control): boolean =>
      !control.row ||
      ((scene.lists[control.row.list]?.size ?? 0) > 1 &&
        scene.controls.filter(({ name }) => name === control.name).length === 1);
    const isBelow = ({ href }: Control): boolean => Boolean(href && new URL(href).pathname.startsWith(`${tab.path}/`));
    const own = this.hasPage
      ? scene.controls.filter((control) => (!control.chrome && isSole(control)) || isBelow(control))
      : scene.controls.filter(({ focused }) => focused);
    const revealed = scene.controls.filter(({ pin, name }) =>
      this.#revealed.some((one) => one.pin === pin && one.name === name),
    );
    return [...new Set([...revealed, ...own])].filter(
      (control) => !control.disabled && !isOffLimits(control) && !this.take.site.avoids(control),
    );
  }

  #noteRevealed(before: Scene, path: string): void {
    const { scene, tab } = this.take;
    const isNew = (control: Control): boolean => control.place?.kind === 'dialog' || !twinOf(control, before);
    const isOthers = ({ row, focused, place }: Control): boolean =>
      Boolean(row) && !focused && place?.kind !== 'dialog';
    this.#revealed =
      tab.path === path || this.#isIn(textsIn(scene))
        ? scene.controls.filter((control) => isNew(control) && !control.chrome && !isOthers(control))
        : [];
  }

  async click(control: Control, manner?: Parameters<Take['click']>[1]): Promise<void> {
    const [before, { path }] = [this.take.scene, this.take.tab];
    await this.take.click(control, manner);
    this.#noteRevealed(before, path);
  }

  /** Brings its row into view, from wherever the take is. */
  async list(): Promise<boolean> {
    const { take } = this;
    if (this.isListed && take.scene.dialog === undefined) return true;
    if (take.tab.path !== this.home || take.scene.dialog !== undefined) await take.goto(this.home);
    if (this.isListed) return true;
    const mark = take.lines.length;
    const box = formsIn(take.scene, '')
      .flatMap(({ fields }) => fields)
      .find((input) => isSearchBox(input) && !input.chrome);
    if (box)
      await take.do(`type ${this.words} into ${await take.words(box, 'fill')} and press Enter`, { patience: 800 });
    for (let n = 0; !box && !this.isListed && n < MOST_PAGES; n++) {
      const next = take.scene.controls.find(({ name, disabled }) => NEXT.test(name) && !disabled);
      if (next) await take.click(next);
    }
    if (!this.isListed) take.lines.splice(mark);
    return this.isListed;
  }

  /** From its row to its page, or to the panel that shows it. */
  async open(): Promise<boolean> {
    const link =
      this.isListed &&
      (this.controls.find(
        ({ name, field, submits }) =>
          this.#isIn([name]) &&
          !field &&
          !submits &&
          name.length < this.#text.length * 2 &&
          !DELETE.test(name) &&
          !/^\W*(?:edit|mark|toggle|select)/i.test(name),
      ) ??
        this.controls.find(({ name }) => /^\W*(?:view|details?|open|show)\b/i.test(name)));
    if (!link || (!link.href && link.role === 'button' && !link.name.startsWith(this.#text) && !OPENS.test(link.name)))
      return false;
    await this.click(link);
    return true;
  }

  /** As `find`, but from its row too if its page has no such control. */
  async seek(words: RegExp): Promise<Control | undefined> {
    const { take } = this;
    const mark = take.lines.length;
    const hadPage = this.hasPage;
    const found = hadPage || (await this.list()) ? await this.find(words) : undefined;
    if (found) return found;
    take.lines.splice(mark);
    await take.goto(this.home);
    return hadPage && (await this.list()) ? this.find(words, false) : undefined;
  }

  /** Its page may also offer to delete a part of it. */
  #isFor({ name, field, focused }: Control, words: RegExp): boolean {
    const isWhole =
      focused || this.#isIn([name]) || (!PART.test(name) && name.replace(/ (?:this|the)\b/i, '').split(' ').length < 4);
    return !field && words.test(name) && isWhole;
  }

  /** Finds a control in its row, under the pointer, in its menu, on its page or in its settings. */
  async find(words: RegExp, wanders = true): Promise<Control | undefined> {
    const { take } = this;
    const sought = (): Control | undefined => this.controls.find((control) => this.#isFor(control, words));
    if (sought()) return sought();
    const mark = take.lines.length;
    if (this.isListed) {
      await take.do(`hover over the row for ${this.words}`);
      if (sought()) return sought();
      take.lines.splice(mark);
    }
    const menus = this.controls.filter(
      ({ opens, name, href, field, role }) =>
        !href && !field && role !== 'tab' && (opens || /^\W*(?:more|actions?|options|menu)\b|^\W+$/i.test(name)),
    );
    for (const menu of menus.slice(0, 2)) {
      await this.click(menu);
      if (sought()) return sought();
      await take.do('press Escape');
      take.lines.splice(mark);
    }
    if (!wanders) return undefined;
    await this.open();
    return this.#further(words);
  }

  /** A link to another page of the record. */
  #wayOn(seen: Set<string>): Control | undefined {
    const links = this.controls.filter(({ href }) => href && !seen.has(href));
    const isNamed = ({ href = '' }: Control): boolean =>
      this.#isIn([href.split('/').findLast(Boolean) ?? '']) && !href.includes('?');
    return (
      links.find(({ name }) => SETTINGS.test(name)) ??
      this.controls.find(({ name, href = name }) => EDIT.test(name) && !seen.has(href)) ??
      links.find(isNamed)
    );
  }

  async #further(words: RegExp): Promise<Control | undefined> {
    const seen = new Set([this.take.tab.page.url()]);
    for (let hops = 0; hops < MOST_PAGES && (this.hasPage || this.#revealed.length > 0 || this.isListed); hops++) {
      const found = await this.find(words, false);
      const way = this.#wayOn(seen);
      if (found || !way) return found;
      if (words === EDIT && SETTINGS.test(way.name)) return way;
      seen.add(way.href ?? way.name);
      await this.click(way);
    }
    return undefined;
  }

  /** Clicks its Delete, and answers the question if one follows. Returns whether there was one. */
  async delete(button: Control, agrees: boolean): Promise<boolean> {
    const { take } = this;
    await this.click(button, { writes: true, agrees });
    if (take.last.dialogs.length > 0) return true;
    const offered = wrote(take) ? [] : this.#revealed.filter((control) => !isOffLimits(control));
    const confirm = offered.findLast(({ name, field }) => !field && (DELETE.test(name) || CONFIRM.test(name)));
    const answer = agrees ? confirm : offered.findLast(({ name, field }) => !field && DISMISS.test(name));
    if (!confirm) return false;
    const proof = agrees && offered.find(({ role }) => role === 'textbox');
    if (proof) await take.enter(`fill ${await take.words(proof, 'fill')} with ${this.words}`);
    await (answer ? take.click(answer, { writes: agrees }) : take.do('press Escape'));
    return true;
  }

  /** Shows the page afresh, as the server has it. */
  async reload(): Promise<void> {
    const { take } = this;
    const { answers } = take.last;
    if (answers.some(({ type, method }) => type !== 'document' && method !== 'GET'))
      take.lines.push({ code: 'await settled(page);', kit: ['settled'] });
    // Reloading the answer to a form would send the form again.
    const isAnswer = (answers.findLast(({ type }) => type === 'document')?.method ?? 'GET') !== 'GET';
    await (isAnswer ? take.goto(this.home) : take.reload());
    this.#revealed = [];
  }

  /** Leaves the app as it was found, if the app allows that. Returns whether it asks before deleting. */
  async remove(): Promise<{ asks: boolean } | undefined> {
    const { take } = this;
    const mark = take.lines.length;
    const button = await this.seek(DELETE);
    if (!button) return void take.lines.splice(mark);
    const before = take.scene;
    const asks = await this.delete(button, true);
    const isSeen = (await take.expect(`${this.words} is not shown`)) || (await expectNews(take, before)) > 0;
    if (!isSeen) take.lines.push({ code: 'await settled(page);', kit: ['settled'] });
    return { asks };
  }
}

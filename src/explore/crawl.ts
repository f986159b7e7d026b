/** Walks an app breadth-first, through its links and through whatever its buttons open. It changes nothing. */
import type { Scene } from '../page/scene.js';
import { clip } from '../page/text.js';
import { DeadEnd, Misbehaviour } from './findings.js';
import { formsIn, loginFormIn, showForm } from './forms.js';
import { leadsFrom, type Lead } from './leads.js';
import { pathOf } from './routes.js';
import { inTurns, OutOfTime, SessionEnded, type Screen, type Site } from './site.js';
import { isAlike, Tab, textsIn } from './tab.js';
import { Take } from './take.js';
import { EMPTY_STATE, NEW } from './words.js';

const TABS = 3;

const rowsOf = ({ lists }: Scene): string => JSON.stringify(lists[0]?.rows.map(({ title }) => title));

/** The click has changed which rows are shown, and has opened nothing. */
function changesList(before: Scene, after: Scene): boolean {
  const [was, is] = [before.lists[0], after.lists[0]];
  return (
    Boolean(was) &&
    (is
      ? is.shape === was?.shape
      : after.lines.every((line) => before.lines.includes(line) || EMPTY_STATE.test(line))) &&
    after.dialog === before.dialog &&
    rowsOf(before) !== rowsOf(after) &&
    String(Object.keys(is?.rows[0]?.cells ?? was?.rows[0]?.cells ?? {})) ===
      String(Object.keys(was?.rows[0]?.cells ?? {})) &&
    before.headings[0] === after.headings[0]
  );
}

/** Only the fragment differs, and the page has scrolled, unfolded or narrowed rather than become another. */
function staysOnPage({ screen }: Lead, path: string, scene: Scene): boolean {
  const shown = new Set([...scene.headings, ...scene.lines]);
  const earlier = [...screen.scene.headings, ...screen.scene.lines];
  const isSame =
    scene.headings[0] === screen.scene.headings[0] &&
    earlier.filter((text) => shown.has(text)).length >= earlier.length * 0.8;
  return (
    path.split('#')[0] === screen.at.split('#')[0] &&
    isSame &&
    scene.headings.every((text) => earlier.includes(text) || scene.headings.length > 5)
  );
}

async function byLink(take: Take, lead: Lead, href: string): Promise<Pick<Screen, 'path' | 'clicks'>> {
  const path = pathOf(new URL(href));
  const { control, screen } = lead;
  const { answers, scene } = await take.goto(path);
  if (path.includes('#') && staysOnPage(lead, path, scene)) {
    if (changesList(screen.scene, scene)) screen.views.push(control);
    throw new DeadEnd();
  }
  const refusal = answers.findLast(({ type }) => type === 'document');
  if (refusal && refusal.status >= 400) throw new DeadEnd(`"${control.name}" leads to ${refusal.status}.`);
  return { path, clicks: [] };
}

async function byClick(take: Take, { screen, control }: Lead): Promise<Pick<Screen, 'path' | 'clicks'>> {
  await take.open(screen);
  const before = take.scene;
  const { scene } = await take.click(take.again(control));
  const isSamePage = take.site.routes.keyOf(take.tab.path) === take.site.routes.keyOf(screen.at);
  if (isSamePage && changesList(before, scene) && !control.row) screen.views.push(control);
  const known = new Set(textsIn(before));
  const shows = scene.controls.length > before.controls.length || textsIn(scene).some((text) => !known.has(text));
  if (isSamePage && (isAlike(before, scene) || !shows || screen.views.includes(control))) throw new DeadEnd();
  return { path: screen.path, clicks: [...screen.clicks, control] };
}

/** Some single-page apps serve nothing at their own routes, so a link that seems broken is clicked to be sure. */
async function follow(tab: Tab, lead: Lead): Promise<Screen> {
  const { screen, control } = lead;
  let take = new Take(tab);
  const attempt = async (work: () => ReturnType<typeof byClick>): ReturnType<typeof byClick> =>
    work().catch((error: unknown) => {
      if (error instanceof Misbehaviour) take.report(error.fault);
      throw error;
    });
  const retry = (): ReturnType<typeof byClick> => attempt(() => byClick((take = new Take(tab)), lead));
  const way = await (control.href ? byLink(take, lead, control.href) : retry()).catch(async (error: unknown) => {
    if (!(error instanceof Misbehaviour)) throw error;
    const clicked = await retry().catch((again: unknown) => {
      if (control.href) take.report(error.fault);
      throw again;
    });
    return clicked;
  });
  const isPage = Boolean(control.href) || tab.site.routes.keyOf(tab.path) !== tab.site.routes.keyOf(screen.at);
  return { ...way, at: tab.path, scene: take.scene, depth: screen.depth + 1, isPage, from: lead, views: [] };
}

function catalogue({ screens, routes, generation }: Site): void {
  const pages = new Map<string, Screen[]>();
  for (const screen of screens) pages.set(routes.of(screen.at), [...(pages.get(routes.of(screen.at)) ?? []), screen]);
  for (const [route, shown] of pages) {
    const forms = shown.flatMap(({ scene, at }) =>
      formsIn(scene, at)
        .filter(({ fields }) => !fields[0]?.row)
        .map(showForm),
    );
    generation.place({
      route,
      path: shown[0]?.at,
      title: shown[0]?.scene.headings[0] ?? shown[0]?.scene.title,
      forms: [...new Set(forms)],
    });
  }
}

async function enter(tab: Tab, start: string): Promise<Screen> {
  const { site } = tab;
  const take = new Take(tab);
  const { scene, answers } = await take.goto(start).catch((cause: Error) => {
    const why = cause instanceof Misbehaviour ? cause.fault.actual : cause.message.split('\n')[0];
    throw new Error(`The start page ${start} did not open. ${why}`, { cause });
  });
  const status = answers.findLast(({ type }) => type === 'document')?.status ?? 0;
  if (status >= 400) throw new Error(`The start page ${start} answered ${status}.`);
  const { user } = site;
  if ((user.password ?? user.state) && loginFormIn(scene) && site.routes.of(tab.path) !== site.routes.of(start))
    throw new Error(
      `The user ${user.name} is not signed in: ${start} asks to sign in.${user.state ? ' The storage state may have expired.' : ''}`,
    );
  return { path: start, clicks: [], at: tab.path, scene, depth: 0, isPage: true, views: [] };
}

export async function crawl(site: Site, start: string): Promise<void> {
  const { screens, routes, bounds, generation } = site;
  const tabs = await Promise.all(Array.from({ length: TABS }, () => Tab.open(site, 'shared')));
  const [tried, pages] = [new Set<string>(), new Set<string>()];
  const keep = (screen: Screen): Screen[] => {
    const isLogin = site.hasLogin && screen.from && loginFormIn(screen.scene);
    if (isLogin || (screen.isPage && pages.has(routes.keyOf(screen.at)))) return [];
    routes.learn(screen.at, screen.scene);
    tried.add(routes.keyOf(screen.at));
    if (screen.isPage) pages.add(routes.keyOf(screen.at));
    screens.push(screen);
    return [screen];
  };
  const visit = async (lead: Lead, found: Map<Lead, Screen>): Promise<void> => {
    const tab = tabs.pop() ?? (await Tab.open(site, 'shared'));
    try {
      found.set(lead, await follow(tab, lead));
      generation.progress(`Exploring, ${pages.size} pages so far: ${clip(tab.path, 80)}`);
    } catch (error) {
      if (error instanceof SessionEnded || error instanceof OutOfTime) throw error;
      const [reason = ''] = (error as Error).message.split('\n');
      // A button that turns out to change data is no way to another screen.
      if (lead.control.href && !(error instanceof Misbehaviour) && reason)
        generation.skipped({ what: routes.of(lead.control.href), reason });
    } finally {
      // A button may have changed what the browser keeps.
      await (lead.control.href ? tabs.push(tab) : tab.close());
    }
  };
  try {
    const queue = keep(await enter(tabs[0] as Tab, start)).flatMap((screen) => leadsFrom(site, screen, start));
    let panels = 0;
    while (queue.length > 0) {
      // If the bounds end the walk, the ways to make something have been seen.
      queue.sort((a, b) => Number(NEW.test(b.control.name)) - Number(NEW.test(a.control.name)));
      const batch: Lead[] = [];
      for (let lead; batch.length < TABS * 2 && (lead = queue.shift());) {
        const isLink = Boolean(lead.control.href);
        const key = isLink ? routes.keyOf(lead.control.href ?? '') : lead.key;
        const isFull = pages.size + batch.length >= bounds.pages && isLink;
        if (tried.has(key)) continue;
        if (isFull && batch.length > 0) {
          queue.unshift(lead);
          break;
        }
        if (isFull || (!isLink && (pages.size >= bounds.pages || ++panels > bounds.pages * 2))) continue;
        tried.add(key);
        batch.push(lead);
      }
      const found = new Map<Lead, Screen>();
      try {
        await inTurns(batch, TABS, (lead) => visit(lead, found));
      } finally {
        // In the order of the leads, so that each run finds the same way to a page.
        const kept = batch
          .flatMap((lead) => found.get(lead) ?? [])
          .filter(({ isPage }) => !isPage || pages.size < bounds.pages)
          .flatMap(keep);
        queue.push(
          ...kept.filter(({ depth }) => depth < bounds.depth).flatMap((screen) => leadsFrom(site, screen, start)),
        );
      }
    }
    if (pages.size >= bounds.pages)
      generation.skipped({ what: 'Further pages', reason: `generate.pages is ${bounds.pages}.` });
  } catch (error) {
    if (!(error instanceof OutOfTime)) throw error;
    generation.skipped({ what: 'Further pages', reason: `generate.seconds is ${bounds.seconds}.` });
  } finally {
    catalogue(site);
    await Promise.all(tabs.map((tab) => tab.close()));
  }
}

// Runs each scene's steps on one version of its page, and notes what each of them touched.
import { expect, test } from 'intentwright';
import { job, keepTo } from './job.mjs';
import { installStage } from './stage.mjs';

const STRANGERS = [
  { button: 'Export audit log', field: 'Promo code', toggle: 'Share usage data' },
  { button: 'Upgrade plan', field: 'Fax', toggle: 'Join the newsletter' },
  { button: 'Help', field: 'Referral', toggle: 'Dark theme' },
];

for (const { name, url, open, steps } of job)
  test(name, async ({ page, context, intent }) => {
    await keepTo(context, [url]);
    const [path, ...openers] = open;
    await page.goto(url + path);
    for (const selector of openers) await page.locator(selector).filter({ visible: true }).click();
    const targets = [];
    for (const { selector } of steps) {
      const locator = selector && page.locator(selector).filter({ visible: true });
      if (locator) await expect(locator).toHaveCount(1);
      targets.push(locator && (await locator.elementHandle()));
    }
    // The versions keep their pages at different paths. An app that was redesigned would not.
    await page.evaluate((route) => history.replaceState(null, '', route), `/${name}`);
    await page.evaluate(installStage);

    const { annotations } = test.info();
    for (const [i, { text, change, timeout }] of steps.entries()) {
      const [target, names, before] = [targets[i], STRANGERS[i % STRANGERS.length], annotations.length];
      await page.evaluate((args) => window.stage.prepare(...args), [target, change, names]);
      const error = await intent(text, {}, { timeout }).catch(({ message }) => message);
      const touched = await page.evaluate((element) => window.stage.finish(element), target);
      const heal = annotations.slice(before).find(({ type }) => type === 'healed')?.description;
      annotations.push({ type: 'outcome', description: JSON.stringify({ error, touched, heal }) });
    }
  });

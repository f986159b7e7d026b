// Runs many small cases in one Playwright run for each of their stages, which keeps the suite quick.
import { beforeAll, describe, expect, test } from 'vitest';
import { Project, specOf } from './project.ts';
import { serve } from './site.ts';

const pathOf = (title) =>
  `/${title
    .toLowerCase()
    .replace(/[^a-z]+/g, '-')
    .slice(0, 40)}`;

/**
 * `cases` maps a title to `{ steps, page, does, fails, heals, files, then }`.
 * - `does`: exactly what the page must report (see `site.ts`).
 * - `fails`: a text or pattern in the error. Without it the test must pass.
 * - `heals`: how many heals must be annotated.
 * - `then`: the same fields for a second run, with the first run's cache.
 */
export function cases(name, all, { env = () => ({}), config = {}, head = '' } = {}) {
  describe(name, () => {
    const runs = [];
    const stagesOf = (one) =>
      one.then ? [one, { page: one.page, files: one.files, does: one.then.fails ? [] : one.does, ...one.then }] : [one];

    beforeAll(async () => {
      const site = await serve();
      const titles = Object.keys(all);
      expect(new Set(titles.map(pathOf)).size, 'titles must differ in their first words').toBe(titles.length);
      const specs = titles.map((title) => [
        `${pathOf(title).slice(1)}.spec.ts`,
        specOf({ [title]: `await page.goto('${pathOf(title)}');\n${all[title].steps}` }, head),
      ]);
      const project = new Project(Object.fromEntries(specs), { ...config, use: { baseURL: site.url, ...config.use } });
      for (const stage of [0, 1]) {
        const due = titles.filter((title) => stagesOf(all[title])[stage]);
        if (due.length === 0) break;
        for (const title of due)
          Object.assign(
            site.pages,
            { [pathOf(title)]: stagesOf(all[title])[stage].page },
            stagesOf(all[title])[stage].files,
          );
        const { tests, output } = await project.test(
          due.map((title) => `${pathOf(title)}.spec.ts`),
          { RUN: String(stage + 1), ...(await env(stage)) },
        );
        runs.push({ tests, output, done: Object.fromEntries(due.map((title) => [title, site.take(pathOf(title))])) });
      }
    });

    test.for(Object.keys(all))('%s', (title) => {
      for (const [i, { does = [], fails, heals = 0 }] of stagesOf(all[title]).entries()) {
        const { tests, output, done } = runs[i];
        const label = `run ${i + 1}: ${tests[title]?.error ?? output}`;
        expect(done[title], label).toEqual(does);
        expect(tests[title]?.status, label).toBe(fails ? 'failed' : 'passed');
        if (fails) expect(tests[title].error).toMatch(fails);
        expect(tests[title].heals, label).toHaveLength(heals);
      }
    });
  });
}

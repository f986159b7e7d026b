// A suite that needs no browser. Each test notes that it ran, and where.
import { Project } from '../support/project.ts';

const HEAD = `import fs from 'node:fs';
import { test, expect } from '@playwright/test';
test.beforeEach(({}, { title }) => fs.appendFileSync('ran.txt', [title, process.env.INTENTWRIGHT_ENV ?? ''].join(' ').trim() + '\\n'));
`;

/** `tests` maps a title to its tags and its body. */
export const plainSpec = (tests) =>
  HEAD +
  Object.entries(tests)
    .map(([title, [tag, body = '']]) => `test('${title}', { tag: ${JSON.stringify(tag)} }, async () => { ${body} });\n`)
    .join('');

export class Suite extends Project {
  constructor(files, config = {}) {
    const source = `import { withIntent } from 'intentwright/config';\nexport default withIntent(${JSON.stringify({ workers: 1, ...config })});`;
    super({ 'playwright.config.ts': source, ...files });
  }

  /** The tests that have run since this was last asked. */
  ran() {
    const titles = (this.read('ran.txt') ?? '').split('\n').slice(0, -1);
    this.write({ 'ran.txt': '' });
    return titles;
  }
}

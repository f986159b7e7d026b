// `npm run demo`, in a copy of the files that it needs.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Project } from '../support/project.ts';
import { listen } from '../support/site.ts';

const repo = path.join(import.meta.dirname, '../..');

test('the demo names what it stages, exits 0 and changes no file', async () => {
  const project = new Project({ 'package.json': '{ "type": "module" }' });
  for (const name of ['e2e', 'fixtures/shop', 'scripts', 'playwright.config.ts', 'intentwright.config.yaml'])
    fs.cpSync(path.join(repo, name), project.path(name), { recursive: true });
  const specs = () => project.files('e2e').map((file) => [file, project.read(file)]);
  const before = specs();
  const { server, url } = await listen();
  await new Promise((resolve) => server.close(resolve));

  const { code, output } = await project.start('scripts/demo.mjs', [], { SHOP_PORT: new URL(url).port }).done;
  for (const shown of ['staged on purpose', 'REAL_BUG', 'STALE_TEST', 'ENVIRONMENT_ISSUE', 'intentwright healed'])
    expect(output).toContain(shown);
  expect(code, output).toBe(0);
  expect(specs()).toEqual(before);
  expect(project.read('intentwright-report/index.html')).toContain('<img src="data:image/');
});

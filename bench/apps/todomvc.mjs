// One spec on every TodoMVC implementation that a plain Playwright script passes.
import fs from 'node:fs';
import path from 'node:path';
import { coldThenWarm } from './results.mjs';
import { serveFolders } from './sites.mjs';
import { project, unpack } from './workspace.mjs';

const SHARE_TO_PASS = 45 / 51;

export async function todomvc({ only }) {
  const root = unpack('todomvc@0.1.1');
  const use = { baseURL: await serveFolders({ '/': root }) };
  // Some keep their built page in a folder of its own.
  const withPage = (name) =>
    ['', '/web', '/public', '/www']
      .map((folder) => name + folder)
      .find((folder) => fs.existsSync(path.join(root, 'examples', folder, 'index.html'))) ?? name;
  const every = fs
    .readdirSync(path.join(root, 'examples'))
    .filter((name) => only.test(name))
    .map(withPage);
  const plain = await project('todomvc-plain').test('todomvc-plain.spec.mjs', { job: every, use, workers: 3 });
  const job = plain
    .filter(({ passed }) => passed)
    .map(({ title, annotations }) => ({ name: title, filters: annotations.length > 0 }));
  console.log(`todomvc: the plain script passes ${job.length} of ${every.length}`);
  const { passed, steady } = await coldThenWarm('todomvc', 'todomvc.spec.mjs', { job, use });
  return steady && passed >= job.length * SHARE_TO_PASS;
}

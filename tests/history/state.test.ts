// The state files: branches, bounds, damage, and processes that meet or are killed.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { publish } from '../../src/report/publish.ts';
import { findBranch } from '../../src/store/branch.ts';
import { rejectedHeals } from '../../src/store/decisions.ts';
import { statePath } from '../../src/store/files.ts';
import { listFindings } from '../../src/store/findings.ts';
import { entriesIn, FORGOTTEN_AFTER_MS, withEntries } from '../../src/store/layers.ts';
import { readTracks } from '../../src/store/results.ts';
import { listRuns } from '../../src/store/runs.ts';
import { causeOf, folder, runOf } from './runs.ts';

const FAILING = [{ title: 'buy', cause: causeOf('bug'), touches: { pages: ['http://shop.test/'], requests: [] } }];
const FILES = ['runs.json', 'results.json', 'findings.json', 'coverage.json'];

test('the branch comes from git, or from the CI system', async () => {
  const root = folder({ 'event.json': '{ "repository": { "default_branch": "develop" } }' });
  const git = (line) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.test', ...line.split(' ')], {
      cwd: root,
      stdio: 'pipe',
    });
  const branch = async (variables = {}) => {
    const { name, isDefault } = await findBranch(root, variables);
    return [name, isDefault];
  };
  expect(await branch()).toEqual([undefined, true]);
  git('init -b main');
  git('commit --allow-empty --no-gpg-sign -m one');
  expect(await branch()).toEqual(['main', true]);
  expect(await branch({ GITHUB_HEAD_REF: 'main' })).toEqual(['main', false]);
  git('checkout -b fix/cart');
  expect(await branch()).toEqual(['fix/cart', false]);
  git('checkout --detach');
  expect(await branch()).toEqual(['detached HEAD', false]);
  expect(await branch({ BUILD_SOURCEBRANCH: 'refs/heads/main' })).toEqual(['main', true]);
  expect(await branch({ GITHUB_REF_NAME: 'develop', GITHUB_EVENT_PATH: path.join(root, 'event.json') })).toEqual([
    'develop',
    true,
  ]);
  git('checkout -b live');
  git('update-ref refs/remotes/origin/live HEAD');
  git('symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/live');
  expect(await branch()).toEqual(['live', true]);
  fs.writeFileSync(path.join(root, 'intentwright.config.yaml'), 'history: { defaultBranch: main }');
  expect(await branch()).toEqual(['live', false]);
});

test('old tests and all but the latest branches are forgotten', () => {
  let layers = withEntries([], {}, { old: { time: 0 }, kept: { time: 2 } }, 2);
  for (let i = 0; i < 20; i++) layers = withEntries(layers, { side: `b${i}` }, { kept: { time: 3 } }, 3);
  layers = withEntries(layers, {}, {}, FORGOTTEN_AFTER_MS + 1);
  expect(layers.map(({ side }) => side)).toEqual(['b15', 'b16', 'b17', 'b18', 'b19', undefined]);
  expect(entriesIn(layers, { side: 'b0' })).toEqual({ kept: { time: 2 } });
});

test.each(['', '{"version":1,"ru', 'null', '{"version":1}'])(
  'state that reads %j is set aside, and said to be',
  async (text) => {
    const root = folder(Object.fromEntries(FILES.map((name) => [`.intentwright/state/${name}`, text])));
    await expect(listRuns(root)).rejects.toThrow(/runs\.json is damaged/);
    const printed = await publish(root, ...runOf(FAILING));
    for (const name of FILES) {
      expect(printed).toContain(`${name} was damaged, so a new one was started`);
      expect(fs.readFileSync(statePath(root, `${name}.damaged`), 'utf8')).toBe(text);
    }
    expect(await listFindings(root)).toHaveLength(1);
  },
);

test('newer state and unreadable decisions are left alone, and the report is still written', async () => {
  const newer = '{"version":2,"more":[]}';
  const root = folder({
    ...Object.fromEntries(FILES.map((name) => [`.intentwright/state/${name}`, newer])),
    '.intentwright/decisions.yaml': 'quarantine: [{ file: a, test: b, until: soon }]',
  });
  const printed = await publish(root, ...runOf(FAILING));
  expect(printed).toContain('decisions.yaml: quarantine.0.until must be a date');
  expect(rejectedHeals(root)).toEqual([]);
  for (const name of FILES) {
    expect(printed).toContain(`${name} is from a newer intentwright`);
    expect(fs.readFileSync(statePath(root, name), 'utf8')).toBe(newer);
  }
  expect(fs.readFileSync(path.join(root, 'intentwright-report/index.html'), 'utf8')).toContain('cause bug');
});

/** Starts a process that records so many runs, and prints a dot after each. */
function recorder(root, runs) {
  const script = path.join(root, 'record.mjs');
  if (!fs.existsSync(script)) {
    const contents = `import { compose } from './src/report/compose.ts';
      import { runOf } from './tests/history/classified.ts';
      for (let i = 0; i < Number(process.argv[2]); i++) {
        await compose(process.cwd(), ...runOf(${JSON.stringify(FAILING)}));
        process.stdout.write('.');
      }`;
    const repo = path.join(import.meta.dirname, '../..');
    buildSync({
      stdin: { contents, resolveDir: repo },
      outfile: script,
      bundle: true,
      format: 'esm',
      platform: 'node',
      packages: 'external',
    });
    fs.symlinkSync(path.join(repo, 'node_modules'), path.join(root, 'node_modules'), 'junction');
  }
  return spawn(process.execPath, [script, String(runs)], { cwd: root, stdio: ['ignore', 'pipe', 'inherit'] });
}

async function counted(root) {
  const [track] = Object.values((await readTracks(root)).get('default'));
  return [(await listRuns(root)).length, track.marks.length, (await listFindings(root))[0].seen];
}

test('runs that end together are all kept', async () => {
  const root = folder();
  await Promise.all([1, 2, 3, 4].map(() => once(recorder(root, 6), 'close')));
  expect(await counted(root)).toEqual([24, 24, 24]);
});

test('a run that is killed loses none before it, and the next goes on', async () => {
  const root = folder({ 'intentwright.config.yaml': 'history: { window: 200 }' });
  const child = recorder(root, 150);
  let finished = 0;
  child.stdout.on('data', (dots) => (finished += dots.length) >= 5 && child.kill('SIGKILL'));
  await once(child, 'close');
  const before = await counted(root);
  expect(Math.min(...before)).toBeGreaterThanOrEqual(finished);
  // The worst that a kill can leave, aged so that the test need not wait for the locks to go stale.
  for (const name of FILES) {
    fs.writeFileSync(statePath(root, `.${name}.tmp`), '{"vers');
    fs.mkdirSync(statePath(root, `${name}.lock`), { recursive: true });
    fs.utimesSync(statePath(root, `${name}.lock`), 0, 0);
  }
  await publish(root, ...runOf(FAILING));
  expect(await counted(root)).toEqual(before.map((count) => count + 1));
  expect(fs.readdirSync(statePath(root, '')).toSorted()).toEqual(['.gitignore', ...FILES.toSorted()]);
});

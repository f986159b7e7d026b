// `intentwright import` through the real runner, on an API that is not the demo shop.
import { beforeAll, expect, test } from 'vitest';
import { scriptedModel } from '../support/model.ts';
import { Project } from '../support/project.ts';
import { listen } from '../support/site.ts';
import { document, FAULTS, PASSWORD, startLibrary } from './library.ts';

const env = { LIBRARY_PASSWORD: PASSWORD };
const DRAFTS = ['--project', 'drafts', '--grep-invert', '@security'];

function projectFor(baseURL, files, writes = true) {
  const users = { reader: { username: 'reader', password: '${LIBRARY_PASSWORD}' } };
  const settings = JSON.stringify({ environments: { local: { writes, users } } });
  return new Project(
    { 'intentwright.config.yaml': settings, 'e2e/.keep': '', ...files },
    { wrap: true, testDir: 'e2e', use: { baseURL } },
  );
}

const specsOf = (project) => project.files('e2e').filter((file) => file.endsWith('.test.ts'));

let library, project, imported, stranger;

beforeAll(async () => {
  library = await startLibrary();
  stranger = { hits: 0 };
  const { url } = await listen((_request, response) => response.end(String(++stranger.hits)));
  project = projectFor(library.url, {
    'openapi.json': JSON.stringify({ ...document, servers: [{ url: `${url}/v2` }] }),
  });
  imported = await project.cli(['import', 'openapi.json'], env);
});

test('every operation that is safe to call gets a draft, and the others a reason', () => {
  expect(imported.output).toMatch(/Wrote \d+ drafts/);
  expect(imported.output).not.toMatch(/Dropped|unverified/i);
  const reasons = [
    ...imported.output.matchAll(/^ {2}([A-Z]+ \/\S+): It would change data that the test did not make/gm),
  ];
  expect(reasons.map(([, id]) => id).toSorted()).toEqual(['DELETE /me', 'DELETE /shelves', 'POST /reset']);
  expect(library.seen.filter((one) => /^DELETE \/v2\/(?:me|shelves)$|reset/.test(one))).toEqual([]);
  const code = specsOf(project)
    .map((file) => project.read(file))
    .join('');
  for (const [path, item] of Object.entries(document.paths))
    for (const method of Object.keys(item).filter(
      (key) => key !== 'parameters' && !reasons.some(([, id]) => id === `${key.toUpperCase()} ${path}`),
    ))
      expect(code).toMatch(
        new RegExp(`api\\.${method === 'get' ? '(?:get|list)' : method}\\('${path.replace(/[{}]/g, '\\$&')}'`),
      );
});

test("the document's server is never contacted, and no credential is written", () => {
  expect(stranger.hits).toBe(0);
  for (const file of project.files())
    expect(project.read(file)).not.toMatch(new RegExp(`${PASSWORD}|token-[\\da-f]{8}`));
});

test('the drafts pass while tokens expire, and leave the data as it was', async () => {
  library.usesPerToken = 7;
  const before = library.logins;
  const { code, output } = await project.test(DRAFTS, env);
  library.usesPerToken = Infinity;
  expect(code, output).toBe(0);
  expect(library.logins - before).toBeGreaterThan(5);
  expect([...library.records.values()]).toEqual(library.seeded);
});

test('importing again keeps edits, and adds nothing', async () => {
  const files = specsOf(project);
  const edited = `${project.read(files[0])}// Mine.\n`;
  project.write({ [files[0]]: edited });
  expect((await project.cli(['import', 'openapi.json', '--no-verify'], env)).code).toBe(0);
  expect(project.read(files[0])).toBe(edited);
  expect(specsOf(project).filter((file) => !files.includes(file) && !file.includes('security'))).toEqual([]);
});

test('each fault fails a draft', async () => {
  // One run serves them all: each of its projects has a library of its own.
  const broken = await Promise.all(FAULTS.map(async (fault) => Object.assign(await startLibrary(), { fault })));
  const projects = broken.map(({ fault, url }) => ({ name: fault, use: { baseURL: url } }));
  project.write({
    'faults.config.ts': `export default ${JSON.stringify({ testDir: 'e2e', workers: 1, grep: undefined, reporter: 'json', projects })};`,
  });
  const { output } = await project.test(
    ['-c', 'faults.config.ts', '--grep', 'POST /shelves(?::| refuses)|books: '],
    env,
  );
  const failed = [...output.matchAll(/"projectName": "([\w-]+)",\s+"results": \[\s+\{[^[]*?"status": "failed"/g)];
  expect(new Set(failed.map(([, name]) => name))).toEqual(new Set(FAULTS));
});

test('without writes, a served document gives drafts that only read, and a model adds what the prose says', async () => {
  const own = await startLibrary();
  const save = (steps) => ({
    title: 'the first shelf is open to all',
    feature: 'Rules',
    priority: 'high',
    user: 'reader',
    writes: false,
    would_fail_if: 'It is reserved.',
    steps,
  });
  const turns = [
    [['invoke_skill', { skill_id: 'api-author', brief: 'Test that the first shelf is open.' }]],
    [
      ['list_endpoints', { about: 'shelves' }],
      ['http_request', { method: 'GET', url: '/v2/me' }],
    ],
    [
      [
        'save_api_scenario',
        save([
          { name: 'all', method: 'GET', path: '/shelves', status: 200 },
          {
            name: 'gone',
            method: 'DELETE',
            path: '/shelves/{shelfId}',
            params: { shelfId: '{{all.data.0.id}}' },
            status: 404,
          },
        ]),
      ],
      [
        'save_api_scenario',
        save([
          { name: 'all', method: 'GET', path: '/shelves', status: 200 },
          {
            name: 'shelf',
            method: 'GET',
            path: '/shelves/{shelfId}',
            params: { shelfId: '{{all.data.0.id}}' },
            status: 200,
            checks: [{ at: 'data.kind', test: 'equals', value: 'open' }],
          },
        ]),
      ],
    ],
  ];
  const model = await scriptedModel(({ response }) => {
    const calls = (turns.shift() ?? [['finish', { summary: 'One rule has a test.' }]]).map(([name, input], at) => ({
      id: `c${turns.length}${at}`,
      type: 'function',
      function: { name, arguments: JSON.stringify(input) },
    }));
    const message = { role: 'assistant', content: '', tool_calls: calls };
    response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify({ choices: [{ index: 0, message, finish_reason: 'tool_calls' }] }));
  });
  const reading = projectFor(own.url, {}, false);
  const { output } = await reading.cli(['import', '/v2/openapi.json'], { ...env, ...model.env });
  expect(output).toContain('POST /shelves: It may change data, and the environment does not set writes: true.');
  expect(own.seen.filter((one) => !/^(?:GET|OPTIONS)|token/.test(one))).toEqual([]);
  expect(reading.read('e2e/generated/api/v2-openapi/shelves.test.ts')).toContain('itemOf(shelves.body.data)');
  const told = JSON.stringify(model.requests.map(({ body }) => body.messages));
  expect(told).toContain('GET /v2/me answered 200');
  expect(told).toContain('query kind?: string');
  expect(told).toContain('It would change data that the test did not make');
  expect(reading.read('e2e/generated/api/v2-openapi/rules.test.ts'), output).toContain(
    "expect(shelf.body.data.kind).toEqual('open')",
  );
});

test('a refusal names the place, and writes nothing', async () => {
  const cut = projectFor(library.url, { 'cut.json': JSON.stringify(document, null, 1).slice(0, 300) });
  const before = cut.files();
  const { code, output } = await cut.cli(['import', 'cut.json'], env);
  expect(output).toMatch(/cut\.json:\d+: it is not valid JSON/);
  expect(code).toBe(2);
  expect(cut.files()).toEqual(before);
});

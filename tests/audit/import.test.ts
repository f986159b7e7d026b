// The security drafts of an import, on an API whose faults can be switched on.
import { beforeAll, describe, expect, test } from 'vitest';
import { Project } from '../support/project.ts';
import { listen } from '../support/site.ts';
import { DOCUMENT, FAULTS, notebook, USERS } from './notebook.mjs';

async function imported(faults, { writes = true, generate = {} } = {}) {
  const app = notebook();
  app.faults = new Set(faults);
  const { url } = await listen(app.handle);
  const settings = { environments: { local: { writes, users: USERS } }, generate };
  const files = { 'api.json': JSON.stringify(DOCUMENT), 'intentwright.config.yaml': JSON.stringify(settings) };
  const project = new Project(files, { wrap: true, use: { baseURL: url, actionTimeout: 20_000 } });
  const { output } = await project.cli(['import', 'api.json', '--json']);
  const { drafts, findings } = JSON.parse(output.slice(output.search(/^\{$/m)));
  const written = drafts.written.filter(({ file }) => file.includes('security'));
  return { app, project, ...drafts, written, findings: findings.filter(({ category }) => category === 'security') };
}

describe('on a healthy API', () => {
  let made;
  beforeAll(async () => void (made = await imported([])), 240_000);

  test('what is public or shared, and what an administrator may do, raises no alarm', () => {
    expect(made.findings).toEqual([]);
    expect(made.written.filter(({ state }) => state !== 'verified')).toEqual([]);
    expect(made.dropped.map(({ what, reason }) => `${what}: ${reason}`)).toEqual(
      expect.arrayContaining([
        expect.stringMatching(/GET \/posts refuses.*seems to be public/),
        expect.stringMatching(/DELETE \/labels\/\{labelId\} does not change.*seems to be shared/),
      ]),
    );
  });

  test('the data is left as it was, and no spec has a credential', () => {
    const { tables, profiles } = made.app;
    expect(Object.values(tables).flatMap((table) => [...table.values()].map(({ record }) => record.title))).toEqual([
      'Kept from before',
    ]);
    expect(Object.values(profiles).map(({ plan }) => plan)).toEqual(['free', 'free', 'free']);
    expect(made.project.read(made.written[0].file)).not.toMatch(/sample-pass|eyJ/);
  });

  test('the drafts catch each fault that comes later', async () => {
    // The one fault that would hide others is found below.
    made.app.faults = new Set(Object.keys(FAULTS).filter((fault) => fault !== 'unsigned-token'));
    const { output } = await made.project.test(['--project', 'drafts', '--grep', '@security']);
    for (const fault of made.app.faults) expect(output).toContain(FAULTS[fault]);
  }, 240_000);
});

test('a fault that is there already is one finding, and its drafts are kept though they fail', async () => {
  const faults = [
    'reads-notes',
    'edits-posts',
    'open-admin',
    'takes-plan',
    'traceback',
    'bare-cookie',
    'unsigned-token',
  ];
  const { app, findings, written } = await imported(faults, { generate: { security: { headers: ['cache-control'] } } });
  expect(findings.map(({ title }) => title).toSorted()).toEqual(
    [
      ...faults.map((fault) => FAULTS[fault]),
      FAULTS['reads-notes'].replace('}', '}/preview'),
      'Security headers are missing: cache-control',
    ].toSorted(),
  );
  expect(findings.every(({ verified }) => verified)).toBe(true);
  expect(written.filter(({ state }) => state === 'failing').map(({ title }) => title)).toEqual(
    expect.arrayContaining(["GET /notes/{noteId} does not show another user's record", 'the API sends cache-control']),
  );
  expect(app.profiles.ben.plan).toBe('free');
}, 240_000);

test('without writes, only reads and logins are sent, and what was left out is told', async () => {
  const generate = { security: { public: ['GET /v2/labels'] } };
  const { app, written, skipped, findings } = await imported(['open-export'], { writes: false, generate });
  expect(new Set(app.log.filter(({ method }) => !/GET|HEAD/.test(method)).map(({ path }) => path))).toEqual(
    new Set(['/v2/auth/login']),
  );
  expect(findings).toMatchObject([{ title: FAULTS['open-export'] }]);
  expect(written.filter(({ title }) => title.startsWith('GET /labels refuses'))).toEqual([]);
  expect(written.map(({ title }) => title)).toContain('GET /notes refuses missing and made-up credentials');
  expect(skipped).toContainEqual({
    what: expect.stringContaining("another's records"),
    reason: expect.stringContaining('writes: true'),
  });
}, 240_000);

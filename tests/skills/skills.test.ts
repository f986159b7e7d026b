// Skills and memory as the skills command lists them, and as they reach the prompt of a step.
import fs from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { numberOf, scriptedModel } from '../support/model.ts';
import { Project, specOf } from '../support/project.ts';
import { serve } from '../support/site.ts';

const SPECIALIST = `---
id: ID
name: "Checkout: cards"
version: 1.2.0
description: >
  Pays by
  card
tools:
  categories: [browser, security]
  include: [memory_search]
  exclude:
    - browser_look
thinking: high
maxIterations: 40
verifyFindings:
planFirst: true
---

Pay.

---

Then check.
`;
const GUIDANCE = '---\nname: ID\ndescription: About it\nlicense: MIT\nagents:\n  - triage\n---\nOne.\nTwo.\n';
const SAVED = {
  clean: (text) => text,
  windows: (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  blank: (text) => `\r\n \n${text}`,
  spaced: (text) => text.replace(/^---$/m, '--- ').trimEnd(),
};
const skill = (front, body = 'Body.') => `---\ndescription: It\n${front}\n---\n${body}`;
const RUNS = "require('node:fs').writeFileSync('ran', '')";
const BROKEN = {
  'bare.skill.md': ['Just text.', 'no front matter'],
  'open.skill.md': ['---\ndescription: It\nBody.', 'no closing line'],
  'yaml.skill.md': [`\n${skill('name: a: b')}`, 'not valid YAML at line 4'],
  'yaml-again/SKILL.md': [`\n${skill('name: a: b')}`, 'not valid YAML at line 4'],
  'script.skill.md': [`---js\n(${RUNS}, { description: 'It' })\n---\nBody.`, 'no front matter'],
  'tag.skill.md': [skill(`name: !!js/function "function () { ${RUNS} }"`), 'not valid YAML'],
  'empty.skill.md': [skill('', ' \n'), 'body is empty'],
  'mute.skill.md': ['---\nname: Mute\n---\nBody.', 'description is missing'],
  'tool.skill.md': [skill('tools: { deny: [browser_opn] }'), 'no tool or category "browser_opn"'],
  'key.skill.md': [skill('tools: { denny: [browser] }'), 'tools takes only'],
  'think.skill.md': [skill('thinking: hard'), 'thinking must be one of low, medium, high'],
  'misnamed.skill.md': [skill('id: other'), 'its id is "other"'],
  'wide.skill.md': [Buffer.from(`\ufeff${skill('')}`, 'utf16le'), 'Save it as UTF-8'],
  'zz/clean.skill.md': [skill(''), 'has the same id'],
  'folder/SKILL.md': [skill('name: other'), 'its folder is "folder"'],
  'agent/SKILL.md': [skill('name: agent\nagents: [explorer]'), 'no agent "explorer"'],
};
const inSkills = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`.intentwright/skills/${name}`, text]));

let project;
const listing = async (...args) => JSON.parse((await project.cli(['skills', '--json', ...args])).output);

describe('the skills command', () => {
  let listed;
  beforeAll(async () => {
    project = new Project(
      inSkills({
        ...Object.fromEntries(
          Object.entries(SAVED).flatMap(([id, save]) => [
            [`${id}.skill.md`, save(SPECIALIST.replace('ID', id))],
            [`team/${id}/SKILL.md`, save(GUIDANCE.replace('ID', id))],
          ]),
        ),
        ...Object.fromEntries(Object.entries(BROKEN).map(([file, [text]]) => [file, text])),
        'api.skill.md': skill('tools: { allow: [api, memory], deny: [memory_add] }\nmaxiterations: 3'),
        'README.md': 'Not a skill.',
      }),
    );
    fs.symlinkSync(project.path('.intentwright/skills'), project.path('.intentwright/skills/team/loop'), 'junction');
    listed = await listing();
  });

  test.each(Object.keys(SAVED))('reads a %s file of each format', (id) => {
    expect(listed.specialists.find((one) => one.id === id)).toEqual({
      id,
      name: 'Checkout: cards',
      version: '1.2.0',
      description: 'Pays by card',
      thinking: 'high',
      maxIterations: 40,
      planFirst: true,
      verifyFindings: false,
      body: 'Pay.\n\n---\n\nThen check.',
      tools: ['browser_open', 'browser_steps', 'security_probe', 'memory_search'],
      source: `.intentwright/skills/${id}.skill.md`,
    });
    expect(listed.guidance.find(({ name }) => name === id)).toEqual({
      name: id,
      description: 'About it',
      agents: ['triage'],
      body: 'One.\nTwo.',
      source: `.intentwright/skills/team/${id}/SKILL.md`,
    });
  });

  test.each(Object.entries(BROKEN))('skips %s and says why', (file, [, cause]) => {
    const source = `.intentwright/skills/${file}`;
    expect(listed.warnings.find((warning) => warning.startsWith(`${source}: skipped: `))).toContain(cause);
    expect([...listed.specialists, ...listed.guidance].map((one) => one.source)).not.toContain(source);
    expect(project.read('ran')).toBeUndefined();
  });

  test("a project's skill replaces a built-in, and a key that means nothing is pointed out", async () => {
    expect(listed.specialists.filter(({ id }) => id === 'api')).toMatchObject([
      {
        source: '.intentwright/skills/api.skill.md',
        tools: ['http_request', 'http_login', 'list_endpoints', 'memory_search'],
      },
    ]);
    expect(listed.warnings).toHaveLength(Object.keys(BROKEN).length + 1);
    const { output } = await project.cli(['skills']);
    expect(output).toMatch(/^auth +1 +built-in +\d+ +not used yet$/m);
    expect(output).toContain('api.skill.md: loaded, but these keys mean nothing: maxiterations');
  });

  test('the nearest folder takes over entirely, and the setting over that', async () => {
    project.write({
      'apps/shared/playwright.config.ts': '',
      'apps/own/.intentwright/skills/mine/SKILL.md': skill('name: mine'),
      'apps/moved/intentwright.config.yaml': 'skills: .momentic/skills',
      'apps/moved/.momentic/skills/theirs/SKILL.md': skill('name: theirs'),
      'apps/lost/intentwright.config.yaml': 'skills: nowhere',
    });
    const names = async (app) => (await listing('-c', `apps/${app}`)).guidance.map(({ name }) => name);
    expect(await names('shared')).toEqual(['blank', 'clean', 'spaced', 'windows']);
    expect([await names('own'), await names('moved')]).toEqual([['mine'], ['theirs']]);
    expect(await project.cli(['skills', '-c', 'apps/lost'])).toEqual({
      code: 2,
      output: expect.stringContaining('no folder'),
    });
  });
});

test('a step prompt gains the memory and its guidance within the caps, and a warm run loads none of this', async () => {
  const site = await serve({ '/': '<button>Basket</button> <button>Help</button>' });
  const model = await scriptedModel(({ user }) => ({
    why: 'It is',
    choice: numberOf(user, 'Basket'),
    compared: false,
  }));
  const spec = specOf({
    one: `await page.goto('${site.url}'); await intent('click the thing that holds my shopping');`,
  });
  project = new Project({ 'a.spec.ts': spec }, { timeout: 120_000, use: { actionTimeout: 30_000 } });
  const run = async (env) => {
    const { code, output } = await project.test([], { ...model.env, ...env });
    expect(code, output).toBe(0);
    return output;
  };
  await run();
  const bare = model.requests[0].system;
  expect(bare).toContain(`${project.read('node_modules/intentwright/dist/prompts/choose.md').trim()}\nReply with JSON`);

  project.write({
    '.intentwright/memory/project.md': `<!-- For people. -->\r\nWe say basket.\r\n${'§'.repeat(9000)}`,
    '.intentwright/memory/workflow_rules.md': 'Never press Help.',
    ...inSkills({
      'long/SKILL.md': skill('name: long\nagents: intent', '¶'.repeat(20_000)),
      'short/SKILL.md': skill('name: short', 'Ten chars.'),
      'triage/SKILL.md': skill('name: triage\nagents: [triage]', 'Not for steps.'),
    }),
  });
  expect(await run({ INTENTWRIGHT_MODE: 'refresh' })).toContain('long/SKILL.md: only the first 5990 of its 20000');
  const { system } = model.requests[1];
  expect(system).toMatch(/We say basket\.\n§{3985}\n\[The rest[^]*Never press Help[^]*\n¶{5990}\n[^]*Ten chars/);
  expect(system).not.toMatch(/For people|Not for steps/);

  const chunks = project
    .files('node_modules/intentwright/dist')
    .filter((file) => /^\/\/ src\/skills\//m.test(project.read(file)));
  expect(chunks.length).toBeGreaterThan(0);
  project.write(Object.fromEntries(chunks.map((file) => [file, 'throw new Error("skills were loaded");'])));
  await run();
  expect(model.requests).toHaveLength(2);
});

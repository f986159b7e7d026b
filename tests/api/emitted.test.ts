// What imports emit is valid TypeScript, whatever the document says.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parse } from '@babel/parser';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Project } from '../support/project.ts';
import { contractOf, generated } from './support.ts';

const repo = path.join(import.meta.dirname, '../..');
const examples = path.join(repo, 'node_modules/@readme/oas-examples');

test('all 70 example documents import with the app down, and their drafts type-check and are listed', async () => {
  const names = fs.readdirSync(examples, { recursive: true }).filter((name) => /[\\/]json[\\/].*\.json$/.test(name));
  const files = Object.fromEntries(
    names.map((name) => [
      name.replace(/[\\/]json[\\/]/, '-').replace(/[\\/]/g, '-'),
      fs.readFileSync(path.join(examples, name)),
    ]),
  );
  expect(Object.keys(files)).toHaveLength(70);
  const compilerOptions = {
    strict: true,
    noEmit: true,
    noUnusedLocals: true,
    skipLibCheck: true,
    module: 'nodenext',
    target: 'es2022',
    types: ['node'],
    typeRoots: [path.join(repo, 'node_modules/@types')],
  };
  const project = new Project(
    {
      ...files,
      'e2e/.keep': '',
      'intentwright.config.yaml': 'environments: { local: { writes: true } }',
      'tsconfig.json': JSON.stringify({ compilerOptions, include: ['e2e'] }),
    },
    { wrap: true, testDir: 'e2e', use: { baseURL: 'http://127.0.0.1:9' } },
  );
  fs.cpSync(path.join(repo, 'dist/types'), project.path('node_modules/intentwright/dist/types'), { recursive: true });
  const { code, output } = await project.cli(['import', ...Object.keys(files)]);
  expect(code, output).toBe(0);
  expect(project.files('.intentwright/contracts')).toHaveLength(70);
  const written = project
    .files('e2e')
    .flatMap((file) => project.read(file).match(/'@draft', '@unverified'/g) ?? []).length;
  expect(written).toBeGreaterThan(300);
  expect(
    spawnSync(process.execPath, [path.join(repo, 'node_modules/typescript/bin/tsc'), '-p', project.dir], {
      encoding: 'utf8',
    }).stdout,
  ).toBe('');
  expect((await project.test(['--project', 'drafts', '--list'])).output).toContain(`Total: ${written} tests`);
});

const CALLED = new Set(['apiOn', 'expect', 'unique', 'uniqueLike', 'itemOf', 'base64', 'daysFromNow']);

test('names, descriptions and examples stay text', async () => {
  const pieces = [
    "'",
    '"',
    '`',
    '${evil()}',
    '*/',
    '\\',
    '\n',
    '\u2028',
    ');evil();//',
    '__proto__',
    'constructor',
    'class',
    '$code',
    '#1',
    'é',
    ' ',
  ];
  const words = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 3 }).map((parts) => parts.join(''));
  const property = fc.asyncProperty(words, words, async (name, prose) => {
    const schema = {
      required: [name],
      properties: {
        id: { type: 'integer', readOnly: true },
        [name]: { type: 'string', example: prose },
        kind: { enum: [prose, { [name]: prose }] },
      },
    };
    const content = { 'application/json': { schema } };
    const common = {
      summary: prose,
      tags: [prose],
      responses: { 200: { description: prose, content }, 404: { description: '' } },
    };
    const folder = `/${name.replace(/[\p{C}{}/]/gu, '')}s`;
    const contract = await contractOf({
      [folder]: {
        post: { ...common, requestBody: { content } },
        get: { ...common, parameters: [{ name, in: 'query', required: true, example: prose, schema: {} }] },
      },
      [`${folder}/{id}`]: { get: common, put: { ...common, requestBody: { content } }, delete: common },
    });
    const { scenarios } = await generated(contract);
    expect(scenarios.length).toBeGreaterThan(1);
    for (const { body } of scenarios)
      JSON.stringify(parse(`async ({ request }) => {\n${body.code}\n}`).program, (_key, node) => {
        if (node?.type === 'CallExpression' && node.callee.type === 'Identifier')
          expect(CALLED).toContain(node.callee.name);
        return node;
      });
  });
  await fc.assert(property, { seed: 11, numRuns: 60 });
});

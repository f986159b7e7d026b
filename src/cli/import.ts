/** `intentwright import`: writes draft API specs from a description of the API. */
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { isWebURL } from '../config/sections/values.js';
import { importApi } from '../scans/import.js';
import { pathFrom } from '../store/files.js';
import type { Context } from './command.js';
import { generateAndTell, OPTIONS, OPTIONS_HELP } from './generating.js';

export const usage = `Usage: intentwright import [FILE...] [options]

Writes draft API specs from each OpenAPI document or Postman collection. A FILE may also be a URL or a path
of the environment, such as /openapi.json. Default: generate.imports in the settings file.

  --postman-env FILE   A Postman environment for the collections
  --no-verify          Send nothing, and mark the drafts unverified
${OPTIONS_HELP}`;

export function run(context: Context): Promise<number> {
  const options = { ...OPTIONS, 'postman-env': { type: 'string' }, 'no-verify': { type: 'boolean' } } as const;
  const { values, positionals } = parseArgs({ args: context.args, allowPositionals: true, options });
  const isOnTheApp = (name: string): boolean => isWebURL(name) || (name.startsWith('/') && !fs.existsSync(name));
  const fromRoot = (name: string): string => (isOnTheApp(name) ? name : pathFrom(context.root, path.resolve(name)));
  const environment = values['postman-env'] && fromRoot(values['postman-env']);
  if (environment && positionals.length === 0) throw new Error('--postman-env needs the collection that it is for.');
  const files = positionals.map(fromRoot).map((file) => (environment ? { file, environment } : file));
  return generateAndTell(context, importApi, values, { files, verify: !values['no-verify'] });
}

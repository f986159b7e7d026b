/** Which project a command is about. */
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { folderWith } from '../store/files.js';

export const CONFIGS = ['ts', 'js', 'mts', 'mjs', 'cts', 'cjs'].map((extension) => `playwright.config.${extension}`);

/** Takes `--config` out of the arguments, wherever it stands. The rest is the command's to parse. */
export function takeConfig(args: string[]): { config: string | undefined; rest: string[] } {
  const { tokens } = parseArgs({
    args,
    options: { config: { type: 'string', short: 'c' } },
    strict: false,
    tokens: true,
  });
  const token = tokens.filter((one) => one.kind === 'option').find(({ name }) => name === 'config');
  if (!token) return { config: undefined, rest: args };
  if (!token.value) throw new Error('--config needs the path of a Playwright config, or of its folder.');
  return { config: token.value, rest: args.toSpliced(token.index, token.inlineValue ? 1 : 2) };
}

export function findRoot(config: string | undefined): string {
  if (config === undefined) return folderWith(CONFIGS, process.cwd()) ?? process.cwd();
  if (!fs.existsSync(config)) throw new Error(`--config names ${config}, which does not exist.`);
  return path.resolve(fs.statSync(config).isDirectory() ? config : path.dirname(config));
}

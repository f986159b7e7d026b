// A folder outside the checkout, with the packed package installed as a user installs it.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { findBrowser } from '../../scripts/browser.mjs';

export const repo = path.join(import.meta.dirname, '../..');
const home = fs.mkdtempSync(path.join(os.tmpdir(), 'intentwright-drive-'));
process.on('exit', () => process.env.KEEP_PROJECTS || fs.rmSync(home, { recursive: true, force: true }));

const packed = execFileSync('npm', ['pack', '--silent', '--pack-destination', home], { cwd: repo, encoding: 'utf8' });
const tarball = path.join(home, packed.trim().split('\n').at(-1));
const inherited = Object.entries(process.env).filter(([name]) => !/^(?:CI$|OPENAI_|INTENTWRIGHT_|GITHUB_)/.test(name));
const GIT = { GIT_AUTHOR_NAME: 'Bench', GIT_COMMITTER_NAME: 'Bench', EMAIL: 'bench@example.test' };

export async function consumer(name, files = {}) {
  const dir = path.join(home, name);
  const write = (texts) => {
    for (const [file, text] of Object.entries(texts)) {
      fs.mkdirSync(path.dirname(path.join(dir, file)), { recursive: true });
      fs.writeFileSync(path.join(dir, file), text);
    }
  };
  /** Resolves to what the script printed. Rejects if it exits with another code than `expected`. */
  const sh = async (script, env = {}, expected = 0) => {
    const variables = { ...Object.fromEntries(inherited), ...GIT, CHROMIUM_PATH: findBrowser(), ...env };
    const child = spawn('bash', ['-ec', script], { cwd: dir, env: variables, stdio: ['ignore', 'pipe', 'pipe'] });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
    const [code] = await once(child, 'close');
    if (![expected].flat().includes(code)) throw new Error(`${script} exited with ${code}:\n${output}`);
    return output;
  };
  fs.mkdirSync(dir);
  write(files);
  await sh('npm install --save-dev --no-audit --no-fund --prefer-offline --prefix . "$TARBALL"', { TARBALL: tarball });
  return { dir, write, sh, read: (file) => fs.readFileSync(path.join(dir, file), 'utf8') };
}

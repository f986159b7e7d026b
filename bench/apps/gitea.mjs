// Starts an empty, offline Gitea on loopback, with an administrator and two plain users.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { listen } from './sites.mjs';

export const USERS = {
  admin: { username: 'keeper', password: 'sample-keeper-password' },
  tester: { username: 'tester', password: 'sample-tester-password' },
  other: { username: 'other', password: 'sample-other-password' },
};
const NOBODY = 65534;
const STARTUP_TRIES = 300;

const settingsFor = (dir, url) => `WORK_PATH = ${dir}
RUN_MODE = prod
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${new URL(url).port}
ROOT_URL = ${url}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[repository]
DISABLE_MIGRATIONS = true
[mirror]
ENABLED = false
[openid]
ENABLE_OPENID_SIGNIN = false
[picture]
DISABLE_GRAVATAR = true
[cron.update_checker]
ENABLED = false
[log]
LEVEL = warn
`;

/**
 * Resolves to `{ url, users, stop }`. The program is `GITEA`, or `gitea` on PATH. It ends with this process at the latest.
 * Its API, under /api/v1, takes a user's name and password as basic authentication.
 */
export async function startGitea() {
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'gitea-'));
  const { server, url } = await listen();
  server.close();
  const config = path.join(dir, 'app.ini');
  fs.writeFileSync(config, settingsFor(dir, url));
  // Gitea refuses to run as root.
  const owner = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (owner.uid) for (const file of [dir, config]) fs.chownSync(file, NOBODY, NOBODY);
  const program = process.env.GITEA ?? 'gitea';
  const options = { ...owner, cwd: dir, env: { PATH: process.env.PATH, HOME: dir, USER: 'nobody' } };
  const gitea = (...args) => promisify(execFile)(program, ['--config', config, ...args], options);

  await gitea('migrate');
  for (const [role, { username, password }] of Object.entries(USERS)) {
    const account = ['--username', username, '--password', password, '--email', `${username}@example.test`];
    await gitea('admin', 'user', 'create', ...account, '--must-change-password=false', `--admin=${role === 'admin'}`);
  }
  const child = spawn(program, ['--config', config, 'web'], { ...options, stdio: ['ignore', 'ignore', 'inherit'] });
  const remove = () => fs.rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  child.unref();
  process.on('exit', () => {
    child.kill('SIGKILL');
    remove();
  });
  for (let tries = 0; !(await fetch(`${url}/api/healthz`).catch(() => undefined))?.ok; tries++) {
    if (tries > STARTUP_TRIES || child.exitCode !== null) throw new Error('Gitea did not start.');
    await sleep(200);
  }
  const stop = async () => {
    child.ref();
    if (child.kill('SIGKILL')) await once(child, 'exit');
    remove();
  };
  return { url, users: USERS, stop };
}

// Starts a Verdaccio of a given version on loopback, with no uplinks, one user and a few packages.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { listen } from './sites.mjs';
import { install } from './workspace.mjs';

export const USER = { name: 'tester', password: 'sample-password' };
const PACKAGES = ['blue-mug', 'blue-mug-lid', 'red-kettle', 'tea-strainer'];
const STARTUP_TRIES = 300;

async function put(url, body, headers) {
  const response = await fetch(url, {
    method: 'PUT',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`Verdaccio answered ${response.status} to ${url}: ${await response.text()}`);
}

function publish(url, name) {
  const [tarball, file] = [gzipSync(Buffer.alloc(1024)), `${name}-1.2.0.tgz`];
  const readme = `# About ${name}\n\nKeeps drinks warm.\n\n[Care guide](#care)`;
  const dist = { shasum: createHash('sha1').update(tarball).digest('hex'), tarball: `${url}/${name}/-/${file}` };
  const version = { name, version: '1.2.0', description: 'Kitchenware', license: 'MIT', readme, dist };
  const body = {
    name,
    readme,
    'dist-tags': { latest: '1.2.0' },
    versions: { '1.2.0': { ...version, dependencies: { glaze: '^2.0.0' } } },
    _attachments: { [file]: { data: tarball.toString('base64'), length: tarball.length } },
  };
  return put(`${url}/${name}`, body, { authorization: `Basic ${btoa(`${USER.name}:${USER.password}`)}` });
}

/** Resolves to its URL. It ends with this process. */
export async function startVerdaccio(version) {
  const installed = install(`verdaccio-${version}`, [`verdaccio@${version}`]);
  const dir = fs.mkdtempSync(path.join(installed, 'data-'));
  const { server, url } = await listen();
  server.close();
  const config = {
    storage: './storage',
    auth: { htpasswd: { file: './htpasswd' } },
    uplinks: {},
    packages: { '**': { access: '$all', publish: '$authenticated' } },
    web: { gravatar: false, rateLimit: { max: 1e6 } },
    userRateLimit: { max: 1e6 },
    listen: new URL(url).host,
  };
  fs.writeFileSync(
    path.join(dir, 'htpasswd'),
    `${USER.name}:{SHA}${createHash('sha1').update(USER.password).digest('base64')}\n`,
  );
  fs.writeFileSync(path.join(dir, 'config.yaml'), JSON.stringify(config));
  const logFile = path.join(installed, 'verdaccio.log');
  const log = fs.openSync(logFile, 'w');
  const child = spawn(
    process.env.VERDACCIO_NODE ?? process.execPath,
    [path.join(installed, 'node_modules/verdaccio/bin/verdaccio'), '--config', path.join(dir, 'config.yaml')],
    { stdio: ['ignore', log, log], env: { PATH: process.env.PATH, HOME: dir, NO_UPDATE_NOTIFIER: '1' } },
  );
  child.unref();
  process.on('exit', () => {
    child.kill();
    fs.rmSync(dir, { recursive: true, force: true });
  });
  for (let tries = 0; !(await fetch(`${url}/-/ping`).catch(() => undefined)); tries++) {
    if (tries > STARTUP_TRIES || child.exitCode !== null)
      throw new Error(
        `Verdaccio ${version} did not start. See ${logFile}. Version 6 needs Node 22, which VERDACCIO_NODE may name.`,
      );
    await sleep(200);
  }
  for (const name of PACKAGES) await publish(url, name);
  return url;
}

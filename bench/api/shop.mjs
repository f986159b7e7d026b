// The demo shop, with its API and authorisation faults.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';

const folder = path.join(import.meta.dirname, '../../fixtures/shop');
const { api, authorisation } = JSON.parse(fs.readFileSync(path.join(folder, 'faults.json'), 'utf8'));

export const document = '/openapi.yaml';
export const faults = Object.keys({ ...api, ...authorisation });
export const users = {
  customer: { username: 'customer@example.test', password: 'customer-demo-pass' },
  jordan: { username: 'jordan@example.test', password: 'jordan-demo-pass' },
  admin: { username: 'admin@example.test', password: 'admin-demo-pass' },
};

export async function start(fault = '') {
  const env = { SHOP_PORT: '0', SHOP_SWITCHES: fault };
  const child = spawn(process.execPath, [path.join(folder, 'server.mjs')], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [url] = /http\S+/.exec(await once(child.stdout, 'data'));
  return { url, stop: () => child.kill() };
}

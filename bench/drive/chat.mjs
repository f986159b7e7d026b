// Has a real model test the demo shop's checkout in chat, and then explain a run on a shop with a fault.
// Usage: OPENAI_BASE_URL=… INTENTWRIGHT_MODEL=… node bench/drive/chat.mjs
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { listen } from '../apps/sites.mjs';
import { consumer, repo } from './consumer.mjs';

const FAULT = 'wrong-total';
const model = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => /^(?:OPENAI_|INTENTWRIGHT_MODEL)/.test(name)),
);
const { server, url } = await listen();
server.close();

function startShop(switches) {
  const env = { SHOP_PORT: new URL(url).port, SHOP_SWITCHES: switches };
  const shop = spawn(process.execPath, [path.join(repo, 'fixtures/shop/server.mjs')], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  process.on('exit', () => shop.kill());
  const stop = () => new Promise((resolve) => shop.on('exit', resolve).kill());
  return new Promise((resolve) => shop.stdout.once('data', () => resolve(stop)));
}

const project = await consumer('chat');
await project.sh('npx intentwright init; rm e2e/intentwright.spec.ts');
const settings = fs.readFileSync(path.join(repo, 'intentwright.config.yaml'), 'utf8');
project.write({ 'intentwright.config.yaml': settings.replace('  local:\n', `  local:\n    baseURL: ${url}\n`) });
const say = async (text) =>
  console.log(
    `> ${text}\n${await project.sh('echo "$TEXT" | npx intentwright chat', { ...model, TEXT: text }, [0, 1])}`,
  );
const runDrafts = async () => {
  const { summary } = JSON.parse(await project.sh('npx intentwright run --drafts --json', {}, [0, 1]));
  return summary;
};

let stop = await startShop('');
await say('test the checkout');
console.log(await project.sh('find e2e -name "*.spec.ts" -exec cat {} +'));
console.log(`The drafts on the healthy shop, with no model: ${await runDrafts()}`);
await stop();

stop = await startShop(FAULT);
console.log(`The drafts on the shop with ${FAULT}: ${await runDrafts()}\n`);
await say('why did the last run fail?');
await stop();
console.log(await project.sh('npx intentwright usage'));

// The model server of the live test: one that is running already, or llama-server started on a model file.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { listen } from '../support/site.ts';

const {
  LIVE_MODEL_URL,
  LIVE_MODEL_NAME = 'live',
  LIVE_MODEL_KEY,
  LIVE_MODEL_FILE,
  LLAMA_SERVER = 'llama-server',
} = process.env;

export const isOwnServer = !LIVE_MODEL_URL;
export const CONTEXT_TOKENS = 2048;

export async function liveServer() {
  if (LIVE_MODEL_URL) return { name: LIVE_MODEL_NAME, baseURL: LIVE_MODEL_URL, apiKey: LIVE_MODEL_KEY, stop() {} };
  if (!LIVE_MODEL_FILE)
    throw new Error(
      'The live test needs a model. Set LIVE_MODEL_FILE to a GGUF file, or LIVE_MODEL_URL to an endpoint. See docs/model.md.',
    );
  if (!fs.existsSync(LIVE_MODEL_FILE))
    throw new Error(`LIVE_MODEL_FILE is ${LIVE_MODEL_FILE}, and there is no such file.`);

  const { server, url } = await listen();
  await once(server.close(), 'close');
  const apiKey = 'key-of-the-live-test';
  const options = `--host 127.0.0.1 --port ${new URL(url).port} --api-key ${apiKey} --threads 1 --parallel 1 --ctx-size ${CONTEXT_TOKENS} --n-predict 160 --temp 0`;
  const child = spawn(LLAMA_SERVER, ['--model', LIVE_MODEL_FILE, ...options.split(' ')], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const stop = () => child.kill();
  process.on('exit', stop);
  let log = '';
  child.stderr.on('data', (chunk) => (log = (log + chunk).slice(-2000)));
  await once(child, 'spawn').catch(() => {
    throw new Error(
      `${LLAMA_SERVER} could not be started. Install llama.cpp, or set LLAMA_SERVER to its llama-server.`,
    );
  });
  while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
    if (child.exitCode !== null || child.signalCode) throw new Error(`llama-server has ended:\n${log}`);
    await sleep(250);
  }
  return { name: LIVE_MODEL_NAME, baseURL: `${url}/v1`, apiKey, stop };
}

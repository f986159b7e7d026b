// Finds the Chromium that the demo, the tests and the benchmarks run in.
import fs from 'node:fs';
import path from 'node:path';
import { chromium } from '@playwright/test';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** Playwright's own if it is installed, else the one in CHROMIUM_PATH, else one on PATH. */
export function findBrowser() {
  const onPath = (process.env.PATH ?? '')
    .split(path.delimiter)
    .flatMap((folder) => NAMES.map((name) => path.join(folder, name)));
  return [chromium.executablePath(), process.env.CHROMIUM_PATH, ...onPath].find((file) => file && fs.existsSync(file));
}

/** Nothing that we run needs a host other than this one. */
export const launchOptions = () => ({
  // Left to itself, Playwright starts the headless shell that comes with its Chromium, in half the time.
  executablePath: findBrowser() === chromium.executablePath() ? undefined : findBrowser(),
  args: ['--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1'],
});

/** Lighthouse's performance score, if the project has installed Lighthouse. */
import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { chromium, test } from '@playwright/test';
import { guard, GUARDED } from '../../scenario/guard.js';
import type { Visitor } from '../../scenario/visitor.js';

/** Not a literal, so that neither the compiler nor the bundler needs the package. */
const PACKAGE: string = 'lighthouse';
const MOST_HINTS = 5;

interface Report {
  runtimeError?: { message: string };
  categories: { performance: { score: number | null } };
  audits: Record<string, { title: string; score: number | null; displayValue?: string }>;
}
type Lighthouse = (url: string, flags: object) => Promise<{ lhr: Report } | undefined>;

export interface Score {
  /** From 0 to 100. */
  score: number;
  /** The audits that it did worst in. */
  hints: string[];
}

async function load(): Promise<Lighthouse> {
  try {
    import.meta.resolve(PACKAGE);
  } catch {
    throw new Error('Lighthouse is not installed. Add it with: npm install --save-dev lighthouse');
  }
  return ((await import(PACKAGE)) as { default: Lighthouse }).default;
}

function scoreOf({ runtimeError, categories, audits }: Report): Score {
  if (runtimeError) throw new Error(`Lighthouse failed. ${runtimeError.message}`);
  const poor = Object.values(audits).filter(({ score }) => score !== null && score < 0.9);
  const hints = poor.map(({ title, displayValue }) => (displayValue ? `${title} (${displayValue})` : title));
  return { score: Math.round((categories.performance.score ?? 0) * 100), hints: hints.slice(0, MOST_HINTS) };
}

/** Lighthouse opens its tab in a browser's own profile, so it gets a browser whose profile is guarded and signed in. */
export async function lighthouseOf({ context: signedIn, sender }: Visitor, url: URL): Promise<Score> {
  const lighthouse = await load();
  const { launchOptions = {} } = test.info().project.use;
  const profile = await fs.mkdtemp(path.join(os.tmpdir(), 'intentwright-'));
  const args = [...(launchOptions.args ?? []), '--remote-debugging-port=0'];
  try {
    const context = await chromium.launchPersistentContext(profile, { ...launchOptions, ...GUARDED, args });
    try {
      await context.setStorageState(await signedIn.storageState());
      await guard(
        context,
        { ...sender, policy: sender.policy.readOnly(), client: context.request },
        { held: () => undefined },
      );
      const port = parseInt(await fs.readFile(path.join(profile, 'DevToolsActivePort'), 'utf8'));
      const result = await lighthouse(url.href, { port, onlyCategories: ['performance'], disableStorageReset: true });
      if (!result) throw new Error('Lighthouse gave no result.');
      return scoreOf(result.lhr);
    } finally {
      await context.close();
    }
  } finally {
    await fs.rm(profile, { recursive: true, force: true, maxRetries: 3 });
  }
}

export const showScore = ({ score, hints }: Score): string =>
  `Lighthouse scores its performance ${score} of 100.${hints.length > 0 ? ` It points to: ${hints.join('; ')}.` : ''}`;

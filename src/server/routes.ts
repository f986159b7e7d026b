/** The HTTP API. Each route checks its input and calls what the command line calls. */
import * as z from 'zod/mini';
import { readSettingsFile } from '../config/file.js';
import { selection } from '../config/sections/drive.js';
import { environmentNamed } from '../config/settings.js';
import { listDrafts, promote } from '../scenario/promote.js';
import { listFindings } from '../store/findings.js';
import type { Feed } from './feed.js';
import type { Routes } from './http.js';
import { livePage } from './page/index.js';
import { PARTS, type View } from './page/parts.js';
import { Refusal } from './refusal.js';
import type { ServedRun } from './runs.js';

const LONGEST_MESSAGE = 8000;

/** Strict, since a misspelt `tags` would otherwise run everything. */
const runRequest = z.strictObject({ environment: z.optional(z.string()), ...selection });
const message = z.strictObject({ text: z.string().check(z.trim(), z.minLength(1), z.maxLength(LONGEST_MESSAGE)) });
const promotion = z.strictObject({ ids: z.array(z.string()).check(z.minLength(1)) });

async function orBadRequest<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw new Refusal(400, (error as Error).message);
  }
}

export function routesFor(view: View, feed: Feed): Routes {
  const { root, queue, chat } = view;
  const runOf = (id: string): ServedRun => {
    const run = queue.runs.find((one) => one.id === id);
    if (!run) throw new Refusal(404, 'There is no such run.');
    return run;
  };
  return {
    '/': { GET: livePage },
    '/api/runs': {
      GET: () => ({ body: { version: 1, runs: queue.runs.toReversed() } }),
      async POST({ body, isFromPage }) {
        const { tags = [], priorities = [], ...asked } = await body(runRequest);
        const file = readSettingsFile(root);
        const environment = await orBadRequest(() => environmentNamed(file, asked.environment));
        const { id } = await queue.add({ trigger: isFromPage ? 'page' : 'webhook', environment, tags, priorities });
        return { status: 202, headers: { location: `/api/runs/${id}` }, body: { id } };
      },
    },
    '/api/runs/:id': {
      GET: ({ id }) => ({ body: runOf(id) }),
      DELETE: ({ id }) => queue.cancel(runOf(id)).then(() => ({ body: runOf(id) })),
    },
    '/api/findings': { GET: async () => ({ body: { version: 1, findings: await listFindings(root) } }) },
    '/api/drafts': { GET: () => ({ body: { version: 1, drafts: listDrafts(root) } }) },
    '/api/promote': {
      async POST({ body }) {
        const { ids } = await body(promotion);
        const promoted = await orBadRequest(() => promote(root, ids));
        feed.announce({ type: 'drafts.promoted', ids });
        return { body: { promoted } };
      },
    },
    '/api/chat': {
      GET: () => ({ body: { version: 1, busy: chat.isBusy, messages: chat.messages } }),
      async POST({ body }) {
        chat.send((await body(message)).text);
        return { status: 202, body: {} };
      },
      DELETE: () => chat.stop().then(() => ({ body: {} })),
    },
    ...Object.fromEntries(
      Object.entries(PARTS).map(([name, render]) => [
        `/parts/${name}`,
        { GET: async () => ({ body: { html: String(await render(view)) } }) },
      ]),
    ),
  };
}

/** The `explore` scan: crawls the app, and writes drafts for what it finds. */
import { launch, type Launch } from './launch.js';
import type { Scan } from './types.js';

/** What every scan that writes drafts takes. `prompts` guide the model, if there is one. */
export type GenerateOptions = Pick<Launch, 'id' | 'env' | 'onSpawn'> & { prompts?: string[] };

/** Each defaults to its setting under `generate`. */
export type ExploreOptions = GenerateOptions & { start?: string[]; users?: string[] };

export const explore: Scan<ExploreOptions> = (context, { start, users, prompts = [], ...child }) =>
  launch({ ...context, ...child, job: { scan: 'explore', start, users, prompts } });

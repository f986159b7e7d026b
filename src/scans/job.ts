/** A job: what the command line, chat or the server asks the `generate` project to do. */
import fs from 'node:fs';
import * as z from 'zod/mini';
import { imports } from '../config/sections/imports.js';

export const JOB_VARIABLE = 'INTENTWRIGHT_JOB';
/** Only our own tests have it, so a project of the user's that is named `generate` runs nothing for a job. */
export const JOB_TAG = '@intentwright-job';

const texts = z.array(z.string());
const common = {
  version: z.literal(1),
  /** It names the job's files, and sorts by time. */
  id: z.string().check(z.regex(/^[\w-]+$/)),
  prompts: texts,
};

const chatJob = z.object({ ...common, scan: z.literal('chat'), brief: z.string() });

/** What it leaves out comes from the settings. */
const generateJob = z.object({
  ...common,
  scan: z.enum(['explore', 'import', 'fill-coverage']),
  start: z.optional(texts),
  users: z.optional(texts),
  imports: z.optional(imports),
  /** The pages and endpoints that need a test. */
  only: z.optional(texts),
  /** False to write an import's drafts without sending anything. */
  verify: z.optional(z.boolean()),
});

export type JobFile = z.infer<typeof chatJob>;
export type GenerateJob = z.infer<typeof generateJob>;
export type Order = Omit<JobFile, 'version' | 'id'> | Omit<GenerateJob, 'version' | 'id'>;

export function readJob(file: string): JobFile | GenerateJob {
  try {
    return z.union([chatJob, generateJob]).parse(JSON.parse(fs.readFileSync(file, 'utf8')));
  } catch (cause) {
    throw new Error(`${JOB_VARIABLE} names ${file}, which is not a job of this version of intentwright.`, { cause });
  }
}

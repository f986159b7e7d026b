/** A job: what the command line asks the `generate` project to do. */
import fs from 'node:fs';
import * as z from 'zod/mini';

export const JOB_VARIABLE = 'INTENTWRIGHT_JOB';
/** Only our own test has it, so a project of the user's that is named `generate` runs nothing for a job. */
export const JOB_TAG = '@intentwright-job';

const job = z.object({
  version: z.literal(1),
  /** It names the job's files, and sorts by time. */
  id: z.string().check(z.regex(/^[\w-]+$/)),
  scan: z.literal('chat'),
  brief: z.string(),
  prompts: z.array(z.string()),
});

export type JobFile = z.infer<typeof job>;

export function readJob(file: string): JobFile {
  try {
    return job.parse(JSON.parse(fs.readFileSync(file, 'utf8')));
  } catch (cause) {
    throw new Error(`${JOB_VARIABLE} names ${file}, which is not a job of this version of intentwright.`, { cause });
  }
}

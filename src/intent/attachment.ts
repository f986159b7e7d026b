/** What a worker tells the reporter about one test. It is an attachment, so it survives in a blob. */
import type { UsageRow } from '../model/types.js';
import type { Change } from './cache/format.js';

/** Playwright's own reporters leave out attachments whose names start with an underscore. */
export const ATTACHMENT = '_intentwright';

export interface TestRecord {
  version: 1;
  /** The test's own title, and its file from the project root. */
  test?: { title: string; file: string };
  /** The changes count only if the test passed. */
  passed: boolean;
  /** The worker has made the confirmed changes in the cache files. In CI it leaves that to a patch. */
  written: boolean;
  changes: Change[];
  usage: UsageRow[];
}

/** One server for a project, since each would take the other's queue for its own. */
import fs from 'node:fs';
import { ignoredFolder, statePath, withLock } from '../store/files.js';
import { readState } from '../store/state.js';
import { QUEUE_FILE, type Stored } from './runs.js';

/** Longer than a lock takes to go stale, in case the pid of its dead holder has been reused. */
const WAIT_MS = 6000;

export function isAlive(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}

export async function asOnlyServer(root: string, work: (stored: Stored) => Promise<void>): Promise<void> {
  ignoredFolder(statePath(root, ''));
  const file = statePath(root, QUEUE_FILE.name);
  const { server } = await readState(root, QUEUE_FILE);
  if (server !== undefined && !isAlive(server)) fs.rmSync(`${file}.lock`, { recursive: true, force: true });
  await withLock(file, async () => work(await readState(root, QUEUE_FILE)), WAIT_MS).catch(
    (error: NodeJS.ErrnoException) => {
      throw error.code === 'ELOCKED' ? new Error(`This project is being served already, by process ${server}.`) : error;
    },
  );
}

import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Location } from '@playwright/test';

const FRAME = /^\s*at (?:async )?(?:.*? \()?((?:file:\/\/|\/|[a-z]:\\).*):(\d+):(\d+)\)?$/i;

function framesBelow(callee: (...args: never[]) => unknown, count: number): Location[] {
  const [holder, limit] = [{ stack: '' }, Error.stackTraceLimit];
  Error.stackTraceLimit = count;
  Error.captureStackTrace(holder, callee);
  Error.stackTraceLimit = limit;
  return holder.stack.split('\n').flatMap((frame) => {
    const [, file, line, column] = FRAME.exec(frame) ?? [];
    return file
      ? { file: file.startsWith('file:') ? fileURLToPath(file) : file, line: Number(line), column: Number(column) }
      : [];
  });
}

/** The line of the user's own code that called `callee`. Each frame costs a source map lookup, so one is tried first. */
export function callerOf(callee: (...args: never[]) => unknown): Location | undefined {
  const isOwn = ({ file }: Location): boolean => !file.includes(`${path.sep}node_modules${path.sep}`);
  return framesBelow(callee, 1).find(isOwn) ?? framesBelow(callee, 20).find(isOwn);
}

/**
 * Preloaded into a trial run. Playwright reads each source file through `fs.readFileSync`, and here gets the repaired
 * text instead, so the user's files are never touched and a killed trial leaves nothing behind.
 */
import fs from 'node:fs';
import path from 'node:path';

const read = fs.readFileSync;
const texts = new Map(
  JSON.parse(read(path.join(process.env.INTENTWRIGHT_TRIAL ?? '', 'overlay.json'), 'utf8')) as [string, string][],
);

fs.readFileSync = ((...args: Parameters<typeof read>) => {
  const content = read(...args);
  return (typeof content === 'string' && typeof args[0] === 'string' && texts.get(path.resolve(args[0]))) || content;
}) as typeof read;

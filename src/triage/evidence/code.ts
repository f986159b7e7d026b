/** The user's code, as a failure points to it. */
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Location, TestError } from '@playwright/test/reporter';
import { clip } from '../../page/text.js';
import { pathFrom, readText } from '../../store/files.js';
import type { Place } from '../types.js';

const MOST_LINES = 60;
const MOST_FRAMES = 10;
const FRAME = /^ {4}at (?:async )?(?:[^(]* \()?(.+?):(\d+):(\d+)\)?$/gm;

export const placeOf = (root: string, { file, line, column }: Location): Place => ({
  file: pathFrom(root, file),
  line,
  column,
});

export function stackOf(root: string, { stack = '' }: TestError): Place[] {
  return [...stack.matchAll(FRAME)]
    .map(([, file = '', line, column]) => ({
      file: file.startsWith('file:///') ? fileURLToPath(file) : file,
      line: Number(line),
      column: Number(column),
    }))
    .filter(({ file }) => path.isAbsolute(file) && !/[\\/]node_modules[\\/]/.test(file))
    .slice(0, MOST_FRAMES)
    .map((frame) => placeOf(root, frame));
}

/** Reads each file once. */
export class Sources {
  readonly #files = new Map<string, string[]>();

  linesOf(file: string): string[] {
    const lines = this.#files.get(file) ?? readText(file)?.split(/\r\n?|\n/) ?? [];
    this.#files.set(file, lines);
    return lines;
  }

  /** From the line that declares a test to the next one that is indented no further. */
  testAt({ file, line }: Location): string {
    const lines = this.linesOf(file).slice(line - 1, line - 1 + MOST_LINES);
    const depth = lines[0]?.search(/\S/) ?? 0;
    const end = lines.findIndex(
      (text, i) => i > 0 && text.trim() && text.search(/\S/) <= depth && !/[{(]\s*$/.test(text),
    );
    const own = /\);?\s*$/.test(lines[0] ?? '') ? 1 : end + 1 || undefined;
    return lines
      .slice(0, own)
      .map((text) => clip(text.slice(Math.min(depth, Math.max(0, text.search(/\S/)))), 300))
      .join('\n');
  }

  /** The statement that starts on a line, roughly. */
  statementAt({ file, line }: Location): string {
    const lines = this.linesOf(file).slice(line - 1, line + 5);
    return lines.slice(0, lines.findIndex((text) => !/[{([,]\s*$/.test(text)) + 1 || undefined).join('\n');
  }
}

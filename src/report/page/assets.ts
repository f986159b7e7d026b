/** The style sheet and the script of the page, as the build leaves them. */
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

function asset(name: string): string {
  const manifest = createRequire(import.meta.url).resolve('intentwright/package.json');
  return fs.readFileSync(path.join(path.dirname(manifest), 'dist', name), 'utf8').trim();
}

export const styles = (): string => asset('report.css');

export const script = (): string => asset('report-page.js');

/** The environment variables that a test's file reads. */
import { readText } from '../../store/files.js';

const READ = /\bprocess\.env(?:\??\.(\w+)|\[['"`](\w+)['"`]\])|\{([\w\s,]+)\}\s*=\s*process\.env\b(?![.[])/g;

export const variablesIn = (code: string): string[] =>
  [...code.matchAll(READ)].flatMap(([, dotted, quoted, listed]) => (dotted ?? quoted ?? listed)?.match(/\w+/g) ?? []);

const names = new Map<string, string[]>();

/** Whether each is set in this process. CI systems set a missing secret to nothing. */
export function variablesOf(file: string): Record<string, boolean> {
  const read = names.get(file) ?? variablesIn(readText(file) ?? '');
  names.set(file, read);
  return Object.fromEntries(read.map((name) => [name, Boolean(process.env[name])]));
}

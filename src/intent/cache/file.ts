/** Reads and writes `<source file>.steps.yaml`. */
import { parse, stringify } from 'yaml';
import { readText, updateFile } from '../../store/files.js';
import { CACHE_VERSION, cacheSchema, variantSchema, type Change, type Steps } from './format.js';
import { applyChanges } from './variants.js';

export const CACHE_SUFFIX = '.steps.yaml';

const HEADER = '# What each plain-word step resolved to. Written by intentwright; commit it.\n';

/** `file` is only named in errors. */
export function parseCache(file: string, text: string | undefined): Steps {
  const damaged = (cause: string): Error =>
    new Error(
      `The step cache ${file} ${cause}. It was left as it is. Run: npx intentwright mend ${JSON.stringify(file)}`,
    );
  if (/^(?:<{7}|>{7})(?: |$)/m.test(text ?? '')) throw damaged('has git conflict markers');
  let data: unknown;
  try {
    data = parse(text ?? '');
  } catch (error) {
    throw damaged(`is not valid YAML (${(error as Error).message.split('\n')[0]})`);
  }
  if (data === null) return new Map();
  const { version } = data as { version?: unknown };
  if (typeof version === 'number' && version > CACHE_VERSION)
    throw new Error(
      `The step cache ${file} has format ${version}, from a newer intentwright. It was left as it is. Run: npm install --save-dev intentwright@latest`,
    );
  const parsed = cacheSchema.safeParse(data);
  if (!parsed.success)
    throw damaged(
      `has a missing, unknown or mistyped field at ${parsed.error.issues[0]?.path.join(' > ') || 'its top'}`,
    );
  return new Map(Object.entries(parsed.data.steps ?? {}));
}

/** Steps in order and fields in one order, so that equal caches are equal files. Undefined for an empty cache. */
export function formatCache(steps: Steps): string | undefined {
  const entries = [...steps].filter(([, variants]) => variants.length > 0).toSorted(([a], [b]) => (a < b ? -1 : 1));
  const sorted = new Map(
    entries.map(([step, variants]) => [step, variants.map((variant) => variantSchema.parse(variant))]),
  );
  return sorted.size > 0
    ? HEADER + stringify({ version: CACHE_VERSION, steps: sorted }, { lineWidth: 0, aliasDuplicateObjects: false })
    : undefined;
}

export const readCache = (file: string): Steps => parseCache(file, readText(file));

/** The text of a cache with the changes made. A file that they do not alter keeps its bytes, and any keeps its line endings. */
export function withChanges(file: string, text: string | undefined, changes: Change[]): string | undefined {
  const steps = parseCache(file, text);
  const touched = (): string =>
    JSON.stringify(changes.map(({ step }) => steps.get(step)?.map((variant) => variantSchema.parse(variant))));
  const before = touched();
  applyChanges(steps, changes);
  if (touched() === before) return text;
  return text?.includes('\r\n') ? formatCache(steps)?.replaceAll('\n', '\r\n') : formatCache(steps);
}

/** Reads the file again under a lock, so that no other worker's entries are lost. */
export const saveChanges = (file: string, changes: Change[]): Promise<void> =>
  updateFile(file, (text) => withChanges(file, text, changes));

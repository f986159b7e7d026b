/** `.intentwright/decisions.yaml`: what people have decided, which no run overrules. */
import path from 'node:path';
import { loadAll } from 'js-yaml';
import * as z from 'zod/mini';
import { readText, updateFile, withLineEndingsOf } from './files.js';

const VERSION = 1;

const rejectedHeal = z.object({ file: z.string(), step: z.string(), before: z.string(), after: z.string() });
const decisions = z.looseObject({ version: z.optional(z.number()), rejectedHeals: z.nullish(z.array(rejectedHeal)) });

export type RejectedHeal = z.infer<typeof rejectedHeal>;

export const decisionsPath = (root: string): string => path.join(root, '.intentwright', 'decisions.yaml');

/** Equal for the same heal of the same step. */
export const healKey = ({ file, step, before, after }: RejectedHeal): string =>
  JSON.stringify([file, step, before, after]);

function parse(file: string, text = ''): RejectedHeal[] {
  if (/^<{7} /m.test(text)) throw new Error(`${file} has git conflict markers. Keep the entries of both sides.`);
  let documents: unknown[];
  try {
    documents = loadAll(text).filter((document) => document !== null);
  } catch (cause) {
    throw new Error(`${file} is not valid YAML: ${(cause as Error).message}`, { cause });
  }
  if (documents.length > 1)
    throw new Error(`${file} holds more than one YAML document. Remove the "---" between them.`);
  const parsed = decisions.safeParse(documents[0] ?? {});
  if (!parsed.success)
    throw new Error(
      `${file}: ${parsed.error.issues[0]?.path.join('.') || 'the file'} is missing or has the wrong type.`,
    );
  if ((parsed.data.version ?? VERSION) > VERSION)
    throw new Error(`${file} was written by a newer intentwright. Run: npm install --save-dev intentwright@latest`);
  return parsed.data.rejectedHeals ?? [];
}

export const rejectedHeals = (root: string): RejectedHeal[] =>
  parse(decisionsPath(root), readText(decisionsPath(root)));

/** Keeps the file's comments and its other keys, which takes the slower of our two YAML libraries. */
export async function rejectHeals(root: string, heals: RejectedHeal[]): Promise<void> {
  const { parseDocument } = await import('yaml');
  const file = decisionsPath(root);
  await updateFile(file, (text) => {
    const known = parse(file, text);
    const added = new Map(heals.map((heal) => [healKey(heal), rejectedHeal.parse(heal)]));
    for (const heal of known) added.delete(healKey(heal));
    if (added.size === 0) return text;
    const document = parseDocument(text ?? '');
    if (!document.has('version')) document.set('version', VERSION);
    if (known.length === 0) document.set('rejectedHeals', document.createNode([]));
    for (const heal of added.values()) document.addIn(['rejectedHeals'], document.createNode(heal));
    return withLineEndingsOf(text, document.toString({ lineWidth: 0 }));
  });
}

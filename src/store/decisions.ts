/** `.intentwright/decisions.yaml`: what people have decided, which no run overrules. */
import path from 'node:path';
import { Document, parseDocument } from 'yaml';
import * as z from 'zod/mini';
import { readText, updateFile } from './files.js';

const VERSION = 1;

const rejectedHeal = z.object({ file: z.string(), step: z.string(), before: z.string(), after: z.string() });
const decisions = z.looseObject({ version: z.optional(z.number()), rejectedHeals: z.nullish(z.array(rejectedHeal)) });

export type RejectedHeal = z.infer<typeof rejectedHeal>;

export const decisionsPath = (root: string): string => path.join(root, '.intentwright', 'decisions.yaml');

function open(file: string, text: string | undefined): [Document, RejectedHeal[]] {
  const document = text?.trim() ? parseDocument(text) : new Document({ version: VERSION });
  if (document.errors[0]) throw new Error(`${file} is not valid YAML: ${document.errors[0].message}`);
  const parsed = decisions.safeParse(document.toJS() ?? {});
  if (!parsed.success)
    throw new Error(
      `${file}: ${parsed.error.issues[0]?.path.join('.') || 'the file'} is missing or has the wrong type.`,
    );
  if ((parsed.data.version ?? VERSION) > VERSION)
    throw new Error(`${file} was written by a newer intentwright. Run: npm install --save-dev intentwright@latest`);
  return [document, parsed.data.rejectedHeals ?? []];
}

export function rejectedHeals(root: string): RejectedHeal[] {
  const file = decisionsPath(root);
  return open(file, readText(file))[1];
}

/** Keeps the file's comments and its other keys. */
export function rejectHeals(root: string, heals: RejectedHeal[]): Promise<void> {
  const file = decisionsPath(root);
  return updateFile(file, (text) => {
    const [document, known] = open(file, text);
    const idOf = (heal: RejectedHeal): string => JSON.stringify([heal.file, heal.step, heal.before, heal.after]);
    const added = new Map(heals.map((heal) => [idOf(heal), rejectedHeal.parse(heal)]));
    for (const heal of known) added.delete(idOf(heal));
    if (added.size === 0) return text;
    if (known.length === 0) document.set('rejectedHeals', document.createNode([]));
    for (const heal of added.values()) document.addIn(['rejectedHeals'], document.createNode(heal));
    return document.toString({ lineWidth: 0 });
  });
}

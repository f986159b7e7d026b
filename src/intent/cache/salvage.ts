/** Recovers what can be read of a damaged step cache. Pure. */
import * as z from 'zod/mini';
import { loadYaml } from './file.js';
import { variantSchema, type Steps } from './format.js';
import { applyChanges } from './variants.js';

/** The two files that git could not merge. The common ancestor, which diff3 shows, belongs to neither. */
function sidesOf(text: string): string[] {
  const sides = { ours: [] as string[], theirs: [] as string[] };
  let part: 'both' | 'ours' | 'base' | 'theirs' = 'both';
  for (const line of text.split(/\r?\n/)) {
    if (/^<{7}(?: |$)/.test(line)) part = 'ours';
    else if (/^\|{7}(?: |$)/.test(line)) part = 'base';
    else if (/^={7}\s*$/.test(line)) part = 'theirs';
    else if (/^>{7}(?: |$)/.test(line)) part = 'both';
    else for (const side of ['ours', 'theirs'] as const) if (part === 'both' || part === side) sides[side].push(line);
  }
  return [...new Set([sides.ours.join('\n'), sides.theirs.join('\n')])];
}

const lists = z.record(z.string(), z.array(z.unknown()));

function attempt<Value>(schema: z.ZodMiniType<Value>, text: string): Value | undefined {
  try {
    const [document, another] = loadYaml(text);
    return another ? undefined : schema.safeParse(document).data;
  } catch {
    return undefined;
  }
}

/** A step, and what may be one of its variants. */
type Piece = [step: string, variant: unknown];

const piecesOf = (steps: Record<string, unknown[]>): Piece[] =>
  Object.entries(steps).flatMap(([step, variants]) => variants.map((variant): Piece => [step, variant]));

/** Reads each variant on its own, under its step's line, so that a fault costs only the variant that it is in. */
function piecemeal(text: string): Piece[] {
  const body = text
    .replace(/^(?: *#|version:|steps:|---$).*/gm, '')
    .replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length));
  const indent = /^( +)\S.*:\s*\n\1 *- /m.exec(body)?.[1]?.length ?? 2;
  // Whatever could be a step's line, however mangled, ends the step before. No variant may pass for another step's.
  const stepLine = new RegExp(String.raw`^(?= {0,${indent}}(?![-:] )\S| *(?!(?:target|plan|means):)[^\s-].*: *$)`, 'm');
  return body.split(stepLine).flatMap((block): Piece[] => {
    const whole = attempt(lists, block);
    if (whole || !block.trim()) return piecesOf(whole ?? {});
    const [key = '', ...variants] = block.split(new RegExp(`^(?=${/^ *- /m.exec(block)?.[0] ?? '- '})`, 'm'));
    if (variants.length === 0) return [[key, undefined]];
    return variants.flatMap((variant) => piecesOf(attempt(lists, key + variant) ?? { [key]: [variant] }));
  });
}

/** Every variant that either side of a conflict holds, and the number of pieces that could not be read. */
export function salvage(text: string): { steps: Steps; lost: number } {
  const steps: Steps = new Map();
  const lost = new Set<string>();
  for (const side of sidesOf(text)) {
    const whole = attempt(z.object({ steps: lists }), side);
    for (const [step, piece] of whole ? piecesOf(whole.steps) : piecemeal(side)) {
      const add = variantSchema.safeParse(piece).data;
      const hasContent = add && (add.target ?? add.plan ?? add.means ?? add.judged ?? add.absent) !== undefined;
      if (hasContent) applyChanges(steps, [{ step, remove: [], add }]);
      else lost.add(JSON.stringify([step, piece]));
    }
  }
  return { steps, lost: lost.size };
}

/** What a step cache holds. `docs/cache.md` describes each field. */
import * as z from 'zod/mini';

export const CACHE_VERSION = 1;

const text = z.optional(z.string());
const flag = z.optional(z.boolean());

const targetShape = {
  locator: z.string(),
  role: z.string(),
  name: text,
  place: text,
  anchor: text,
  frame: flag,
  /** It is a native select. */
  native: flag,
  /** For export. The locator has only a position where the step has words. */
  positional: flag,
  /** For export. The element's text begins with its name, which is no part of its value. */
  captioned: flag,
  /** For export. It is clicked at its edge, since its middle belongs to another control. */
  edge: flag,
  /** Chosen by a model, for a step that called it this. The fields from here to `data` find it again. */
  for: text,
  css: text,
  says: text,
  near: text,
  at: text,
  nth: z.optional(z.int()),
  data: text,
  twins: text,
  between: text,
  crowded: flag,
  rivals: text,
};

export const PLANNED_VERBS = [
  'click',
  'double-click',
  'right-click',
  'hover',
  'fill',
  'select',
  'check',
  'uncheck',
  'press',
  'upload',
] as const;
export const MEANINGS = [
  'visible',
  'hidden',
  'shows',
  'does not show',
  'has value',
  'has count',
  'checked',
  'unchecked',
  'enabled',
  'disabled',
  'url contains',
] as const;

const target = z.strictObject(targetShape);
const plannedAction = z.strictObject({ do: z.enum(PLANNED_VERBS), value: text, ...targetShape });

export const variantSchema = z.strictObject({
  page: z.string(),
  part: z.optional(z.int()),
  viewport: text,
  environment: text,
  scope: text,
  flows: text,
  given: text,
  target: z.optional(target),
  plan: z.optional(z.array(plannedAction)),
  /** A model's reading of a check. */
  means: z.optional(z.strictObject({ test: z.enum(MEANINGS), target: text, expected: text })),
  /** A hash of the page on which a model found the claim true. */
  judged: text,
  /** A hash of the page on which a model found an optional target missing. */
  absent: text,
  was: text,
});

export const cacheSchema = z.strictObject({
  version: z.literal(CACHE_VERSION),
  steps: z.nullish(z.record(z.string(), z.array(variantSchema))),
});

export type Target = z.infer<typeof target>;
export type PlannedAction = z.infer<typeof plannedAction>;
export type Variant = z.infer<typeof variantSchema>;
export type Steps = Map<string, Variant[]>;

const heal = z.object({
  before: z.string(),
  after: z.string(),
  why: z.string(),
  /** It rests on a model's judgement, which code cannot check. */
  review: z.boolean(),
  /** False for a heal to review that no later check in the test has backed. Such a heal is not saved. */
  confirmed: z.boolean(),
});

export const changeSchema = z.object({
  /** The cache file, from the project root, with forward slashes. */
  file: z.string(),
  step: z.string(),
  remove: z.array(variantSchema),
  add: variantSchema,
  /** It only adds a flow to a variant that was there. */
  known: flag,
  heal: z.optional(heal),
});

export type Heal = z.infer<typeof heal>;
export type Change = z.infer<typeof changeSchema>;
/** What a change does to a file. One that undoes another may add nothing. */
export type Edit = Pick<Change, 'step' | 'remove'> & { add?: Variant };

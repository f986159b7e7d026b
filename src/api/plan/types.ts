import type { Contract, Endpoint, Parameter } from '../contract.js';
import type { Shape } from '../shape.js';
import type { ApiStep, Fields, Ref, RequestStep, Value } from '../steps.js';
import type { Paths } from './paths.js';
import type { Found } from './records.js';
import type { Role } from './roles.js';
import type { Sampler } from './samples.js';
import type { Answer, Stage } from './stage.js';

/** Values for the parameters of a path, in their order, and the steps that they come from. */
export interface Binding {
  steps: ApiStep[];
  values: Value[];
  /** The records on the path, the innermost last. */
  records: Found[];
  /** What the path leads to is the test's own, or a part of that. */
  owned: boolean;
}

/** A value for a field or a parameter. */
export interface Option {
  value: Value;
  steps: ApiStep[];
  record?: Found;
}

/** A field of the body, a body that has no fields, or a parameter outside the path. */
export interface Input {
  name: string;
  place: Exclude<Parameter['in'], 'path'> | 'body' | 'whole';
  required: boolean;
  shape: Shape;
}

/** One attempt at a request. */
export interface Draft {
  binding: Binding;
  user?: string;
  /** The inputs that are sent, each with the number of its value. */
  chosen: Map<Input, number>;
  helpers: Recipe[];
  /** Values that differ from the defaults are wanted. */
  unusual?: boolean;
}

/** Where a record that was made can be found. */
export interface Home {
  path: string;
  values: Value[];
}

/** A request that has had a 2xx, or on paper should get one. */
export interface Recipe {
  endpoint: Endpoint;
  binding: Binding;
  draft?: Draft;
  /** All that comes before `call`. */
  setup: ApiStep[];
  call: RequestStep;
  answer: Answer;
  /** The body's fields, and the name that they go by. */
  sent?: { ref: Ref; fields: Fields };
  /** What the call made. */
  made?: Found;
  home?: Home;
  /** The calls that had to come first. */
  helpers: Recipe[];
}

/** What each part of planning can ask of the whole. */
export interface Planning {
  readonly contract: Contract;
  readonly paths: Paths;
  readonly sampler: Sampler;
  readonly stage: Stage;
  /** The environment's users who can be used, the default first. */
  readonly users: { name: string; hasUsername: boolean; hasPassword: boolean }[];
  roleOf(endpoint: Endpoint): Role;
  /** Undefined if none can be found. */
  recipeFor(endpoint: Endpoint): Promise<Recipe | undefined>;
  /** A name that no other step has. */
  name(words: string): string;
}

export const stepsOf = ({ setup, call }: Recipe): ApiStep[] => [...setup, call];

/** A step that two lists share is done once. */
export const joined = (...lists: ApiStep[][]): ApiStep[] => [...new Set(lists.flat())];

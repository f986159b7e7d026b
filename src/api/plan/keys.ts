/** Fills the parameters of a slot from a record. */
import type { Endpoint, Parameter } from '../contract.js';
import type { Value } from '../steps.js';
import { subjectOf, type Slot } from './paths.js';
import { keysOf, type Found } from './records.js';
import { namesUser, usernamesOf } from './sources.js';
import type { Planning } from './types.js';

const MOST_KEYS = 3;
const MAKES = /^(?:create|add|upload)/i;

/** The first of its choices, for a parameter such as `{format}`. */
export const fixedValue = ({ sampler }: Planning, { schema }: Parameter): Value =>
  sampler.shape(schema).enum?.[0] as Value;

/** The parameter that names the record: the last that is not fixed. */
export const keyIn = (planning: Planning, { parameters }: Slot): Parameter | undefined =>
  parameters.findLast((one) => fixedValue(planning, one) === undefined);

/** One list of values for each field that may be the record's key. */
export function valuesFrom(planning: Planning, slot: Slot, record: Found): Value[][] {
  const { sampler } = planning;
  const key = keyIn(planning, slot);
  const qualifier = (parameter: Parameter): Value => {
    const { name, schema } = parameter;
    const fields = record.fields.filter((field) => subjectOf(field.within ?? field.name) === subjectOf(name));
    const [named] = keysOf({ fields, noun: '' }, name, sampler.shape(schema));
    return (
      fixedValue(planning, parameter) ??
      named?.value ??
      (namesUser(name, schema) ? usernamesOf(planning).at(-1) : undefined)
    );
  };
  return (key ? keysOf(record, key.name, sampler.shape(key.schema)) : [])
    .slice(0, MOST_KEYS)
    .map(({ value }) => slot.parameters.map((one) => (one === key ? value : qualifier(one))))
    .filter((values) => !values.includes(undefined));
}

/** Where the client chooses a record's name, the request at the record's own path that makes it. */
export function namerOf(planning: Planning, { path, collection }: Slot): Endpoint | undefined {
  const { paths } = planning;
  const [post, maker] = [paths.at('POST', path), paths.at('POST', collection)];
  if (post && paths.at('DELETE', path) && MAKES.test(post.summary ?? post.operationId ?? '')) return post;
  return maker && planning.roleOf(maker) === 'create' ? undefined : paths.at('PUT', path);
}

/** A schema may hold itself in a field, but one that is made of itself cannot be checked. Pure. */
import type { Contract, Schema } from '../contract.js';
import { nameIn } from '../shape.js';

const COMBINED = ['allOf', 'anyOf', 'oneOf'] as const;

/**
 * That is how inheritance is often written: a pet is a cat or a dog, and a cat is a pet with more fields. Where a
 * schema comes back to itself, its own keywords stand in for it.
 */
export function breakCycles(schemas: Contract['schemas']): void {
  const [open, done] = [new Set<string>(), new Set<string>()];
  const visit = (schema: Schema): void => {
    const name = nameIn(schema) ?? '';
    if (open.has(name)) {
      const { $ref: _ref, allOf: _all, anyOf: _any, oneOf: _one, ...own } = schemas[name] ?? {};
      delete schema.$ref;
      Object.assign(schema, own);
    } else enter(name);
    for (const part of COMBINED.flatMap((keyword) => schema[keyword] ?? [])) visit(part);
  };
  const enter = (name: string): void => {
    const schema = schemas[name];
    if (!schema || done.has(name)) return;
    open.add(name);
    visit(schema);
    open.delete(name);
    done.add(name);
  };
  // From the choice first, so that it is the cat that loses its link, and keeps the pet's fields.
  const isChoice = (name: string): number => Number(Boolean(schemas[name]?.anyOf ?? schemas[name]?.oneOf));
  for (const name of Object.keys(schemas).toSorted((one, other) => isChoice(other) - isChoice(one))) enter(name);
}

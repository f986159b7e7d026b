/** One scope of a collection's variables while a test runs. */
import type { Json } from '../../runtime/reply.js';
import { filled, mapTexts } from '../placeholders.js';
import { dynamicValue } from './dynamic.js';

export class Variables {
  readonly #values: Map<string, Json>;
  /** Names that something which was not carried over would have set, shared by all scopes. */
  readonly #lost: Set<string>;
  readonly #wider: Variables[];
  readonly #last: (name: string) => Json;

  /** A name that is not here is sought in the `wider` scopes in turn, and then of `last`. */
  constructor(values: object, lost: Set<string>, last: (name: string) => Json, wider: Variables[] = []) {
    this.#values = new Map(Object.entries(values));
    this.#lost = lost;
    this.#last = last;
    this.#wider = wider;
  }

  get(name: string): Json {
    if (this.#lost.has(name)) throw new Error(`{{${name}}} comes from a part of a script that was not carried over.`);
    const scope = [this, ...this.#wider].find((one) => one.#values.has(name));
    return scope ? scope.#values.get(name) : this.#last(String(name));
  }

  has(name: string): boolean {
    return this.get(name) !== undefined;
  }

  set(name: string, value?: Json): void {
    this.#lost.delete(name);
    this.#values.set(name, value ?? null);
  }

  /** As the older scripts store a value. */
  setText(name: string, value: Json): void {
    this.set(name, value || value === false ? String(value) : value);
  }

  unset(name: string): void {
    this.#values.delete(name);
  }

  clear(): void {
    this.#values.clear();
  }

  toObject(): Json {
    return Object.fromEntries([...this.#wider.toReversed(), this].flatMap((one) => [...one.#values]));
  }

  /** Puts values in for `{{names}}`. */
  readonly fill = (text: Json): Json =>
    mapTexts(text, (template) =>
      filled(template, (name) => {
        const value: unknown = this.get(name);
        return value === undefined ? dynamicValue(name) : value;
      }),
    );
}

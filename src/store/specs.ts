/** Tells a test that was deleted or renamed from one that merely has not run. */
import path from 'node:path';
import * as z from 'zod/mini';
import { readText } from './files.js';
import { nameOf, testName, type TestName } from './layers.js';

/** `literal`: the title stood in the file as it is, so if it is gone from there, so is the test. */
export const storedTest = z.extend(testName, { literal: z.boolean() });

type StoredTest = z.infer<typeof storedTest>;

export class Specs {
  readonly #root: string;
  readonly #texts = new Map<string, { text: string | undefined; at: number }>();

  constructor(root: string) {
    this.#root = root;
  }

  /** Undefined if the file is gone. */
  #holds({ file, titlePath }: TestName): boolean | undefined {
    const spec = this.#texts.get(file) ?? { text: readText(path.resolve(this.#root, file)), at: 0 };
    this.#texts.set(file, spec);
    if (spec.text === undefined) return undefined;
    // Tests come mostly in the order of their file, so a long one is read through about once.
    const title = titlePath.at(-1) ?? '';
    const next = spec.text.indexOf(title, spec.at);
    const at = next < 0 ? spec.text.lastIndexOf(title, spec.at) : next;
    if (at >= 0) spec.at = at;
    return at >= 0;
  }

  toStore(test: TestName): StoredTest {
    return { ...nameOf(test), literal: this.#holds(test) ?? false };
  }

  hasLost(test: StoredTest): boolean {
    const holds = this.#holds(test);
    return holds === undefined || (test.literal && !holds);
  }
}

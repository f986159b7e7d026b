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
  readonly #texts = new Map<string, string | undefined>();

  constructor(root: string) {
    this.#root = root;
  }

  /** Undefined if the file is gone. */
  #holds({ file, titlePath }: TestName): boolean | undefined {
    if (!this.#texts.has(file)) this.#texts.set(file, readText(path.resolve(this.#root, file)));
    return this.#texts.get(file)?.includes(titlePath.at(-1) ?? '');
  }

  toStore(test: TestName): StoredTest {
    return { ...nameOf(test), literal: this.#holds(test) ?? false };
  }

  hasLost(test: StoredTest): boolean {
    const holds = this.#holds(test);
    return holds === undefined || (test.literal && !holds);
  }
}

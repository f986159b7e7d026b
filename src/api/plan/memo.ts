/** Remembers answers to questions that may depend on each other, and even on themselves. */

const MOST_ASKINGS = 3;

export class Memo<Key, Answer> {
  readonly #answers = new Map<Key, Answer | undefined>();
  readonly #open: Key[] = [];
  /** These had to do without an answer that was still being worked out. */
  readonly #deprived = new Set<Key>();
  readonly #askings = new Map<Key, number>();
  readonly #work: (key: Key) => Promise<Answer | undefined>;
  readonly #isGood: (answer: Answer | undefined) => boolean;

  /** An answer that is not good, and was worked out while deprived, is forgotten once the outermost question is answered. */
  constructor(work: (key: Key) => Promise<Answer | undefined>, isGood: (answer: Answer | undefined) => boolean) {
    this.#work = work;
    this.#isGood = isGood;
  }

  async get(key: Key): Promise<Answer | undefined> {
    if (this.#open.includes(key) || this.#deprived.has(key))
      for (const one of this.#open.slice(1)) this.#deprived.add(one);
    if (this.#answers.has(key)) return this.#answers.get(key);
    this.#answers.set(key, undefined);
    this.#askings.set(key, (this.#askings.get(key) ?? 0) + 1);
    this.#open.push(key);
    const answer = await this.#work(key).finally(() => this.#open.pop());
    this.#answers.set(key, answer);
    if (this.#isGood(answer)) this.#deprived.delete(key);
    if (this.#open.length > 0) return answer;
    for (const one of this.#deprived) if ((this.#askings.get(one) ?? 0) < MOST_ASKINGS) this.#answers.delete(one);
    this.#deprived.clear();
    return answer;
  }
}

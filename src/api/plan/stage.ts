/** Where plans are tried: on the live API, or on paper where it cannot be asked. */
import { statusesOf, type Endpoint } from '../contract.js';
import { Performance } from '../perform.js';
import type { Api } from '../runtime/api.js';
import type { Reply } from '../runtime/reply.js';
import type { ApiStep, RequestStep, Value } from '../steps.js';
import type { Sampler } from './samples.js';

const MOST_STRIKES = 5;

export interface Answer {
  status: number;
  body: unknown;
  /** Undefined on paper. */
  reply?: Reply;
}

export interface Stage {
  readonly isLive: boolean;
  /** Brings the API to where it is after `steps`, and no other change. Throws if one of them fails. */
  reach(steps: ApiStep[]): Promise<void>;
  /** Sends the request from where the API is now, and expects nothing. */
  ask(call: RequestStep, endpoint: Endpoint): Promise<Answer>;
  /** Takes note of the `undo` that an answered request has since been given. */
  willUndo(call: RequestStep): void;
  /** Counts a request as done, though it was refused. */
  keep(call: RequestStep): void;
  /** The latest answer to a request. Undefined on paper. */
  answerTo(call: RequestStep): Answer | undefined;
  /** Why the steps fail from where the API is now, if they do. */
  complaint(steps: ApiStep[]): Promise<string | undefined>;
  /** Undefined on paper. */
  value(value: Value): unknown;
  /** Undoes what was made, and says what could not be. */
  clear(): Promise<string[]>;
}

export function paperStage(sampler: Sampler): Stage {
  return {
    isLive: false,
    reach: () => Promise.resolve(),
    ask: (_call, endpoint) =>
      Promise.resolve({
        status: statusesOf(endpoint, 2)[0] ?? statusesOf(endpoint, 3)[0] ?? 200,
        body: sampler.likenessOf(endpoint),
      }),
    willUndo: () => undefined,
    keep: () => undefined,
    answerTo: () => undefined,
    complaint: () => Promise.resolve(undefined),
    value: () => undefined,
    clear: () => Promise.resolve([]),
  };
}

/** Neighbouring operations need the same records, so what is there is kept for as long as it is exactly what is needed. */
export class LiveStage implements Stage {
  readonly isLive = true;
  /** What could not be cleaned up. */
  readonly leftovers: string[] = [];
  readonly #api: Api;
  readonly #performance: Performance;
  /** How often each user has had a 401, until their first other answer. More tries could lock the account. */
  readonly #strikes = new Map<string, number>();
  readonly #done = new Set<ApiStep>();
  readonly #changes = new Set<ApiStep>();

  constructor(api: Api) {
    this.#api = api;
    this.#performance = new Performance(api);
  }

  async #perform(step: ApiStep): Promise<string | undefined> {
    const complaint = await this.#performance.complaint(step);
    if (step.kind === 'request' && step.method !== 'GET' && this.#performance.reply(step.name)?.ok)
      this.#changes.add(step);
    if (!complaint) this.#done.add(step);
    return complaint;
  }

  async reach(steps: ApiStep[]): Promise<void> {
    if ([...this.#changes].some((step) => !steps.includes(step))) await this.clear();
    for (const step of steps) {
      const complaint = this.#done.has(step) ? undefined : await this.#perform(step);
      if (complaint === undefined) continue;
      await this.clear();
      throw new Error(complaint);
    }
  }

  async ask(call: RequestStep, { security }: Endpoint): Promise<Answer> {
    const user = call.user ?? this.#api.user;
    const strikes = security === 'required' ? (this.#strikes.get(user) ?? 0) : -Infinity;
    if (strikes >= MOST_STRIKES) throw new Error(`the API has answered 401 to every request of the user ${user}.`);
    const complaint = await this.#perform(call);
    const answer = this.answerTo(call);
    if (!answer) throw new Error(complaint);
    if (strikes >= 0 && answer.status === 401) this.#strikes.set(user, strikes + 1);
    else if (strikes >= 0) this.#strikes.set(user, -Infinity);
    if (answer.status >= 300) this.#done.delete(call);
    return answer;
  }

  keep(call: RequestStep): void {
    this.#done.add(call);
  }

  answerTo({ name }: RequestStep): Answer | undefined {
    const reply = this.#performance.reply(name);
    return reply && { status: reply.status, body: reply.body, reply };
  }

  willUndo(call: RequestStep): void {
    this.#performance.willUndo(call);
  }

  async complaint(steps: ApiStep[]): Promise<string | undefined> {
    for (const step of steps) {
      const complaint = await this.#perform(step);
      if (complaint !== undefined) return complaint;
    }
    return undefined;
  }

  value(value: Value): unknown {
    return this.#performance.value(value);
  }

  async clear(): Promise<string[]> {
    this.#done.clear();
    this.#changes.clear();
    const left = await this.#api.undo();
    this.leftovers.push(...left);
    return left;
  }
}

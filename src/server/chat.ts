/** The live page's conversation. There is one for the server, so it outlasts a reload and all who watch see the same. */
import { redact } from '../redact/redactor.js';
import type { Talk } from '../scans/talk/index.js';
import { linesOfResult } from '../scans/talk/show.js';
import type { Feed } from './feed.js';
import { Refusal } from './refusal.js';

const MOST_MESSAGES = 100;

export class Chat {
  readonly messages: { role: 'user' | 'agent' | 'warning'; text: string }[] = [];
  readonly #talk: Talk;
  readonly #feed: Feed;
  #work: { controller: AbortController; done: Promise<void> } | undefined;

  constructor(talk: Talk, feed: Feed) {
    this.#talk = talk;
    this.#feed = feed;
  }

  get isBusy(): boolean {
    return this.#work !== undefined;
  }

  async #answer(asked: string, signal: AbortSignal): Promise<void> {
    const result = await this.#talk.say(asked, signal, this.#feed.hear);
    const text = linesOfResult(result).join('\n');
    this.messages.push({ role: result.status === 'refused' ? 'warning' : 'agent', text });
    this.messages.splice(0, this.messages.length - MOST_MESSAGES);
    this.#work = undefined;
    this.#feed.announce({ type: 'chat.finished', status: result.status, text });
  }

  send(typed: string): void {
    if (this.#work) throw new Refusal(409, 'The coordinator is at work. Wait for its answer, or stop it.');
    const text = redact(typed);
    this.messages.push({ role: 'user', text });
    this.#feed.announce({ type: 'chat.started', text });
    const controller = new AbortController();
    this.#work = { controller, done: this.#answer(typed, controller.signal) };
  }

  async stop(): Promise<void> {
    this.#work?.controller.abort();
    await this.#work?.done;
  }
}

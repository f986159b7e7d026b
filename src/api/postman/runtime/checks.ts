/** The checks of one request. As in Newman, a failed one fails the test and stops nothing. */
import { expect } from '@playwright/test';
import { redact } from '../../../redact/redactor.js';
import { excerptOf, showRequest, type Reply } from '../../runtime/reply.js';

const reporting = expect.extend({
  toHold: (fault: string | undefined) => ({ pass: fault === undefined, message: () => fault ?? '' }),
});

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export class Checks {
  reply: Reply | undefined;
  /** How often something that was not carried over has been met. */
  gaps = 0;
  readonly #request: string;
  readonly #quiet: boolean;

  constructor(request: string, quiet: boolean) {
    this.#request = request;
    this.#quiet = quiet;
  }

  /** Each is a step in Playwright's report. */
  report(check: string, fault?: string): void {
    const { reply } = this;
    if (this.#quiet) return;
    const answer =
      fault !== undefined && reply
        ? `\n\n${showRequest(reply)} answered ${reply.status}: ${excerptOf(reply, 300)}`
        : '';
    reporting.soft(fault === undefined ? fault : redact(fault + answer), redact(`${this.#request}: ${check}`)).toHold();
  }

  run(check: string, assertions: () => unknown): void {
    const { gaps } = this;
    try {
      assertions();
    } catch (error) {
      return this.report(check, messageOf(error));
    }
    this.report(check, this.gaps > gaps ? 'A part of this check was not carried over.' : undefined);
  }
}

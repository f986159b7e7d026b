import { cases } from '../support/cases.ts';

// A refusal is asserted inside its test, since a failed test costs a new worker and a new browser.
const head = `const brief = { timeout: 1200 };
const refused = (step, why) => expect(step).rejects.toThrow(why);`;
const config = { timeout: 90_000, expect: { timeout: 20_000 }, use: { actionTimeout: 20_000 } };

export const pageCases = (name, all) => cases(name, all, { head, config });

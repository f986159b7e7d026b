export type { IntentOptions } from './config/settings.js';
export type { CheckOptions, Intent, StepOptions } from './intent/api.js';
export { expect, test } from './intent/fixture.js';
export type { Value, Values } from './intent/values.js';
export { secret, type Secret } from './redact/secret.js';

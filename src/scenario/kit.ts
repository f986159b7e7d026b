/** What generated specs of any kind import. */
export { expect } from '../intent/fixture.js';
export { secret } from '../redact/secret.js';
export { appTest as test } from './fixture.js';
export { unique } from './unique.js';

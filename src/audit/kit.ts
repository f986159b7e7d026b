/** What the specs of audits import from `intentwright/kit`. */
export { expectAccessible, expectSteadyHeap, expectVitals } from './expect.js';
export { openPage } from './open.js';
export * from './security/checks.js';
export { expectCookieFlags } from './security/hardening.js';
export { expectEscaped, expectTurnedAway } from './security/page.js';
export { MARKER } from './security/signs.js';

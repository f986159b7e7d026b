/** The security checks that need no browser. */
export { expectForbidden, expectPrivate, expectSignInRequired, expectUnchangeable, expectUnlisted } from './access.js';
export { expectCleanErrors, expectNoOpenCors } from './exposure.js';
export { expectFieldsIgnored } from './fields.js';
export { expectSafeCookie, expectSecurityHeaders } from './hardening.js';

/** What API specs import from `intentwright/kit`. */
export type { Api } from './runtime/api.js';
export type { RequestOptions } from './runtime/encode.js';
export { apiOn } from './runtime/fixture.js';
export type { Reply } from './runtime/reply.js';
export {
  base64,
  daysFromNow,
  itemOf,
  lastPartOf,
  notIn,
  sampleFile,
  sshKey,
  sumOf,
  uniqueLike,
  uniqueNumber,
  uuid,
} from './runtime/values.js';

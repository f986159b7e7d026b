import { importCollection } from '../../src/api/postman/index.ts';
import { Policy } from '../../src/scenario/policy.ts';

/** Imports without running anything. No request is sent to `apiURL`. */
export function imported(
  data,
  { apiURL = 'http://127.0.0.1:9', writes = true, users = [], root = import.meta.dirname, ...source } = {},
) {
  const [scenarios, skipped] = [[], []];
  const policy = new Policy({ origins: [apiURL], writes, safeRequests: [], requestsPerSecond: 10 });
  const target = { baseURL: new URL(apiURL).origin, apiURL, policy, users: [...users, { name: 'guest' }] };
  const generation = {
    target,
    settings: { root },
    place() {},
    scenario: (one) => scenarios.push(one),
    skipped: (one) => skipped.push(one),
  };
  importCollection(generation, { file: 'c.json', data: JSON.parse(JSON.stringify(data)), ...source });
  return {
    scenarios,
    listed: skipped.map(({ what, reason }) => `${what}: ${reason}`),
    code: scenarios.map(({ body }) => body.code).join('\n'),
  };
}

/** The assertions that Postman adds to chai for a response: `pm.response.to.…`. */
import type { Chain, Link } from './chain.js';

const STATUSES = new Map(
  Object.entries({
    info: '100, 101, 102, 103',
    success: "'2xx'",
    redirection: "'3xx'",
    clientError: "'4xx'",
    serverError: "'5xx'",
    error: "'4xx', '5xx'",
    ok: '200',
    accepted: '202',
    withoutContent: '204',
    badRequest: '400',
    unauthorised: '401',
    unauthorized: '401',
    forbidden: '403',
    notFound: '404',
    notAcceptable: '406',
    rateLimited: '429',
  }),
);

/** False for a word that is not one of these. */
export function responseLink(chain: Chain, { name, args }: Link): boolean {
  const { context, reply } = chain;
  const [first, second] = args?.map(context.write.expression) ?? [];
  const kind = args?.[0]?.type;
  const status = args ? undefined : STATUSES.get(name);
  if (status) return chain.expect(`toHaveStatus(${status})`, `${reply}.http`);
  if (name === 'responseTime' && !args) {
    Object.assign(chain, { subject: `${reply}.responseTime`, reply: undefined });
    return true;
  }
  switch (args ? `${name}(${first ? '…' : ''})` : name) {
    case 'status(…)':
      if (kind === 'NumericLiteral') return chain.expect(`toHaveStatus(${first})`, `${reply}.http`);
      if (kind === 'StringLiteral') return chain.expect(`toBe(${first})`, `${reply}.status`);
      return chain.expect(`toContain(${first})`, `[${reply}.code, ${reply}.status]`);
    case 'statusCode(…)':
      return chain.expect(`toHaveStatus(Number(${first}))`, `${reply}.http`);
    case 'header(…)':
      if (second === undefined) return chain.expect('toBeDefined()', `${reply}.headers.get(${first})`);
      // With `not`, Postman wants the header both gone and there, which always fails.
      return !chain.flags.has('not') && chain.expect(`toBe(${second})`, `${reply}.headers.get(${first})`);
    case 'withBody':
    case 'body()':
      return chain.expect('toBeTruthy()', `${reply}.text()`);
    case 'body(…)':
      if (kind === 'RegExpLiteral') return chain.expect(`toMatch(${first})`, `${reply}.text()`);
      if (kind === 'StringLiteral') return chain.expect(`toBe(${first})`, `${reply}.text()`);
      return chain.expect(`toStrictEqual(${first})`, `${reply}.bodyLike(${first})`);
    case 'json':
    case 'jsonBody()':
      return chain.expect('toBeDefined()', `${reply}.http.body`);
    case 'jsonBody(…)':
      if (args?.[0]?.type === 'ObjectExpression') {
        context.note(args[0], 'jsonBody() with an object asserts nothing, in Postman as here');
        return true;
      }
      chain.expect(`toHaveProperty(${first})`, `${reply}.http.body ?? {}`);
      return second === undefined || chain.expect(`toHaveProperty(${first}, ${second})`, `${reply}.http.body ?? {}`);
    case 'jsonSchema(…)':
      return chain.expect(`toFitSchema(${first})`, `${reply}.json()`);
    default:
      return false;
  }
}

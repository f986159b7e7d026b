/** What each part of Postman's sandbox, old and new, becomes in a spec. */
import type { Node } from '@babel/types';
import { stringOf, type Call } from '../../../source/nodes.js';
import { namesIn } from '../placeholders.js';
import { CONSTANTS, FUNCTIONS } from './builtins.js';
import { Unsupported, type Context } from './context.js';
import { replyOf } from './paths.js';

const table = (entries: Record<string, string>): Map<string, string> => new Map(Object.entries(entries));
const below = (from: string, to: string, names: string): Record<string, string> =>
  Object.fromEntries(names.split(' ').map((name) => [`${from}.${name}`, `${to}.${name}`]));

const SCOPES = table({
  environment: 'environment',
  collectionVariables: 'collection',
  globals: 'globals',
  variables: 'variables',
});
const OLD_VERBS = table({ set: 'set', get: 'get', clear: 'unset' });
const CASTS = table({ string: 'String', number: 'Number', boolean: 'Boolean' });

const VALUES = table({
  ...below('pm.response', 'reply', 'code status responseTime responseSize'),
  'pm.response': 'reply',
  'pm.response.headers': 'reply.headers',
  'pm.request.method': 'run.sent.method',
  'pm.request.url': 'run.sent.url',
  'pm.request.url.path': 'run.sent.path.split("/").slice(1)',
  'pm.request.body': 'run.sent.body',
  'pm.request.body.raw': 'run.sent.body',
  'pm.info.requestName': 'run.sent.name',
  'pm.info.iteration': '0',
  'pm.info.iterationCount': '1',
  iteration: '0',
  responseBody: 'reply.text()',
  responseTime: 'reply.responseTime',
  responseHeaders: 'reply.headers.asWritten()',
  'responseCode.code': 'reply.code',
  'responseCode.name': 'reply.status',
  ...below('request', 'run.sent', 'name method url data'),
  'request.headers': 'run.sent.headers.toObject()',
  tests: 'run.results',
});

const CALLS = table({
  ...below('pm.response', 'reply', 'json text headers.get headers.has headers.all headers.toObject'),

  'pm.response.size': 'reply.size',
  ...below('pm.cookies', 'run.cookies', 'get has toObject'),
  ...below('pm.request.headers', 'run.sent.headers', 'get has add upsert remove toObject'),
  'pm.request.addHeader': 'run.sent.headers.add',
  'pm.request.upsertHeader': 'run.sent.headers.upsert',
  'pm.request.removeHeader': 'run.sent.headers.remove',
  'pm.request.url.query.get': 'run.sent.query',
  'postman.getResponseHeader': 'reply.headers.get',
  'postman.getResponseCookie': 'run.cookies.one',
  'postman.setNextRequest': 'run.goTo',
  'pm.setNextRequest': 'run.goTo',
  'pm.execution.setNextRequest': 'run.goTo',
  setTimeout: 'run.later',
});

const HELPERS = table({ '_.random': 'uniqueNumber', '_.get': 'pathIn', uuid: 'uuid', 'uuid.v4': 'uuid' });

function mapped(context: Context, node: Node, code: string | undefined): string | undefined {
  if (code?.startsWith('run.cookies')) context.does.add('cookies');
  if (code === 'run.goTo') context.does.add('jump');
  if (!code?.startsWith('reply')) return code;
  const reply = replyOf(context, node);
  if (reply === 'reply' && context.script.phase === 'before')
    throw new Unsupported(node, 'A response before the request');
  return reply + code.slice('reply'.length);
}

/** Undefined unless `path` is a value of the sandbox. A field of one is the caller's to add. */
export function sandboxValue(context: Context, node: Node, path: string): string | undefined {
  const [, scope, name] = /^(environment|globals)\.([^.]+)$/.exec(path) ?? [];
  if (name !== undefined) {
    context.read(name);
    return `run.${scope}.get('${name}')`;
  }
  if (CONSTANTS.has(path) || /^(?:String|Number|Boolean)$/.test(path)) return path;
  return mapped(context, node, VALUES.get(path));
}

function variableCall(context: Context, call: Call, scope: string, verb: string, asText = false): string | undefined {
  const name = stringOf(call.arguments[0]);
  const args = call.arguments.map(context.write.expression);
  if (verb === 'replaceIn') {
    for (const one of name === undefined ? [undefined] : namesIn(name)) context.read(one);
    return `run.variables.fill(${args.join(', ')})`;
  }
  if (/^(?:get|has|toObject)$/.test(verb)) context.read(name);
  else if (/^(?:set|unset|clear)$/.test(verb)) context.set(name);
  else return undefined;
  const cast = CASTS.get(context.options.typeOf(scope, name ?? '') ?? '');
  const isText = /^(?:String|Template)Literal$/.test(call.arguments[1]?.type ?? '');
  if (verb === 'set' && cast && !(isText && cast === 'String')) args[1] = `${cast}(${args[1] ?? ''})`;
  return `run.${scope}.${verb === 'set' && asText && !cast ? 'setText' : verb}(${args.join(', ')})`;
}

/** Undefined unless `path` is a function of the sandbox. */
export function sandboxCall(context: Context, call: Call, path: string): string | undefined {
  const args = (): string[] => call.arguments.map(context.write.expression);
  const [, scope = '', verb = ''] = /^pm\.(\w+)\.(\w+)$/.exec(path) ?? [];
  if (SCOPES.has(scope)) return variableCall(context, call, SCOPES.get(scope) ?? '', verb);
  const [, old = '', kind, all] = /^postman\.(set|get|clear)(Environment|Global)Variable(s?)$/.exec(path) ?? [];
  if (kind)
    return variableCall(
      context,
      call,
      kind === 'Global' ? 'globals' : 'environment',
      all ? old : (OLD_VERBS.get(old) ?? ''),
      true,
    );

  if (path === 'pm.request.url.toString' || path === 'pm.request.body.toString')
    return VALUES.get(path.replace('.toString', ''));
  if (path === 'pm.response.reason') return mapped(context, call, 'reply.status');
  if (path === 'pm.request.url.getPath') return 'run.sent.path';
  if (path === 'pm.execution.skipRequest') return 'run.skip()';
  if (path === 'Object.prototype.hasOwnProperty.call') return `Object.hasOwn(${args().join(', ')})`;
  if (path === 'tv4.validate') return context.helper('fitsSchema', ...args().slice(0, 2));
  if (path === 'ajv.validate') return context.helper('fitsSchema', ...args().slice(0, 2).toReversed());
  if (path === 'ajv.compile')
    return `((${context.typed('reply')}) => ${context.helper('fitsSchema', 'reply', ...args())})`;
  if (path === 'pm.sendRequest' && call.arguments[0] && call.arguments[1]) {
    context.does.add('send');
    const [request, callback] = call.arguments;
    return `run.alsoSend(${context.write.expression(request)}, ${context.write.function(callback, [undefined, 'pm.response'])})`;
  }
  if (
    path === '_.random' &&
    (call.arguments.length !== 2 || call.arguments.some((one) => one.type === 'NumericLiteral' && one.value % 1))
  )
    return undefined;
  const helper = HELPERS.get(path);
  if (helper) return context.helper(helper, ...args());
  const callee = FUNCTIONS.has(path) ? path : mapped(context, call, CALLS.get(path));
  return callee && `${callee}(${args().join(', ')})`;
}

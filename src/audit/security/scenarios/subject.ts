/** What the makers of security scenarios for an imported API share. Pure. */
import type { Contract, Endpoint } from '../../../api/contract.js';
import { isRecord } from '../../../api/runtime/match.js';
import { shapeOf } from '../../../api/shape.js';
import {
  Ref,
  type ApiRequest,
  type ApiStep,
  type Chain,
  type Fields,
  type RequestStep,
  type Value,
} from '../../../api/steps.js';
import type { Priority } from '../../../config/tags.js';
import type { ApiScenario } from '../../../scenario/types.js';
import { codeFor, type Check } from '../check.js';
import { ruling, SECURITY_TAG, type Fault } from '../fault.js';
import type { Roles } from '../roles.js';

/** Whether the test of that kind passed for an endpoint. Undefined if there was none. */
export type Passed = (kind: Kind, endpoint: Endpoint) => boolean | undefined;
export type Kind = 'sign-in' | 'admin' | 'other' | 'list' | 'fields' | 'errors';

export interface Subject {
  contract: Contract;
  /** By the ids of their endpoints. */
  chains: Map<string, Chain>;
  roles: Roles;
}

export interface Case {
  kind: Kind;
  endpoint: Endpoint;
  /** Follows the endpoint's name in the title. */
  claim: string;
  severity: Priority;
  user?: string;
  check: Check;
  /** Why a confirmed fault is none, if it may be by design. */
  excuse?: (fault: Fault, passed: Passed) => string | undefined;
}

/** The values that make a record private, by the names of their fields. */
const PRIVATE: [RegExp, unknown][] = [
  [/^(?:is_?)?private$/i, true],
  [/^(?:is_?)?(?:public|shared)$/i, false],
  [/^(?:visibility|privacy|access)$/i, 'private'],
];

export const isRead = ({ method }: Pick<Endpoint, 'method'>): boolean => ['GET', 'HEAD', 'OPTIONS'].includes(method);

export const proseOf = ({ summary = '', description = '' }: Endpoint): string => `${summary}. ${description}`;

function privateFields(contract: Contract, { method, path }: RequestStep): Fields {
  const body = contract.endpoints.find((one) => one.method === method && one.path === path)?.body;
  const properties = Object.entries(shapeOf(body?.schema ?? {}, contract.schemas).properties ?? {});
  const fields = properties.flatMap(([name, schema]) => {
    const { type, enum: choices = [] } = shapeOf(schema, contract.schemas);
    const fits = (value: unknown): boolean => (type === 'boolean' ? typeof value === type : choices.includes(value));
    return PRIVATE.filter(([pattern, value]) => pattern.test(name) && fits(value)).map(([, value]) => [name, value]);
  });
  return Object.fromEntries(fields) as Fields;
}

export const requestsIn = (steps: ApiStep[]): RequestStep[] => steps.filter((step) => step.kind === 'request');

const isFields = (value: Value): value is Fields => isRecord(value) && value.constructor === Object;

/** The step that has the fields of a request's JSON body: the request itself, or the constant that it names. */
const holderOf = (steps: ApiStep[], request: RequestStep): ApiStep | undefined => {
  const { json } = request;
  if (isFields(json)) return request;
  return steps.find(
    (step) => step.kind === 'let' && json instanceof Ref && String(json.path) === step.name && isFields(step.value),
  );
};

/** What to add to which steps, so that their records are private wherever they can be. */
export function privacyOf(contract: Contract, steps: ApiStep[]): Map<ApiStep | undefined, Fields> {
  const additions = requestsIn(steps).map((step) => [holderOf(steps, step), privateFields(contract, step)] as const);
  return new Map(additions.filter(([holder, fields]) => holder && Object.keys(fields).length > 0));
}

/** How the replies look is for other tests to check. */
function setupFor(contract: Contract, steps: ApiStep[]): ApiStep[] {
  const privacy = privacyOf(contract, steps);
  return steps.flatMap((step): ApiStep | [] => {
    const patched = <Given extends Value>(value: Given): Given | Fields =>
      privacy.has(step) ? { ...(value as Fields), ...privacy.get(step) } : value;
    if (step.kind === 'let') return { ...step, value: patched(step.value) };
    if (step.kind === 'request') return { ...step, json: patched(step.json), status: ['2xx'], fits: false };
    return step.kind === 'code' ? step : [];
  });
}

/** The request with `text` for each of its path parameters, or else with ids that name no record. */
export function aimless({ method, path, parameters }: Endpoint, contract: Contract, text?: Value): ApiRequest {
  const params = parameters.flatMap(({ name, in: place, schema }) => {
    const { type, format, enum: choices } = shapeOf(schema, contract.schemas);
    const word = format === 'uuid' ? '00000000-0000-4000-8000-000000000000' : 'intentwright-unknown';
    const unknown = choices?.[0] ?? (type === 'integer' || type === 'number' ? 2_000_000_000 : word);
    return place === 'path' ? [[name, text ?? unknown]] : [];
  });
  return { method, path, params: params.length > 0 ? (Object.fromEntries(params) as Fields) : undefined };
}

export const keyOf = ({ name }: Contract, kind: string, id: string): string => `security ${name} ${kind} ${id}`;

export const writes = ({ setup = [], values }: Check): boolean =>
  [...requestsIn(setup), ...Object.values(values)].some(
    (one) => isRecord(one) && 'method' in one && !isRead(one as Pick<Endpoint, 'method'>),
  );

export function scenarioOf(test: Case, { contract }: Subject, user: string, route: string): ApiScenario {
  const { kind, endpoint, claim, severity, check, excuse } = test;
  const title = `${endpoint.id} ${claim}`;
  return {
    kind: 'api',
    key: keyOf(contract, kind, endpoint.id),
    title,
    feature: endpoint.tags[0] ? `Security of ${endpoint.tags[0]}` : 'Security',
    priority: severity,
    covers: [route],
    user: test.user ?? user,
    writes: writes(check),
    tags: [SECURITY_TAG],
    body: codeFor({ ...check, setup: setupFor(contract, check.setup ?? []) }, contract.name),
    onFailure: (errors, passed) =>
      ruling(errors, { title, severity, where: route }, (fault) =>
        excuse?.(fault, (other, { id }) => passed(keyOf(contract, other, id))),
      ),
  };
}

/** Names the path parameters that many requests share, such as an owner and a repository. Pure. */
import { Amended, Ref, type ApiRequest, type ApiStep, type Fields } from './steps.js';

const SHARED = 2;

/** Equal for requests whose first parameters are the same parts of the same replies. */
function keyOf({ params = {} }: ApiRequest): string | undefined {
  const first = Object.entries(params).slice(0, SHARED);
  return first.length === SHARED && first.every(([, value]) => value instanceof Ref)
    ? JSON.stringify(first)
    : undefined;
}

export function withSharedParams(steps: ApiStep[]): ApiStep[] {
  const requests = steps.flatMap((step) => (step.kind === 'request' ? [step, ...(step.undo ? [step.undo] : [])] : []));
  const names = steps.flatMap((step) => ('name' in step ? step.name : []));
  // A name that is given twice would mean two things.
  if (new Set(names).size < names.length) return steps;
  const keys = requests.map(keyOf);
  const named = new Map<string | undefined, Ref>();
  const shortened = <Request extends ApiRequest>(request: Request): Request => {
    const base = named.get(keyOf(request));
    const rest = Object.entries(request.params ?? {}).slice(SHARED);
    return base
      ? { ...request, params: rest.length > 0 ? new Amended(base, Object.fromEntries(rest)) : base }
      : request;
  };
  return steps.flatMap((step): ApiStep[] => {
    if (step.kind !== 'request') return [step];
    const key = keyOf(step);
    const added: ApiStep[] = [];
    if (key !== undefined && !named.has(key) && keys.filter((one) => one === key).length > SHARED) {
      const value: Fields = Object.fromEntries(Object.entries(step.params ?? {}).slice(0, SHARED));
      const [record] = (Object.values(value).at(-1) as Ref).path;
      const name = `${record.replace(/#.*/, '')} params#${named.size}`;
      named.set(key, new Ref(name));
      added.push({ kind: 'let', name, value });
    }
    return [...added, { ...shortened(step), undo: step.undo && shortened(step.undo) }];
  });
}

/** The first attempt at a request, before the API has said anything. */
import { statusesOf, type Endpoint } from '../contract.js';
import { inputsOf, isPlain } from './inputs.js';
import { isItemPath } from './paths.js';
import { helpersOf } from './retries.js';
import type { Binding, Draft, Planning } from './types.js';

const ADMIN = /\badmin/i;

/** A live API says when another user is needed. On paper only the words can. */
function userFor({ stage, users }: Planning, { path, summary, description, tags }: Endpoint): string | undefined {
  if (stage.isLive || !ADMIN.test([path, summary, description, ...tags].join(' '))) return undefined;
  const admin = users.find(({ name }) => ADMIN.test(name));
  return admin === users[0] ? undefined : admin?.name;
}

function helperFor(planning: Planning, endpoint: Endpoint): Endpoint | undefined {
  const [{ method, path }, { paths, stage }] = [endpoint, planning];
  // A list is worth reading, and a flag worth clearing, only once something is there.
  if (!isItemPath(path) && (method === 'GET' || method === 'DELETE'))
    return paths.at('POST', path) ?? paths.at('PUT', path);
  const mayConflict = planning.roleOf(endpoint) === 'create' && statusesOf(endpoint, 4).includes(409);
  return mayConflict && !stage.isLive ? helpersOf(planning, endpoint, '')[0] : undefined;
}

export async function firstDraft(planning: Planning, endpoint: Endpoint, binding: Binding): Promise<Draft> {
  const plain = inputsOf(planning, endpoint).filter((input) => isPlain(input, endpoint));
  const needed = helperFor(planning, endpoint);
  const helper = needed && (await planning.recipeFor(needed));
  // Reading a list must not leave a record behind in every run.
  const helpers = helper && (helper.call.undo || helper.binding.owned) ? [helper] : [];
  return { binding, user: userFor(planning, endpoint), chosen: new Map(plain.map((input) => [input, 0])), helpers };
}

/** The users of an API. Each has a cookie jar, signs in when first needed, and again when the session has expired. */
import type { APIRequest, APIRequestContext, Browser } from '@playwright/test';
import { concealState } from '../../scenario/credentials.js';
import { userNamed } from '../../scenario/fixture.js';
import type { Outgoing } from '../../scenario/requests.js';
import { send, type Sender } from '../../scenario/send.js';
import { PROJECT, type State, type Target, type User } from '../../scenario/target.js';
import type { Contract } from '../contract.js';
import type { RequestOptions } from './encode.js';
import { replyOf, type Reply } from './reply.js';
import { basic, bearing, logIn, tokenIn, wayIn, type Credentials } from './sign-in.js';

const NO_STATE: State = { cookies: [], origins: [] };

/** What Playwright supplies. */
export interface Transport {
  target: Target;
  /** `playwright.request`. */
  contexts: APIRequest;
  /** Called only for a user who signs in on a page. */
  browser: () => Promise<Browser>;
  /** Default: the environment's first. */
  user?: string;
  /** Waits for a turn to send. Default: the policy's. */
  pace?: () => Promise<void>;
  /** The test's `request` fixture, which serves the default user unless it holds the cookies of another. */
  request?: APIRequestContext;
}

interface Signed extends Credentials {
  state: State;
}

/** A worker's tests share their sign-ins, since APIs limit those. A failed one is kept too: another could lock the account. */
const signIns = new Map<string, Promise<Signed>>();

/** A single-page app keeps its token in local storage, bare or in a JSON text. */
function storedToken({ origins }: State): string | undefined {
  const entries = origins
    .flatMap(({ localStorage }) => localStorage)
    .map(({ name, value }) => {
      try {
        return [name, JSON.parse(value) as unknown];
      } catch {
        return [name, value];
      }
    });
  return tokenIn(Object.fromEntries(entries));
}

export class Sessions {
  readonly target: Target;
  readonly contract: Contract | undefined;
  readonly #transport: Transport;
  readonly #clients = new Map<Signed, Promise<APIRequestContext>>();

  constructor(transport: Transport, contract?: Contract) {
    this.#transport = transport;
    this.target = transport.target;
    this.contract = contract;
  }

  user(name: string): User {
    return userNamed(this.target, name);
  }

  #sender(client: APIRequestContext, headers: Record<string, string>): Sender {
    const { policy, unpaced } = this.target;
    return { policy, client, headers, pace: unpaced ? () => Promise.resolve() : this.#transport.pace };
  }

  async #signIn(user: User): Promise<Signed> {
    const { target, contract } = this;
    const way = wayIn(user, contract);
    if (typeof way === 'object') {
      const client = await this.#transport.contexts.newContext({ storageState: NO_STATE });
      try {
        const credentials = await logIn(way, user, this.#sender(client, user.headers), target, contract);
        return { ...credentials, state: await client.storageState() };
      } finally {
        await client.dispose();
      }
    }
    if (way === 'basic') return { ...basic(user), state: NO_STATE };
    const state = way === 'page' ? await this.#onPage(user) : (user.state ?? NO_STATE);
    const token = user.token ?? storedToken(state);
    return { ...(token ? bearing(token, user, contract) : { headers: {} }), state, renewable: way === 'page' };
  }

  async #onPage({ name }: User): Promise<State> {
    const { Visitors } = await import('../../scenario/visitor.js');
    const visitors = new Visitors(await this.#transport.browser(), this.target, []);
    try {
      return await (await visitors.signedIn(name)).context.storageState();
    } finally {
      await visitors.close();
    }
  }

  /** `stale` is a sign-in that the API no longer takes. */
  async #signed(user: User, stale?: Signed): Promise<Signed> {
    const key = JSON.stringify([this.target.apiURL, this.contract?.name, user.name]);
    const pending = signIns.get(key);
    const known = pending && (await pending);
    if (known && known !== stale && (known.expires ?? Infinity) > Date.now()) return known;
    if (signIns.get(key) !== pending) return this.#signed(user);
    const fresh = this.#signIn(user).catch((cause: Error) => {
      const opening = `The user ${user.name} could not sign in.`;
      const isGuessed = !user.login && wayIn(user, this.contract) === 'page';
      const advice = isGuessed ? ' If the API takes a password some other way, set login for the user.' : '';
      throw new Error(`${opening} ${cause.message.replace(`${opening} `, '')}${advice}`, { cause });
    });
    signIns.set(key, fresh);
    concealState((await fresh).state);
    return fresh;
  }

  #client(user: User, signed: Signed): Promise<APIRequestContext> {
    const { request, contexts } = this.#transport;
    const { users, plainHeaders } = this.target;
    // The project's own cookies and headers say who the user `project` is, and must go with nobody else's requests.
    const owner = users.find(({ name }) => name === PROJECT) ?? (signed.state.cookies.length === 0 && users[0]);
    if (request && user === owner) return Promise.resolve(request);
    const apart = user.name === PROJECT ? {} : { extraHTTPHeaders: plainHeaders };
    const client = this.#clients.get(signed) ?? contexts.newContext({ storageState: signed.state, ...apart });
    this.#clients.set(signed, client);
    return client;
  }

  /** What the user sends to say who they are, apart from the cookies in their jar. */
  async credentials(name: string): Promise<Credentials & { state: State }> {
    const user = this.user(name);
    const signed = await this.#signed(user);
    return { ...signed, headers: { ...signed.headers, ...user.headers } };
  }

  async cookies(name: string): Promise<State['cookies']> {
    const user = this.user(name);
    return (await (await this.#client(user, await this.#signed(user))).storageState()).cookies;
  }

  async send(name: string, request: Outgoing, { redirects, refresh = true }: RequestOptions): Promise<Reply> {
    const user = this.user(name);
    const objection = this.target.policy.objectionTo(request);
    if (objection) throw objection;
    const attempt = async (signed: Signed): Promise<Reply> => {
      const url = new URL(request.url);
      for (const [key, value] of Object.entries(signed.query ?? {})) url.searchParams.set(key, value);
      const sender = this.#sender(await this.#client(user, signed), { ...signed.headers, ...user.headers });
      return replyOf(await send(sender, { ...request, url }, { redirects }));
    };
    const signed = await this.#signed(user);
    const reply = await attempt(signed);
    return reply.status === 401 && signed.renewable && refresh ? attempt(await this.#signed(user, signed)) : reply;
  }

  async close(): Promise<void> {
    for (const client of this.#clients.values()) await (await client).dispose();
    this.#clients.clear();
  }
}

/** Sends one chat completion request, once. */
import OpenAI from 'openai';
import type { ChatCompletion, ChatCompletionCreateParamsNonStreaming } from 'openai/resources/chat/completions';
import { Agent, EnvHttpProxyAgent, fetch, type Dispatcher, type RequestInit } from 'undici';
import type { Endpoint } from './endpoint.js';
import { failureOf, ModelError, notACompletion, quote } from './failure.js';

export type Body = ChatCompletionCreateParamsNonStreaming;
export type Completion = ChatCompletion & { choices: [ChatCompletion.Choice] };

const LONGEST_TIMER = 2 ** 31 - 1;
/** The request's own signal is the only timeout. */
const LIMITS = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: 8 * 2 ** 20 };

function clientFor({ url, shown, apiKey, trusted }: Endpoint, dispatcher: Dispatcher): OpenAI {
  const send = (address: string, init: globalThis.RequestInit): unknown => {
    // The SDK makes headers of several OPENAI_* variables, and has no switch for some of them.
    const headers = new Headers(trusted ? init.headers : { 'content-type': 'application/json' });
    if (apiKey) headers.set('authorization', `Bearer ${apiKey}`);
    else headers.delete('authorization');
    // A redirect would take the prompt to an address that nobody chose.
    return fetch(address, { ...(init as RequestInit), headers: [...headers], dispatcher, redirect: 'manual' });
  };
  return new OpenAI({
    baseURL: shown,
    defaultQuery: Object.fromEntries(url.searchParams),
    apiKey: 'set when sending',
    fetch: send as typeof globalThis.fetch,
    logLevel: 'off',
    maxRetries: 0,
    timeout: LONGEST_TIMER,
  });
}

/** Throws a `ModelError`. `timeoutMs` covers the whole reply, not just its headers. */
export async function send(endpoint: Endpoint, body: Body, timeoutMs: number): Promise<Completion> {
  const signal = AbortSignal.timeout(Math.min(Math.ceil(timeoutMs), LONGEST_TIMER));
  const dispatcher = endpoint.loopback ? new Agent(LIMITS) : new EnvHttpProxyAgent({ ...LIMITS, proxyTunnel: false });
  let reply: (Partial<ChatCompletion> & { error?: unknown }) | null | undefined;
  try {
    reply = await clientFor(endpoint, dispatcher).chat.completions.create(body, { signal });
  } catch (error) {
    if (!signal.aborted) throw failureOf(error as Error, endpoint, body.model);
    const seconds = Number((timeoutMs / 1000).toFixed(1));
    throw new ModelError('timeout', `The model ${body.model} at ${endpoint.shown} timed out after ${seconds} s.`);
  } finally {
    await dispatcher.destroy();
  }
  if (!reply?.choices?.[0]?.message)
    throw notACompletion(endpoint, reply?.error ? quote(JSON.stringify(reply.error), endpoint) : '');
  return reply as Completion;
}

/** One turn of a conversation in which the model may call tools. */
import { randomUUID } from 'node:crypto';
import type { ChatCompletionMessage } from 'openai/resources/chat/completions';
import type { ZodMiniType } from 'zod/mini';
import { complete } from './complete.js';
import { ModelError } from './failure.js';
import { jsonSchemaOf } from './reply.js';
import type { Body } from './transport.js';
import type { ModelContext } from './types.js';

/** The run's log of the reasoning effort that an endpoint took in place of the one wanted. */
const EFFORTS = 'efforts';

export interface ToolCall {
  id: string;
  name: string;
  /** As the model wrote them, which should be JSON. */
  arguments: string;
}

export type Message =
  | { role: 'user'; content: string }
  | { role: 'assistant'; content: string; calls: ToolCall[] }
  | { role: 'tool'; content: string; call: string };

export interface ToolRequest {
  purpose: string;
  system: string;
  messages: Message[];
  tools: { name: string; description: string; input: ZodMiniType }[];
  thinking?: 'low' | 'medium' | 'high';
}

type Effort = ToolRequest['thinking'] | 'none';

function wireOf(message: Message): Body['messages'][number] {
  if (message.role === 'user') return message;
  if (message.role === 'tool') return { role: 'tool', tool_call_id: message.call, content: message.content };
  const calls = message.calls.map(({ id, ...call }) => ({ id, type: 'function' as const, function: call }));
  return { role: 'assistant', content: message.content, ...(calls.length > 0 && { tool_calls: calls }) };
}

/** Some servers leave out a call's id, or give its arguments as an object. */
function read({ content, tool_calls: written }: ChatCompletionMessage): { text: string; calls: ToolCall[] } {
  const calls = (written ?? []).map((call) => {
    const { name = '', arguments: given = '' } = ('function' in call ? call.function : {}) as Record<string, unknown>;
    return {
      id: call.id || randomUUID().slice(0, 8),
      name: String(name),
      arguments: typeof given === 'string' ? given : JSON.stringify(given),
    };
  });
  return { text: typeof content === 'string' ? content.replace(/^[^]*<\/think(?:ing)?>/, '').trim() : '', calls };
}

/**
 * No endpoint says which reasoning efforts it takes, and some take tools only with none. So the one wanted is tried,
 * then the endpoint's default, then `none`, and the run remembers which was taken.
 */
export async function askWithTools(context: ModelContext, request: ToolRequest): Promise<ReturnType<typeof read>> {
  const { run, model } = context;
  const { purpose, system, thinking } = request;
  const tools = request.tools.map(({ name, description, input }) => ({
    type: 'function' as const,
    function: { name, description, parameters: jsonSchemaOf(input) },
  }));
  const messages = [{ role: 'system' as const, content: system }, ...request.messages.map(wireOf)];
  const key = JSON.stringify([model.name, tools.length > 0, thinking]);
  const known = run.read<{ key: string; effort?: Effort }>(EFFORTS).find((entry) => entry.key === key);
  const efforts: Effort[] = known ? [known.effort] : [...new Set([thinking, undefined, 'none' as const])];
  let refusal: unknown;
  for (const effort of efforts) {
    try {
      const body = { messages, ...(tools.length > 0 && { tools }), ...(effort && { reasoning_effort: effort }) };
      const reply = await complete(context, { purpose, request: body, read });
      if (!known) run.append(EFFORTS, { key, effort });
      return reply;
    } catch (error) {
      if (!(error instanceof ModelError) || error.outcome !== 'rejected') throw error;
      // The request with no effort is the one whose refusal says what else is wrong, such as a model without tools.
      if (!effort || !refusal) refusal = error;
    }
  }
  throw refusal;
}

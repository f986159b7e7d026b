/** The one model client. */
import OpenAI from 'openai';
import * as z from 'zod/mini';
import { redact } from '../redact/redactor.js';
import type { ModelCall, ModelContext } from './types.js';

export async function askModel<Reply>({ model }: ModelContext, call: ModelCall<Reply>): Promise<Reply> {
  const client = new OpenAI({ baseURL: model.baseURL, apiKey: 'none', timeout: model.timeoutMs });
  const completion = await client.chat.completions.create({
    model: model.name,
    messages: [
      { role: 'system', content: call.system },
      { role: 'user', content: redact(call.user) },
    ],
    response_format: {
      type: 'json_schema',
      json_schema: { name: 'reply', strict: true, schema: z.toJSONSchema(call.schema) },
    },
  });
  const reply = call.schema.parse(JSON.parse(completion.choices[0]?.message.content ?? ''));
  const objection = call.objection?.(reply);
  if (objection) throw new Error(objection);
  return reply;
}

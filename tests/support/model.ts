// A scripted OpenAI-compatible endpoint on loopback. It proves plumbing and guards, not accuracy.
import { json } from 'node:stream/consumers';
import { listen } from './site.ts';

/** The number of the first line of a prompt's list that holds `text`, or null. */
export function numberOf(prompt, text) {
  const line = prompt.split('\n').find((one) => /^\d+\. /.test(one) && one.includes(text));
  return line ? parseInt(line) : null;
}

/**
 * `script` gets `{ user, system, body, request, response }`. It returns the reply as an object or a string,
 * or undefined if it answers through `response` itself.
 */
export async function scriptedModel(script) {
  const model = { script, requests: [] };
  const { url } = await listen(async (request, response) => {
    const body = await json(request);
    const contentOf = (role) => body.messages.find((message) => message.role === role)?.content ?? '';
    const asked = { body, user: contentOf('user'), system: contentOf('system'), headers: request.headers };
    model.requests.push(asked);
    const reply = await model.script({ ...asked, request, response });
    if (reply === undefined) return;
    const message = { role: 'assistant', content: typeof reply === 'string' ? reply : JSON.stringify(reply) };
    response.writeHead(200, { 'content-type': 'application/json' });
    response.end(
      JSON.stringify({
        model: body.model,
        choices: [{ index: 0, message, finish_reason: 'stop' }],
        usage: { prompt_tokens: 100, completion_tokens: 10 },
      }),
    );
  });
  return Object.assign(model, {
    url: `${url}/v1`,
    env: { OPENAI_BASE_URL: `${url}/v1`, INTENTWRIGHT_MODEL: 'scripted' },
  });
}

// A scripted model for agents: each role has its turns, and everything that reaches the endpoint is kept.
import fs from 'node:fs';
import { scriptedModel } from '../support/model.ts';

export const call = (name, input = {}) => ({ name, input });
export const spawn = (id, brief = `Work as ${id}`) => call('spawn_subagent', { skill_id: id, brief });
export const finish = (summary = 'Finished.', works) => call('finish', { summary, works });
export const open = (url, user) => call('browser_open', { url, user });
export const steps = (...list) => call('browser_steps', { steps: list });
export const http = (method, url, rest) => call('http_request', { method, url, ...rest });
export const report = (where, title, evidence, severity = 'high') =>
  call('report_finding', {
    where,
    title,
    evidence,
    severity,
    category: 'functional',
    expected: 'Something else',
    actual: evidence,
    steps: [`Open ${where}`],
  });

export const skillFile = (id, front = '', body = `Instructions of ${id}.`) => ({
  [`.intentwright/skills/${id}.skill.md`]: `---\nid: ${id}\ndescription: Tests ${id}\n${front}\n---\n${body}\n`,
});

/**
 * `roles` maps `coordinator` or a skill's name to its turns, or to a function of the turn's number.
 * A turn is a text, a list of calls, or a function that is given the request and returns either.
 */
export async function cast(roles) {
  const asked = {};
  const model = await scriptedModel(async (request) => {
    const role = /^# Your skill: (.*)$/m.exec(request.system)?.[1] ?? 'coordinator';
    const tools = (request.body.tools ?? []).map((tool) => tool.function.name);
    const number = (asked[role] ??= []).push({ ...request, tools }) - 1;
    const written = typeof roles[role] === 'function' ? roles[role](number) : (roles[role]?.[number] ?? 'Done.');
    const turn = typeof written === 'function' ? await written(request) : written;
    if (!Array.isArray(turn)) return turn;
    const calls = turn.map(({ name, input }, i) => ({
      id: `${role}-${number}-${i}`,
      type: 'function',
      function: { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
    }));
    const message = { role: 'assistant', content: null, tool_calls: calls };
    request.response.writeHead(200, { 'content-type': 'application/json' });
    const usage = { prompt_tokens: 100, completion_tokens: 10 };
    request.response.end(JSON.stringify({ choices: [{ index: 0, message, finish_reason: 'tool_calls' }], usage }));
  });
  /** What the model was told of each call that it made in that turn. */
  const results = (role, turn) =>
    asked[role][turn + 1].body.messages
      .filter((message) => message.tool_call_id?.startsWith(`${role}-${turn}-`))
      .map(({ content }) => content);
  return Object.assign(model, { asked, results });
}

export async function chat(project, model, args = ['Test the app'], env = {}) {
  const { code, output } = await project.cli(['chat', '--json', ...args], { ...model.env, ...env });
  const at = output.search(/^\{$/m);
  if (at < 0) throw new Error(output);
  return { code, warnings: output.slice(0, at), ...JSON.parse(output.slice(at)) };
}

export const eventsOf = (project, job) =>
  fs
    .readFileSync(project.path(`.intentwright/state/events/${job}.jsonl`), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

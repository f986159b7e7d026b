// Stagehand with its action cache on, in a browser of its own. A script on loopback plays its model while it records.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { createRequire } from 'node:module';
import path from 'node:path';
import { json } from 'node:stream/consumers';

/** The id of the first element with `role` at or after the line of the page's tree that has `text`. */
function elementId(prompt, role, text) {
  const lines = prompt.split('\n').filter((line) => /^\s*\[\d+-\d+\]/.test(line));
  const from = lines.findIndex((line) => line.trimEnd().endsWith(`: ${text}`));
  return /\d+-\d+/.exec(lines.slice(from).find((line) => line.includes(role)))[0];
}

export async function openStagehand(folder, launchOptions) {
  const load = createRequire(path.join(folder, 'package.json'));
  const { Stagehand, CustomOpenAIClient } = load('@browserbasehq/stagehand');
  const { OpenAI } = createRequire(load.resolve('@browserbasehq/stagehand'))('openai');
  let answer;
  const server = http.createServer(async (request, response) => {
    const { messages } = await json(request);
    if (!answer) return response.writeHead(400).end('a timed step called the model');
    const { role, text, method, value } = answer;
    const id = elementId(messages.map(({ content }) => content).join('\n'), role, text);
    const action = { elementId: id, description: text, method, arguments: value ? [value] : [] };
    const choices = [{ message: { role: 'assistant', content: JSON.stringify({ action, twoStep: false }) } }];
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ choices, usage: {} }));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const client = new OpenAI({ apiKey: 'unused', baseURL: `http://127.0.0.1:${server.address().port}/v1` });
  const stagehand = new Stagehand({
    env: 'LOCAL',
    verbose: 0,
    disablePino: true,
    disableAPI: true,
    cacheDir: fs.mkdtempSync('stagehand-'),
    llmClient: new CustomOpenAIClient({ modelName: 'scripted', client }),
    localBrowserLaunchOptions: {
      ...launchOptions,
      headless: true,
      args: [...launchOptions.args, '--no-sandbox'],
      viewport: { width: 1280, height: 720 },
    },
  });
  await stagehand.init();
  const act = async (instruction, variables) => {
    const { success, message } = await stagehand.act(instruction, { variables });
    if (!success) throw new Error(message);
  };
  return {
    page: stagehand.context.pages()[0],
    act,
    async record(instruction, element, variables) {
      answer = element;
      await act(instruction, variables);
      answer = undefined;
    },
    close: () => stagehand.close(),
  };
}

// Starts the real `intentwright serve` on a free loopback port.
import { once } from 'node:events';
import { WebSocket } from 'ws';

export const TOKEN = 'a-token-for-these-tests';

export async function startServer(project, env = { INTENTWRIGHT_TOKEN: TOKEN }) {
  const { child, done } = project.start(
    project.path('node_modules/intentwright/dist/cli.js'),
    ['serve', '--port', '0'],
    env,
  );
  process.on('exit', () => child.kill());
  const [greeting] = await Promise.race([
    once(child.stdout, 'data'),
    done.then(({ output }) => Promise.reject(new Error(output))),
  ]);
  const url = /Listening at (\S+)/.exec(greeting)[1];
  const token = env.INTENTWRIGHT_TOKEN ?? /Token: (\S+)/.exec(greeting)[1];
  const authorization = `Bearer ${token}`;

  async function call(method, path, body, headers) {
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    const response = await fetch(url + path, { method, body: text, headers: { authorization, ...headers } });
    return { status: response.status, body: await response.json() };
  }

  /** Rejects if the server refuses. `until` resolves with the first event, past or to come, that passes the test. */
  async function follow(query = '?since=0', headers = { authorization }) {
    const socket = new WebSocket(`${url.replace('http', 'ws')}/events${query}`, { headers });
    const events = [];
    socket.on('message', (data) => events.push(JSON.parse(data)));
    await once(socket, 'open');
    const until = async (test) => {
      while (!events.some(test)) await once(socket, 'message');
      return events.find(test);
    };
    return { socket, events, until };
  }

  const stop = (signal = 'SIGTERM') => child.kill(signal) && done;
  return { url, token, greeting: String(greeting), child, call, follow, stop };
}

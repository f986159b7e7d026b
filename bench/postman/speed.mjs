// Times `intentwright import --no-verify` on collections of growing size: node bench/postman/speed.mjs
import { once } from 'node:events';
import http from 'node:http';
import { collection, folder, json, request, status } from '../../fixtures/postman/build.mjs';
import { filesOf } from '../../tests/postman/outcomes.mjs';
import { Project } from '../apps/project.mjs';

const server = http.createServer((_request, response) => response.end()).unref();
await once(server.listen(0, '127.0.0.1'), 'listening');
const url = `http://127.0.0.1:${server.address().port}`;

const life = (n) =>
  folder(`Thing ${n}`, [
    request('Create', `POST {{url}}/things${n}`, {
      body: json({ name: '{{$randomWord}}', password: `pass-${n}-word` }),
      after: `${status(201)}pm.environment.set("id${n}", pm.response.json().id);`,
    }),
    ...['GET', 'PUT', 'GET', 'DELETE'].map((method) =>
      request(method, `${method} {{url}}/things${n}/{{id${n}}}`, {
        after: `${status(200)}pm.test("Is it", () => pm.expect(pm.response.json()).to.have.property("id").that.is.a("number"));`,
      }),
    ),
  ]);

for (const requests of [10, 500, 5000]) {
  const sample = {
    collection: collection(
      'Things',
      Array.from({ length: requests / 5 }, (_, n) => life(n)),
    ),
  };
  const project = new Project(filesOf({ sample }, url), { wrap: true });
  const started = performance.now();
  const { code, output } = await project.cli(['import', '--no-verify']);
  if (code !== 0) throw new Error(output);
  console.log(`${requests} requests: ${((performance.now() - started) / 1000).toFixed(1)} s`);
}

// The load test of the generate project.
import { expect, test } from 'vitest';
import { Project } from '../support/project.ts';
import { listen } from '../support/site.ts';

const settings = (load) => ({ 'intentwright.config.yaml': JSON.stringify({ generate: { start: [], load } }) });

test('it stops early when the app fails, fails its unit and is recorded', async () => {
  let count = 0;
  const { url } = await listen((request, response) =>
    response.writeHead(request.url === '/list' && ++count > 3 ? 503 : 200).end(),
  );
  const project = new Project(settings({ paths: ['/list'], seconds: 300, requestsPerSecond: 20 }), {
    wrap: true,
    use: { baseURL: url },
  });
  const { code, output } = await project.test(['--project', 'generate']);
  expect([code, output]).toEqual([1, expect.stringContaining('It stopped early, since most requests failed.')]);
  expect(count).toBeLessThan(100);
  expect((await project.cli(['findings'])).output).toContain('Requests fail under load');
}, 120_000);

test('its bounds cannot be set past their limits, nor its paths to another host', async () => {
  const project = new Project(settings({ paths: ['//elsewhere/'], seconds: 301, requestsPerSecond: 201 }), {
    wrap: true,
  });
  const { output } = await project.test(['--list']);
  for (const complaint of ['must be a path of the app', 'must be 300 or less', 'must be 200 or less'])
    expect(output).toContain(complaint);
});

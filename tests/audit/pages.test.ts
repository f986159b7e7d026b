// The audits of explored pages, on a small site whose faults can be switched on.
import { beforeAll, expect, test } from 'vitest';
import { Project } from '../support/project.ts';
import { listen } from '../support/site.ts';

const faults = new Set();
const on = (fault, faulty, healthy = '') => (faults.has(fault) ? faulty : healthy);
const SHIFT = `setTimeout(() => document.body.insertAdjacentHTML('afterbegin', '<div style="height:400px"></div>'), 200);`;
const LEAK = `const kept = []; addEventListener('click', () => kept.push(new Uint8Array(1e6)));`;
// The picture has no text on any page, from the start.
const layout = (main) => `<!doctype html><html lang="en"><title>Site</title><body style="margin:0">
<nav><a href="/">Home</a> <a href="/notes">Notes</a> <img src="data:," width="9" height="9"></nav><main style="height:600px;background:#eee">${main}</main>
<script>${on('shift', SHIFT)}${on('leak', LEAK)}
const asked = document.querySelector('output');
if (asked) asked.${on('echo', 'innerHTML', 'textContent')} = new URLSearchParams(location.search).get('q');</script>`;

function handle(request, response) {
  const { pathname } = new URL(request.url, 'http://site');
  const headers = { 'content-type': 'text/html', ...on('headers', {}, { 'x-content-type-options': 'nosniff' }) };
  const send = (status, main) => response.writeHead(status, headers).end(layout(main));
  const mayEnter = request.headers.authorization === 'Bearer sample-token-1234' || faults.has('open');
  if (pathname === '/notes') return mayEnter ? send(200, '<h1>Notes</h1>') : send(401, '<h1>No entry</h1>');
  if (pathname !== '/') return send(404, '<h1>Not found</h1>');
  const field = on('label', '<input name="q">', '<label>Words <input name="q"></label>');
  return send(200, `<h1>Home</h1><form>${field}</form><output></output><details><summary>More</summary>Text</details>`);
}

let project, drafts, findings;

beforeAll(async () => {
  const { url } = await listen(handle);
  const settings = {
    environments: { local: { users: { reader: { headers: { Authorization: 'Bearer sample-token-1234' } } } } },
    generate: {
      accessibility: { pages: 2 },
      performance: {
        pages: 1,
        budgets: { lcp: 60_000, inp: 60_000 },
        flows: [{ name: 'folding', path: '/', steps: ['click More'], rounds: 3, kilobytes: 400 }],
      },
    },
  };
  const config = { wrap: true, timeout: 60_000, use: { baseURL: url, actionTimeout: 20_000 } };
  project = new Project({ 'intentwright.config.yaml': JSON.stringify(settings) }, config);
  const { output } = await project.cli(['explore', '--json']);
  ({ drafts, findings } = JSON.parse(output.slice(output.search(/^\{$/m))));
}, 300_000);

test('a fault of the layout is one finding with one failing draft, and a missing header is a finding alone', () => {
  expect(findings).toMatchObject([
    { category: 'accessibility', title: expect.stringContaining('image-alt'), actual: 'Broken on /, /notes, by img.' },
    { severity: 'low', title: 'Security headers are missing: x-frame-options, content-security-policy' },
  ]);
  expect(drafts.written.filter(({ state }) => state !== 'verified')).toMatchObject([
    { title: '/ meets the rule image-alt' },
  ]);
});

test('each later fault fails its draft, and no other', async () => {
  for (const fault of ['shift', 'leak', 'echo', 'headers', 'open', 'label']) faults.add(fault);
  const { tests } = await project.test(['--project', 'drafts', '--grep', '@security|@accessibility|@performance']);
  const outcomes = Object.fromEntries(
    Object.entries(tests).map(([title, { error, status }]) => [title, error || status]),
  );
  expect(outcomes).toEqual({
    '/ breaks no further rule of WCAG 2.1 AA': expect.stringMatching(/label \(critical\)[^]*input/),
    '/notes breaks no further rule of WCAG 2.1 AA': 'passed',
    '/ meets the rule image-alt': expect.stringContaining('image-alt'),
    '/ is within its budget for LCP, CLS, INP': expect.stringContaining(
      'Cumulative Layout Shift is over its budget of 0.1',
    ),
    'folding leaves no memory behind': expect.stringMatching(/by (?:[89]|1\d)\d\d KB/),
    '/ escapes what it is asked for': expect.stringContaining('shows its input as markup'),
    '/notes is closed to guests': expect.stringContaining('should be refused'),
    'the app sends x-content-type-options': expect.stringContaining('missing: x-content-type-options'),
    'the app is not open to any origin with credentials': 'passed',
    'error pages show no stack trace and no markup': 'passed',
  });
}, 300_000);

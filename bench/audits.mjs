// What the audits catch, and whether they cry wolf: node bench/audits.mjs shop|notebook|pages|cost|gitea|skills [--only FAULT] [--quick] [--verbose]
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { handle } from '../fixtures/shop/app.mjs';
import shopFaults from '../fixtures/shop/faults.json' with { type: 'json' };
import { DOCUMENT, FAULTS, notebook, USERS } from '../tests/audit/notebook.mjs';
import { startGitea } from './apps/gitea.mjs';
import { Project } from './apps/project.mjs';
import { listen } from './apps/sites.mjs';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { verbose: { type: 'boolean' }, only: { type: 'string' }, quick: { type: 'boolean' } },
});
const AUDITS = '@security|@accessibility|@performance';
const SHOP_USERS = Object.fromEntries(
  ['customer', 'admin', 'jordan'].map((name) => [
    name,
    { username: `${name}@example.test`, password: `${name}-demo-pass` },
  ]),
);

function projectFor(url, users, generate = {}, files = {}) {
  const settings = JSON.stringify({ environments: { local: { writes: true, users } }, generate });
  const config = {
    wrap: true,
    timeout: 60_000,
    expect: { timeout: 5000 },
    use: { baseURL: url, actionTimeout: 10_000 },
  };
  return new Project({ 'intentwright.config.yaml': settings, ...files }, config);
}

async function resultOf(project, command, env) {
  const { output } = await project.cli([...command, '--json'], env);
  if (!/^\{$/m.test(output)) throw new Error(output);
  return JSON.parse(output.slice(output.search(/^\{$/m)));
}

async function generate(url, users, command, settings, files) {
  const project = projectFor(url, users, settings, files);
  const started = performance.now();
  const { drafts, findings, summary } = await resultOf(project, command);
  const isAudit = (text) => /security|accessibility|performance/i.test(text);
  const written = drafts.written.filter(({ file }) => isAudit(file));
  const dropped = drafts.dropped.filter(({ what }) => isAudit(what));
  const found = findings.filter(({ category }) => isAudit(category));
  const failing = written.filter(({ state }) => state === 'failing');
  const seconds = Math.round((performance.now() - started) / 1000);
  if (values.verbose)
    console.log(
      project.dir,
      summary,
      written.map(({ title }) => title),
      dropped,
      drafts.skipped.filter(({ what }) => /audit|test/i.test(what)),
      found,
    );
  const line = `${written.length} audit drafts, ${failing.length} failing, ${dropped.length} dropped, ${found.length} findings, ${seconds} s in all`;
  return { project, found, line };
}

async function failures(project) {
  const { tests } = await project.test(['--project', 'drafts', '--grep', AUDITS]);
  return Object.entries(tests).filter(([, { status }]) => status !== 'passed' && status !== 'skipped');
}

/** Drafts made on the healthy app are run against each fault. With `again`, they are also made with the fault on. */
async function measure({ make, set, faults, again }) {
  set('');
  const { project, line, found } = await make();
  console.log(
    `Healthy: ${line}`,
    found.map(({ title }) => title),
  );
  for (const round of [1, 2]) console.log(`Run ${round}: ${(await failures(project)).length} false alarms`);
  for (const fault of faults.filter((one) => new RegExp(values.only ?? '').test(one))) {
    set(fault);
    const caught = await failures(project);
    const fresh = again && !values.quick && (await make());
    console.log(
      `${fault}: fails ${caught.length} drafts${fresh ? `; generating with it on finds: ${fresh.found.map(({ title }) => title).join('; ') || 'nothing'}` : ''}`,
    );
  }
}

async function shop() {
  let switches = '';
  const { url } = await listen((request, response) => {
    request.headers['x-shop-switches'] = switches;
    return handle(request, response);
  });
  return { url, set: (fault) => (switches = fault) };
}

const APPS = {
  async shop() {
    const { url, set } = await shop();
    const files = { 'openapi.yaml': fs.readFileSync(new URL('../fixtures/shop/public/openapi.yaml', import.meta.url)) };
    const faults = [
      ...Object.keys(shopFaults.authorisation),
      'privileged-field',
      'stack-trace',
      'open-cors',
      'missing-headers',
    ];
    await measure({
      make: () => generate(url, SHOP_USERS, ['import', 'openapi.yaml'], {}, files),
      set,
      faults,
      again: true,
    });
  },
  async notebook() {
    const app = notebook();
    const { url } = await listen(app.handle);
    const make = () => generate(url, USERS, ['import', 'api.json'], {}, { 'api.json': JSON.stringify(DOCUMENT) });
    await measure({ make, set: (fault) => (app.faults = new Set([fault])), faults: Object.keys(FAULTS), again: true });
  },
  async pages() {
    const { url, set } = await shop();
    const flows = [{ name: 'opening a dialog', path: '/addresses', steps: ['click the first Delete', 'press Escape'] }];
    const faults = Object.keys(shopFaults.audit).filter((fault) => fault !== 'privileged-field');
    await measure({
      make: () => generate(url, SHOP_USERS, ['explore'], { performance: { pages: 1, flows } }),
      set,
      faults,
    });
  },
  async cost() {
    const { url } = await shop();
    for (const settings of [{}, { security: false, accessibility: false, performance: false }])
      console.log(JSON.stringify(settings), (await generate(url, SHOP_USERS, ['explore'], settings)).line);
  },
  /** Needs a model, which INTENTWRIGHT_MODEL and OPENAI_BASE_URL name. */
  async skills() {
    const { url, set } = await shop();
    const faults = [
      'edits-any-address',
      'privileged-field',
      'unescaped-echo',
      'open-cors',
      'unlabelled-fields',
      'layout-shift',
    ];
    set(faults.join());
    const env = Object.fromEntries(
      Object.entries(process.env).filter(([name]) => /^(?:INTENTWRIGHT|OPENAI)_/.test(name)),
    );
    const brief =
      'Audit the security, exposure, accessibility and performance of the shop. Its contract is at /openapi.yaml.';
    const { findings, usage, status } = await resultOf(projectFor(url, SHOP_USERS), ['chat', brief], env);
    console.log(
      `${status}, ${usage.calls} calls. Switched on: ${faults.join(', ')}`,
      findings.map(({ title }) => title),
    );
  },
  async gitea() {
    const { url, users, stop } = await startGitea();
    const people = { tester: users.tester, other: users.other, admin: users.admin };
    const command = values.only === 'pages' ? ['explore'] : ['import', '/swagger.v1.json'];
    const { line, found } = await generate(url, people, command, { users: ['tester'] }).finally(stop);
    console.log(
      line,
      found.map(({ title, where }) => `${where}: ${title}`),
    );
  },
};

for (const name of positionals.length > 0 ? positionals : ['shop', 'notebook', 'pages', 'cost']) {
  console.log(`\n${name}`);
  await APPS[name]();
}
process.exit();

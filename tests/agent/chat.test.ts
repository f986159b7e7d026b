// The coordinator, through the chat command and the requests that reach the endpoint.
import { beforeAll, describe, expect, test } from 'vitest';
import { configFor, Project } from '../support/project.ts';
import { serve } from '../support/site.ts';
import { call, cast, chat, eventsOf, finish, http, open, report, skillFile, spawn } from './cast.ts';

const guidance = (folder, agents, body) => ({
  [`.intentwright/skills/${folder}/SKILL.md`]: `---\nname: ${folder.split('/').at(-1)}\ndescription: About ${folder}\n${agents}\n---\n${body}`,
});
const invoke = (id, brief) => call('invoke_skill', { skill_id: id, brief });
const enumOf = ({ body }) => body.tools[0].function.parameters.properties.skill_id.enum;

let site, project;

beforeAll(async () => {
  site = await serve({
    '/cart': '<p>Total: 99</p>',
    '/set': '<script>document.cookie = "mine=yes"</script>',
    '/get': '<script>document.write("Jar: [" + document.cookie + "]")</script>',
  });
  project = new Project(
    {
      '.intentwright/memory/project.md': 'Prices are in euros.',
      '.intentwright/memory/workflow_rules.md': 'Never order on Sundays.',
      '.intentwright/memory/ui_behavior.md': 'Only found by searching.',
      ...guidance('z/alpha', '', 'Second guidance.'),
      ...guidance('a/beta', 'agents: [explore]', 'Third guidance.'),
      ...guidance('a/alpha', 'agents: [explore, triage]', 'First guidance.'),
      ...guidance('steps', 'agents: [intent]', 'For steps alone.'),
      ...skillFile('api', 'name: ours', 'Our own way with APIs.'),
      ...skillFile('left', 'thinking: high'),
      ...skillFile('right', 'planFirst: true'),
      ...skillFile('lead', 'tools: { categories: [orchestration] }'),
      ...skillFile('slow', 'maxIterations: 1'),
      '.intentwright/skills/broken.skill.md': 'No front matter.',
      'notes.md': '\ufeffFrom the file.\r\n',
    },
    { wrap: true, use: { baseURL: site.url } },
  );
});

describe('a brief', () => {
  let model, result;
  beforeAll(async () => {
    // Neither sub-agent gets its first answer until both have asked.
    let arrived = 0;
    let release;
    const both = new Promise((resolve) => (release = resolve));
    const together = (turn) => async () => {
      if (++arrived === 2) release();
      await both;
      return turn;
    };
    const edit = () => {
      project.write({ ...skillFile('late'), ...skillFile('api', 'name: ours', 'Edited meanwhile.') });
      return [open('/set')];
    };
    model = await cast({
      coordinator: [
        [invoke('api', 'Look inline')],
        [invoke('late', 'Look again')],
        [spawn('left', 'Left brief'), spawn('right', 'Right brief')],
        [spawn('lead'), spawn('slow', 'Too much')],
        'All told.',
      ],
      ours: [edit, [finish('Inline is done.')]],
      late: [[open('/get')], [finish('Fine.', [{ where: `${site.url}/cart`, what: 'The cart total is right' }])]],
      left: [
        together([open('/get'), http('GET', '/cart')]),
        [report('/cart', 'The cart total is wrong', 'Total: 99'), finish('Left is done.')],
      ],
      right: [
        together('1. Look at the cart.'),
        [http('GET', '/cart')],
        [
          report('GET /cart/', 'Wrong total', 'Total: 99', 'low'),
          report('/cart', 'No currency sign', 'Total: 99', 'low'),
          finish(),
        ],
      ],
      lead: [[spawn('lead')], [spawn('lead')]],
      slow: [[call('memory_search', { query: 'x' })]],
    });
    result = await chat(project, model, ['Test the cart', '--prompt', 'From the flag.', '--prompt-file', 'notes.md']);
  });

  test('every request has the memory, then the guidance in order, then the prompts', () => {
    const order =
      /in euros[^]*on Sundays[^]*alpha \(.intentwright\/skills\/a\/alpha\/SKILL.md\)\nAbout a\/alpha\n\nFirst[^]*Second[^]*Third[^]*From the file.\n[^]*From the flag/;
    expect(model.requests.length).toBeGreaterThan(15);
    for (const { system } of model.requests) {
      expect(system).toMatch(order);
      expect(system).not.toMatch(/For steps alone|Only found by searching/);
    }
    expect(result.warnings.match(/warning: .*broken.skill.md: skipped: it has no front matter/g)).toHaveLength(1);
  });

  test("an inline skill takes over the coordinator's prompt, conversation and browser until it ends", () => {
    const [first] = model.asked.ours;
    expect(first.system).toContain('Our own way with APIs.');
    expect(first.system).not.toMatch(/You lead the testing|Start from the contract/);
    expect(first.user).toBe('Test the cart');
    expect(first.body.messages.at(-1).content).toContain('Look inline');
    expect(model.results('late', 0)[0]).toContain('Jar: [mine=yes]');
    expect(model.asked.coordinator[1].system).toMatch(/^You lead the testing/);
    expect(model.asked.coordinator[1].body.messages.at(-1).content).toContain('Inline is done.');
  });

  test('a new or edited skill counts from the next turn', () => {
    expect(enumOf(model.asked.coordinator[0])).not.toContain('late');
    expect(enumOf(model.asked.coordinator[1])).toContain('late');
    expect(model.asked.ours[1].system).toContain('Edited meanwhile.');
  });

  test('sub-agents run at once, each with its own conversation and browser, and only their results come back', () => {
    expect(model.asked.left[0].body.messages.slice(1)).toEqual([{ role: 'user', content: 'Left brief' }]);
    expect(model.results('left', 0)[0]).toContain('Jar: []');
    expect(JSON.parse(model.results('coordinator', 2)[0])).toMatchObject({ status: 'done', summary: 'Left is done.' });
    expect(JSON.stringify(model.asked.coordinator.at(-1).body)).not.toContain('Jar: []');
  });

  test('duplicates are dropped and disagreements named', () => {
    expect(result.findings.map(({ title, by }) => [title, by])).toEqual([
      ['The cart total is wrong', ['left#3', 'right#4']],
      ['No currency sign', ['right#4']],
    ]);
    expect(result.disagreements).toEqual([
      '"The cart total is wrong" is high to left#3 and low to right#4.',
      'At /cart, left#3, right#4 found "The cart total is wrong", but late#2 found that "The cart total is right".',
    ]);
  });

  test('thinking, planFirst and the depth bound shape the requests', () => {
    expect([model.asked.left[0], model.asked.right[0]].map(({ body }) => body.reasoning_effort)).toEqual([
      'high',
      undefined,
    ]);
    expect(model.asked.right.map(({ tools }) => tools.length > 0)).toEqual([false, true, true]);
    expect(model.asked.lead[0].tools).toEqual(['invoke_skill', 'spawn_subagent', 'finish']);
    expect(model.asked.lead[1].tools).toEqual(['finish']);
    expect(result.tasks.filter(({ skill }) => skill === 'lead')).toHaveLength(2);
  });
});

test('a later job is routed by the record, does without a refused effort, and keeps its work when the budget ends', async () => {
  project.write({ 'intentwright.config.yaml': 'budget: { tokens: 50000 }' });
  const costly = ({ response }) => {
    const message = { role: 'assistant', content: 'Spent.' };
    response.writeHead(200, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ choices: [{ message }], usage: { prompt_tokens: 50_000, completion_tokens: 1 } }));
  };
  const model = await cast({
    coordinator: [[spawn('left')]],
    left: [[http('GET', '/cart')], [report('/cart', 'Odd total \x1b[2J', 'Total: 99')], costly],
  });
  const { script } = model;
  model.script = (asked) => {
    if (asked.body.reasoning_effort === 'none') return script(asked);
    asked.response.writeHead(400).end('{"error":{"message":"Function tools need reasoning_effort none"}}');
  };
  const { code, output } = await project.cli(['chat', '--prompt', 'Again'], model.env);
  expect(code).toBe(1);
  expect(output).toMatch(/left#1 > http_request[^]*budget is used up[^]*1\. \[high\] Odd total[^]*left#1, done: Spent/);
  expect(output).toMatch(/^over-budget: 1 finding, /m);
  const efforts = model.requests.map(({ body }) => body.reasoning_effort);
  expect(efforts).toEqual([undefined, 'none', 'high', undefined, 'none', 'none', 'none']);
  const skills = model.asked.coordinator[0].system.match(/^- \w+: .*/gm);
  expect(skills.at(0)).toMatch(/^- lead: .*finished 2 of its last 2/);
  expect(skills.at(-1)).toMatch(/^- slow: .*finished 0 of its last 1.*ended out-of-turns on "Too much"/);
});

test('the turns of a job and its rate of requests are bounded', async () => {
  project.write({ 'intentwright.config.yaml': 'agent: { turns: 3, parallel: 1, requestsPerSecond: 2 }' });
  const times = [];
  site.pages['/paced'] = (_request, response) => response.end(String(times.push(performance.now())));
  let released;
  const model = await cast({
    coordinator: [[spawn('left'), spawn('late')]],
    left: () => () => {
      released ??= performance.now();
      return [http('GET', '/paced'), http('GET', '/paced')];
    },
  });
  const result = await chat(project, model);
  expect([result.status, model.requests.length, model.asked.late]).toEqual(['out-of-turns', 3, undefined]);
  // A slow machine only makes this longer.
  expect(times[3] - released).toBeGreaterThan(1450);
});

test.skipIf(process.platform === 'win32')('an interrupted job keeps its findings', async () => {
  project.write({ 'intentwright.config.yaml': '' });
  const model = await cast({
    coordinator: [[spawn('left')]],
    left: [[http('GET', '/cart')], [report('/cart', 'Kept', 'Total: 99')], () => void child.kill('SIGINT')],
  });
  const { child, done } = project.start(
    project.path('node_modules/intentwright/dist/cli.js'),
    ['chat', 'Go', '--json'],
    model.env,
  );
  const { code, output } = await done;
  const result = JSON.parse(output.slice(output.search(/^\{$/m)));
  expect([code, result.status, result.findings[0].title]).toEqual([1, 'interrupted', 'Kept']);
  expect(eventsOf(project, result.job).at(-1)).toMatchObject({
    type: 'scan.finished',
    result: { status: 'interrupted' },
  });
});

test('an answer with no work behind it is not a pass', async () => {
  const result = await chat(project, await cast({ coordinator: ['All is well.'] }));
  expect(result).toMatchObject({ code: 1, status: 'incomplete', summary: 'All is well.' });
});

test('what keeps a job from starting is said plainly', async () => {
  const model = await cast({});
  const refusal = async (args, env = model.env) => {
    const { code, output } = await project.cli(['chat', ...args], env);
    expect(code, output).toBe(2);
    return output;
  };
  expect(await refusal([])).toContain('Say what to test');
  expect(await refusal(['Go'], {})).toContain('Chat needs a model');
  expect(await refusal(['Go', '--prompt-file', 'gone.md'])).toContain('gone.md, which does not exist');
  project.write({ 'plain.config.ts': configFor(), 'nowhere.config.ts': configFor({ wrap: true }) });
  expect(await refusal(['Go', '-c', 'plain.config.ts'])).toContain('Wrap the config in withIntent');
  expect(await refusal(['Go', '-c', 'nowhere.config.ts'])).toContain('The app has no address');
  expect(model.requests).toEqual([]);
});

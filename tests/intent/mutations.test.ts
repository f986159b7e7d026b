// Generated pages, changed in generated ways. A step reaches its own control or none.
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { scriptedModel } from '../support/model.ts';
import { Project, specOf } from '../support/project.ts';
import { serve } from '../support/site.ts';

const LABELS = [
  'Save',
  'Save as',
  'Delete',
  'Delete all',
  'Edit',
  'Send invite',
  'Send',
  'Archive',
  'Reply all',
  'Reply',
  'Sign in',
  'Sign up',
];
const TITLES = ['Ann', 'Anna', 'Ann Lee', 'Order 12', 'Order 123', 'Billing', 'Shipping', 'Tom Reed'];

const LAYOUTS = {
  table: {
    scope: 'in the row for {title}',
    around: (groups) => `<table>${groups}</table>`,
    group: (title, controls) => `<tr><td>${title}</td><td>${controls}</td></tr>`,
  },
  list: {
    scope: 'next to {title}',
    around: (groups) => `<ul>${groups}</ul>`,
    group: (title, controls) => `<li><span>${title}</span> ${controls}</li>`,
  },
  blocks: {
    scope: 'in the row for {title}',
    around: (groups) => `<div>${groups}</div>`,
    group: (title, controls) => `<div><span>${title}</span> ${controls}</div>`,
  },
  sections: {
    scope: 'in the {title} section',
    around: (groups) => groups,
    group: (title, controls) => `<section><h2>${title}</h2>${controls}</section>`,
  },
  headings: {
    scope: 'in the {title} section',
    around: (groups) => groups,
    group: (title, controls) => `<h2>${title}</h2><p>${controls}</p>`,
  },
};

const TAGS = {
  button: (attributes, label) => `<button ${attributes}>${label}</button>`,
  link: (attributes, label) => `<a href="#" ${attributes}>${label}</a>`,
  span: (attributes, label) => `<span style="cursor:pointer; padding:4px" ${attributes}>${label}</span>`,
};
const WORDINGS = {
  same: (label) => label,
  capitals: (label) => label.toUpperCase(),
  ellipsis: (label) => `${label}…`,
  badge: (label) => `${label} <span class="badge">7</span>`,
  icon: (label) => `<svg width="16" height="16" role="img" aria-label="${label}"><rect width="16" height="16"/></svg>`,
};

const look = fc.record({
  tag: fc.constantFrom(...Object.keys(TAGS)),
  wording: fc.constantFrom(...Object.keys(WORDINGS)),
  reversed: fc.boolean(),
  wrapped: fc.boolean(),
  shadow: fc.boolean(),
  id: fc.nat(999),
});

const SAMPLES = fc
  .sample(
    fc.record({
      layout: fc.constantFrom(...Object.keys(LAYOUTS)),
      titles: fc.shuffledSubarray(TITLES, { minLength: 1, maxLength: 5 }),
      labels: fc.shuffledSubarray(LABELS, { minLength: 1, maxLength: 4 }),
      redesign: look,
      loses: fc.constantFrom('control', 'control', 'group'),
    }),
    { seed: 11, numRuns: Number(process.env.MUTATION_RUNS ?? 24) },
  )
  .map((sample, i) => ({ ...sample, path: `/${i.toString(2).replaceAll('0', 'a').replaceAll('1', 'b')}` }));

const FIRST_LOOK = { tag: 'button', wording: 'same', id: 0 };

/** The target is the first label in the first group. `instead` says what stands in its place. */
function render({ layout, titles, labels, loses }, { tag, wording, reversed, wrapped, shadow, id }, instead) {
  const ordered = (items) => (reversed ? items.toReversed() : items).join(' ');
  const groups = titles.map((title, g) => {
    const controls = labels.map((original, c) => {
      const label = g + c === 0 && instead !== undefined ? instead : original;
      const control =
        label &&
        TAGS[tag](`id="c${id + g * 10 + c}" class="x${id}" data-does="${label} / ${title}"`, WORDINGS[wording](label));
      return wrapped ? `<span><span>${control}</span></span>` : control;
    });
    return g === 0 && instead === '' && loses === 'group' ? '' : LAYOUTS[layout].group(title, ordered(controls));
  });
  const content = LAYOUTS[layout].around(ordered(groups));
  return `<h1>Page</h1>${shadow ? `<div><template shadowrootmode="open">${content}</template></div>` : content}`;
}

const SPEC = specOf(
  Object.fromEntries(
    [0, 1].map((half) => [
      `half ${half}`,
      SAMPLES.filter((_, i) => i % 2 === half)
        .map(
          ({ path, layout, labels, titles }) => `await page.goto('${path}');
          await intent('click ${labels[0]} ${LAYOUTS[layout].scope}', { title: '${titles[0]}' }, { timeout: Number(process.env.WAIT) })
            .catch((error) => page.evaluate((what) => did(what), 'failed: ' + error.message));`,
        )
        .join('\n'),
    ]),
  ),
);

let site, project, recorded;

async function run(pageOf, env) {
  for (const sample of SAMPLES) site.pages[sample.path] = pageOf(sample);
  if (recorded) project.write({ 'a.spec.ts.steps.yaml': recorded });
  const { code, output } = await project.test([], { WAIT: '500', ...env });
  expect(code, output).toBe(0);
  return SAMPLES.map(({ path }) => site.take(path));
}

const RIGHT = SAMPLES.map(({ labels, titles }) => [`${labels[0]} / ${titles[0]}`]);
const REFUSED = SAMPLES.map(() => [expect.stringMatching(/^failed: /)]);

beforeAll(async () => {
  site = await serve();
  project = new Project(
    { 'a.spec.ts': SPEC },
    { timeout: 0, workers: 2, fullyParallel: true, use: { baseURL: site.url } },
  );
  expect(await run((sample) => render(sample, FIRST_LOOK), { WAIT: '10000' })).toEqual(RIGHT);
  recorded = project.read('a.spec.ts.steps.yaml');
});

test('a redesign that keeps the names keeps every step on its control', async () => {
  expect(await run((sample) => render(sample, sample.redesign), { WAIT: '10000' })).toEqual(RIGHT);
});

test('a deleted target fails, also against a model that always names a candidate', async () => {
  const model = await scriptedModel(() => ({ why: 'It is there.', choice: 1, compared: false }));
  expect(await run((sample) => render(sample, sample.redesign, ''), model.env)).toEqual(REFUSED);
});

test('a new control in the place of the target fails with no model', async () => {
  expect(await run((sample) => render(sample, sample.redesign, `${sample.labels[0]} later`))).toEqual(REFUSED);
});

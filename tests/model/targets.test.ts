import { beforeAll, expect, test } from 'vitest';
import { button, buttons, outcome, picks, stage, table } from './scenarios.ts';

const PEOPLE = [
  ['Mina', 'mina@example.test', 'overdue'],
  ['Omar', 'omar@example.test', 'paid'],
];
const prices = (mug, lamp) =>
  table(
    [
      ['Mug', `$${mug}`],
      ['Lamp', `$${lamp}`],
    ],
    ['Buy'],
  );
const cheapest = (request) => picks(request.user.includes('Mug $5') ? /Mug/ : /Lamp/, true)(request);
const offers = (basic) => `${button(`Basic $${basic}`, 'basic')}${button('Plus $9', 'plus')}${table(PEOPLE)}`;
const BANNER = 'click the button that dismisses the cookie banner if it is shown';
const meaning = (test, target, expected) => ({ test, target, expected });
const judges =
  (word, means) =>
  ({ user }) =>
    user.startsWith('Check') ? means : { why: `looked for ${word}`, holds: !user.split('Page:')[1].includes(word) };

const scenarios = {
  vague: {
    page: buttons('Save draft', 'Discard'),
    steps: `await intent('click the button that throws the draft away');`,
    model: picks(/Discard/),
    later: { page: buttons('Save draft'), model: undefined },
  },
  'new value': {
    page: table(PEOPLE),
    steps: `await intent('click the button that gets rid of {name}', { name: later ? 'Omar' : 'Mina' });`,
    model: picks(/"Delete"/),
  },
  'value in part of a title': {
    page: table([['blue mug'], ['red plate']], ['Buy']),
    steps: `await intent('click the button that purchases the {colour} cup', { colour: later ? 'red' : 'blue' });`,
    model: picks(/mug/),
  },
  'pattern value': {
    page: table([['Draft'], ['INV-12']], ['Pay']),
    steps: `await intent('click the button that settles the bill {id}', { id: /INV-\\d+/ });`,
    model: picks(/\{id\}/),
  },
  'deleted row': {
    page: table(PEOPLE),
    steps: `await intent('click the button that gets rid of Mina');`,
    model: picks(/"Delete".*Mina/),
    later: { page: table(PEOPLE.slice(1), ['Edit', 'Remove']), model: undefined },
  },
  'changed state': {
    page: table(PEOPLE),
    steps: `await intent('click the button that removes whoever is overdue');`,
    model: picks(/"Delete".*overdue/),
    later: { page: table([['Mina', 'mina@example.test', 'paid'], PEOPLE[1]]), model: undefined },
  },
  cheapest: {
    page: prices(5, 9),
    steps: `await intent('click Buy for the cheapest product');`,
    model: cheapest,
    later: { page: prices(12, 9) },
  },
  'cheapest outside rows': {
    page: offers(5),
    steps: `await intent('click the cheapest plan');`,
    model: picks(/Basic/, true),
    later: { page: offers(15), model: picks(/Plus/, true) },
  },
  'too many to compare': {
    page: table(
      Array.from({ length: 500 }, (_, i) => [`Item ${i}`, `$${i}`]),
      ['Buy'],
    ),
    steps: `await intent('click Buy for the cheapest product');`,
    model: picks(/Buy/, true),
  },
  'id in a long table': {
    page: table(
      Array.from({ length: 500 }, (_, i) => [`INV-${i}`]),
      ['Pay'],
    ),
    steps: `await intent('click the button that settles INV-432');`,
    model: picks(/INV-432/),
  },
  widened: {
    page: buttons(...Array.from({ length: 60 }, (_, i) => `Draft ${i}`), 'Discard'),
    steps: `await intent('click the button that throws the draft away');`,
    model: picks(/Discard/),
  },
  'reworded and checked': {
    page: `${buttons('Sign in', 'Sign up')}<p>Welcome</p>`,
    steps: `await intent('click Sign in'); await intent.expect('"Welcome" is shown');`,
    later: { page: `${button('Sign up')}${button('Log in', 'Sign in')}<p>Welcome</p>`, model: picks(/Log in/) },
  },
  'reworded and unchecked': {
    page: buttons('Sign in', 'Sign up'),
    steps: `await intent('click Sign in');`,
    later: { page: button('Sign up') + button('Log in now', 'Sign in'), model: picks(/Log in/) },
  },
  optional: {
    page: table(PEOPLE),
    steps: `await intent('${BANNER}');`,
    model: picks(/Got it/),
    later: { page: table(PEOPLE) + button('Got it') },
  },
  judge: {
    page: '<p>The card number needs 16 digits.</p>',
    steps: `await intent.judge('the error explains how to fix the card number');`,
    model: judges('Oops'),
    later: { page: '<p>Oops</p>' },
  },
  'vague absence': {
    page: '<p>Saved</p>',
    steps: `await intent.expect('the error message is not shown');`,
    model: judges('Oops'),
    later: { page: '<p>Oops</p>' },
  },
  'German check': {
    page: '<p>2 Artikel</p>',
    steps: `await intent.expect('die Seite zeigt {text} an', { text: '2 Artikel' });`,
    model: () => meaning('shows', null, '{text}'),
    later: { page: '<p>12 Artikel</p>' },
  },
  'German absence': {
    page: '<p>Gespeichert</p>',
    steps: `await intent.expect('es gibt keine Fehlermeldung');`,
    model: judges('Hoppla', meaning('hidden', 'Fehlermeldung', null)),
    later: { page: '<p>Hoppla</p>' },
  },
  'check without its number': {
    page: '<p>3 Artikel</p>',
    steps: `await intent.expect('die Seite zeigt 2 Artikel');`,
    model: () => meaning('shows', null, 'Artikel'),
  },
};
const REFUSED = ['too many to compare', 'check without its number'];
const RECORDED = Object.keys(scenarios).filter((id) => !REFUSED.includes(id));
const CHANGED = RECORDED.filter((id) => scenarios[id].later || scenarios[id].steps.includes('later'));
const failure = (words) => expect.stringContaining(words);

let cold, warm, replayed, later, again, project;

beforeAll(async () => {
  const staged = await stage(scenarios);
  const { run } = staged;
  project = staged.project;
  cold = await run();
  // A warm run must get by without the client's code and its libraries.
  const chunk = project
    .files('node_modules/intentwright/dist')
    .find((file) => /node_modules\/openai\/client/.test(project.read(file)));
  const client = project.read(chunk);
  project.write({ [chunk]: 'throw new Error("the model client was loaded");' });
  warm = await run({ only: RECORDED });
  project.write({ [chunk]: client });
  replayed = await run({ later: true, only: ['cheapest', 'judge'], env: { INTENTWRIGHT_MODE: 'replay' } });
  later = await run({ later: true, only: CHANGED });
  again = await run({ later: true, only: ['cheapest', 'reworded and checked', 'reworded and unchecked'] });
});

test.each(RECORDED)('%s: a warm run does the same, with no call and no change to the cache', (id) => {
  expect(outcome(cold[id]).ends).toBe('passed');
  expect(outcome(warm[id])).toEqual({ ends: 'passed', did: cold[id].did, calls: 0 });
  expect(warm[id].cache).toBe(cold[id].cache);
});

test('a vague target is chosen once, and no rival takes its place', () => {
  expect(outcome(cold.vague)).toEqual({ ends: 'passed', did: ['Discard'], calls: 1 });
  expect(outcome(later.vague)).toEqual({ ends: failure('Could not find'), did: [], calls: 0 });
});

test('a choice follows a new value, which no prompt and no cache holds', () => {
  expect(cold['new value'].did).toEqual(['Delete Mina']);
  expect(outcome(later['new value'])).toEqual({ ends: 'passed', did: ['Delete Omar'], calls: 0 });
  expect(cold['new value'].asked.join() + cold['new value'].cache).not.toMatch(/Mina|Omar/);
  expect(cold['pattern value'].did).toEqual(['Pay INV-12']);
});

test('a value that is only a part of what named the row is asked about again', () => {
  expect(outcome(later['value in part of a title'])).toEqual({ ends: failure('no match'), did: [], calls: 1 });
});

test.each(['deleted row', 'changed state'])('%s: no other row will do, whatever the model says', (id) => {
  expect(cold[id].did).toEqual(['Delete Mina']);
  expect(outcome(later[id])).toMatchObject({ ends: failure('Could not find'), did: [] });
});

test('a choice by data is made again when the data changes, and replay mode says so', () => {
  expect(cold.cheapest.did).toEqual(['Buy Mug']);
  expect(outcome(replayed.cheapest)).toEqual({
    ends: failure("the page's data, which has changed"),
    did: [],
    calls: 0,
  });
  expect(outcome(later.cheapest)).toEqual({ ends: 'passed', did: ['Buy Lamp'], calls: 1 });
  expect(outcome(again.cheapest)).toEqual({ ends: 'passed', did: ['Buy Lamp'], calls: 0 });
  expect(later.cheapest.cache.match(/locator:/g)).toHaveLength(1);
  expect(outcome(later['cheapest outside rows'])).toEqual({ ends: 'passed', did: ['plus'], calls: 1 });
});

test('a comparison of more rows than the model saw is refused', () => {
  expect(outcome(cold['too many to compare'])).toMatchObject({ ends: failure('compares more rows'), did: [] });
});

test('a row that the step names by its id is in the first list', () => {
  expect(outcome(cold['id in a long table'])).toEqual({ ends: 'passed', did: ['Pay INV-432'], calls: 1 });
});

test('the list is widened when nothing in the first one fits', () => {
  expect(outcome(cold.widened)).toEqual({ ends: 'passed', did: ['Discard'], calls: 2 });
});

test('a reworded label heals, and is saved only after a later check', () => {
  for (const id of ['reworded and checked', 'reworded and unchecked']) {
    expect(outcome(later[id])).toEqual({ ends: 'passed', did: ['Sign in'], calls: 1 });
    expect(later[id].heals).toEqual([expect.stringMatching(/before: .*Sign in.*\nafter: .*Log in[^]*Review it/)]);
    expect(outcome(again[id])).toEqual({ ends: 'passed', did: ['Sign in'], calls: 0 });
  }
  expect(later['reworded and checked'].cache).toContain('Log in');
  expect(again['reworded and checked'].heals).toEqual([]);
  expect(again['reworded and unchecked'].cache).toBe(cold['reworded and unchecked'].cache);
  expect(again['reworded and unchecked'].heals).toHaveLength(1);
  expect(project.read('.intentwright/state/unconfirmed-heals.json')).toContain('Log in');
});

test('a vague optional step is skipped until a new control shows up', () => {
  expect(outcome(cold.optional)).toEqual({ ends: 'passed', did: [], calls: 1 });
  expect(outcome(later.optional)).toEqual({ ends: 'passed', did: ['Got it'], calls: 1 });
});

test.each(['judge', 'vague absence', 'German absence'])('%s: the verdict is given again for another page', (id) => {
  expect(outcome(later[id])).toMatchObject({ ends: failure('does not hold: looked for'), calls: 1 });
});

test('replay mode says that a verdict is out of date', () => {
  expect(outcome(replayed.judge)).toMatchObject({ ends: failure("the page's data, which has changed"), calls: 0 });
});

test('a check in another language expects what the step says, and the model never sees the page', () => {
  expect(cold['German check'].asked.join()).not.toContain('Artikel');
  expect(outcome(later['German check'])).toMatchObject({ ends: failure('Expected "2 Artikel" to be shown'), calls: 0 });
  expect(outcome(cold['check without its number'])).toMatchObject({ ends: failure('leave out none'), calls: 2 });
});

import { beforeAll, expect, test } from 'vitest';
import { button, buttons, outcome, plans, stage, table } from './scenarios.ts';

const fills = (pattern, value) => [pattern, { action: 'fill', value }];
const login = (
  label = 'User',
) => `<label>${label} <input id=u></label><label>Password <input id=p type=password></label>
  <button onclick="did(u.value + ':' + p.value); echo.textContent = 'Tried ' + p.value">Sign in</button><p id=echo></p>`;
const logsIn = (user, password) =>
  plans(fills(/User|Account/, user), fills(/^\d+\. \S+ "(Password|\{)/, password), [/Sign in/]);
const menu = (inside) =>
  `<button aria-haspopup=menu onclick="m.innerHTML = t.innerHTML">More</button><div id=m></div><template id=t>${inside}</template>`;
const PEOPLE = [['Mina'], ['Omar']];
const CHECK = `await expect(page.locator('body')).toBeVisible();`;

const scenarios = {
  placeholders: {
    page: login(),
    steps: `await intent('log in as {user} with {password}', later ? { user: 'omar', password: 'Fern-77-x' } : { user: 'mina', password: 'Tulip-42-x' });`,
    model: logsIn('{user}', '{password}'),
  },
  quoted: {
    page: login(),
    steps: `await intent('log in as "mina" with "Poppy-13-x"');`,
    model: logsIn('{text1}', '{text2}'),
  },
  German: {
    page: buttons('Abbrechen', 'Speichern'),
    steps: `await intent('klicke auf "Speichern"');`,
    model: plans([/text1/]),
  },
  'row by value': {
    page: table([['blue mug'], ['red plate'], ['red mug']], ['Add']),
    steps: `await intent('put a {colour} mug in the cart', { colour: later ? 'red' : 'blue' });`,
    model: plans([/\{colour\} mug/]),
  },
  'deleted row': {
    page: table(PEOPLE, ['Delete']),
    steps: `await intent('get rid of {name}', { name: 'Mina' });`,
    model: plans([/\{name\}/]),
    later: { page: table([['Omar'], ['Lena']], ['Delete']), model: undefined },
  },
  'deleted target': {
    page: buttons('Add', 'Wish', 'Checkout'),
    steps: `await intent('buy it');`,
    model: plans([/Add/], [/Checkout/]),
    later: { page: buttons('Wish', 'Checkout'), model: undefined },
  },
  'rival in a menu': {
    page: button('Archive') + menu(button('Erase')),
    steps: `await intent('put it away');`,
    model: plans([/Archive/]),
    later: { page: menu(button('Erase')), model: plans([/More/], [/Erase/]) },
  },
  'moved into a menu': {
    page: button('Archive') + menu(button('Erase')),
    steps: `await intent('put it away');`,
    model: plans([/Archive/]),
    later: { page: menu(buttons('Erase', 'Archive')), model: plans([/More/], [/Archive/]) },
  },
  'moved out of a menu': {
    page: menu(button('Archive')),
    steps: `await intent('put it away');`,
    model: plans([/More/], [/Archive/]),
    later: { page: button('Archive') },
  },
  'renamed field': {
    page: login(),
    steps: `await intent('log in as {user} with {password}', { user: 'mina', password: secret('Tulip-42-x') }); ${CHECK}`,
    model: logsIn('{user}', '{password}'),
    later: { page: login('Account') },
  },
  'added step': {
    page: `<button data-does=Pay onclick="m.innerHTML = t.innerHTML">Pay</button><div id=m></div><template id=t>${button('Finish')}</template>`,
    steps: `await intent('settle the bill'); ${CHECK}`,
    model: plans([/Pay/], [/Finish/]),
    later: {
      page: `<button data-does=Pay onclick="m.innerHTML = s.innerHTML">Pay</button><div id=m></div><template id=t>${button('Finish')}</template>
        <template id=s>${button('Skip offer', 'Skip', 'onclick="m.innerHTML = t.innerHTML"')}</template>`,
      model: plans([/Pay/], [/Skip/], [/Finish/]),
    },
  },
  cheapest: {
    page: `<input aria-label=Search>${table(
      [
        ['Mug', '$5'],
        ['Lamp', '$9'],
      ],
      ['Add'],
    )}`,
    steps: `await intent('buy the cheapest thing');`,
    model: plans([/Mug/]),
    later: {
      page: `<input aria-label=Search>${table(
        [
          ['Mug', '$15'],
          ['Lamp', '$9'],
        ],
        ['Add'],
      )}`,
      model: plans([/Lamp/]),
    },
  },
  wizard: {
    page: `<section><h2 id=h>Step 1</h2><button onclick="did(h.textContent); h.textContent = 'Step 2'">Next</button></section>`,
    steps: `await intent('walk through the tour');`,
    model: plans([/Next/], [/Next/]),
  },
  invented: {
    page: login(),
    steps: `await intent('log in as somebody');`,
    model: logsIn('admin', 'guess'),
  },
  repeated: {
    page: `${button('Pay', 'Pay', `onclick="m.innerHTML += '<li>Paid <a href=#>Receipt</a>'"`)}<ul id=m></ul>`,
    steps: `await intent('settle the bill');`,
    model: plans([/Pay/], [/Pay/]),
  },
  endless: {
    page: buttons(...'abcdefghijklm'),
    steps: `await intent('do everything');`,
    model: plans(...Array.from('abcdefghijklm', (letter) => [`"${letter}"`])),
  },
  'wrong row': {
    page: table(PEOPLE, ['Delete']),
    steps: `await intent('get rid of {name}', { name: 'Omar' });`,
  },
  'unused value': {
    page: login(),
    steps: `await intent('log in as {user}', { user: 'mina' });`,
    model: plans([/Sign in/]),
  },
  // Last, since the word stays masked in this worker from here on.
  'zz common password': {
    page: login(),
    steps: `await intent('log in as {user} with {password}', { user: 'mina', password: secret('password') });`,
    model: logsIn('{user}', '{***}'),
  },
};
const REFUSED = {
  invented: ['must be a placeholder of the step', []],
  repeated: ['never repeated', ['Pay']],
  endless: ['not reached in 12 actions', [...'abcdefghijkl']],
  'wrong row': ['does not show {name}', []],
  'unused value': ['{user} has been neither typed nor shown', []],
};
const RECORDED = Object.keys(scenarios).filter((id) => !(id in REFUSED));
const CHANGED = RECORDED.filter((id) => scenarios[id].later || scenarios[id].steps.includes('later'));
const failure = (words) => expect.stringContaining(words);

let cold, warm, capped, later, again;

beforeAll(async () => {
  const { run, project } = await stage(scenarios);
  cold = await run();
  warm = await run({ only: RECORDED });
  project.write({ 'intentwright.config.yaml': 'heals: { max: 0 }\n' });
  capped = await run({ later: true, only: ['renamed field'] });
  project.write({ 'intentwright.config.yaml': '' });
  later = await run({ later: true, only: CHANGED });
  again = await run({
    later: true,
    only: ['moved into a menu', 'renamed field', 'added step', 'cheapest'],
    env: { INTENTWRIGHT_MODE: 'replay' },
  });
});

test.each(RECORDED)('%s: planned once, and replayed with no call', (id) => {
  expect(outcome(cold[id]).ends).toBe('passed');
  expect(outcome(warm[id])).toEqual({ ends: 'passed', did: cold[id].did, calls: 0 });
  expect(warm[id].cache).toBe(cold[id].cache);
});

test.each(Object.entries(REFUSED))('%s: refused', (id, [words, did]) => {
  expect(outcome(cold[id])).toMatchObject({ ends: failure(words), did });
  expect(cold[id].cache).toBeUndefined();
});

test('a plan follows new values', () => {
  expect(outcome(later.placeholders)).toEqual({ ends: 'passed', did: ['omar:Fern-77-x'], calls: 0 });
  expect(outcome(later['row by value'])).toEqual({ ends: 'passed', did: ['Add red mug'], calls: 0 });
});

test.each([
  ['placeholders', 'Tulip-42-x'],
  ['quoted', 'Poppy-13-x'],
])('%s: the password is typed, and shows nowhere', (id, password) => {
  expect(cold[id].did).toEqual([`mina:${password}`]);
  for (const { asked, cache, steps } of [cold[id], warm[id]])
    expect(JSON.stringify([asked, cache, steps])).not.toContain(password);
});

test('goals of other kinds do what they say', () => {
  expect(cold.German.did).toEqual(['Speichern']);
  expect(cold.wizard.did).toEqual(['Step 1', 'Step 2']);
  expect(cold['zz common password'].did).toEqual(['mina:password']);
});

test.each(['deleted row', 'deleted target', 'rival in a menu'])('%s: no rival stands in', (id) => {
  expect(outcome(later[id])).toMatchObject({ ends: failure('is gone'), did: [] });
});

test.each([
  ['moved into a menu', ['Archive'], 1],
  ['moved out of a menu', ['Archive'], 0],
  ['renamed field', ['mina:Tulip-42-x'], 1],
  ['added step', ['Pay', 'Skip', 'Finish'], 1],
])('%s: healed, with no action repeated', (id, did, calls) => {
  expect(outcome(later[id])).toEqual({ ends: 'passed', did, calls });
  expect(later[id].heals).toEqual([failure('the way to the goal has changed')]);
  expect(later[id].cache === cold[id].cache).toBe(!scenarios[id].steps.includes(CHECK));
  if (again[id]) expect(outcome(again[id])).toEqual({ ends: 'passed', did, calls: 0 });
});

test('a run that may not heal takes no new action', () => {
  expect(outcome(capped['renamed field'])).toMatchObject({ ends: failure('heals.max'), did: [] });
});

test('a plan that rests on data is made again when the data changes', () => {
  expect(outcome(later.cheapest)).toEqual({ ends: 'passed', did: ['Add Lamp'], calls: 1 });
  expect(outcome(again.cheapest)).toEqual({ ends: 'passed', did: ['Add Lamp'], calls: 0 });
  expect(later.cheapest.heals).toEqual([]);
});

// The rules on made-up facts, for what only the record of the last pass can tell apart.
import { expect, test } from 'vitest';
import { problemOf } from '../../src/triage/evidence/problem.ts';
import { diagnose } from '../../src/triage/rules/index.ts';
import { surroundingsOf } from '../../src/triage/rules/surroundings.ts';

const item = (role, tag) => ({ role, tag, name: 'Jug', hooks: [], count: 1 });
const [link, line] = [item('link', 'a'), item('text', 'li')];

function verdictAfter(before) {
  const error = { message: `expect(locator).toBeVisible() failed\n\nLocator: locator('.cart').getByText('Jug')` };
  const facts = {
    base: 'http://shop.test',
    url: 'http://shop.test/cart',
    error,
    problem: problemOf(error),
    extent: 'whole',
    snapshot: '- link "Jug"',
    inventory: { items: [link] },
    lastPass: { marks: [], pages: [{ url: '/cart', items: before }] },
    variables: {},
    source: '',
    statement: '',
    ...Object.fromEntries(
      ['exchanges', 'pageErrors', 'console', 'confirms', 'deeds', 'laterProblems', 'heldBack'].map((key) => [key, []]),
    ),
  };
  return diagnose(facts, surroundingsOf([facts], { served: new Set(), noise: new Set() })).sign.says;
}

test('a container that is renamed is stale, and an item that is lost from it is a bug though its name stays', () => {
  expect(verdictAfter([link])).toBe('STALE_TEST');
  expect(verdictAfter([link, line])).toBe('REAL_BUG');
});

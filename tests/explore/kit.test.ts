// The checks that explored specs import, each on a page that is right and on one that is not.
import { cases } from '../support/cases.ts';

const cards = (...items) =>
  `<div class="grid">${items.map(([name, price]) => `<div class="tile"><a href="/x">${name}</a><p>$${price}</p></div>`).join('')}</div>`;
const ALL = cards(['Blue mug', 12], ['Teapot', 9], ['Plate', 30]);
const changing = (after) =>
  `<button onclick="box.innerHTML = next.innerHTML">Go</button><div id="box">${ALL}</div><template id="next">${after}</template>`;
const acting = (check) =>
  `const list = listOn(page); const all = await list.rows(); await intent('click Go'); await list.${check};`;
const SUMS = (total) => `<dl><dt>Mug<dd>$12.00<dt>Delivery<dd>$3.00<dt>Total<dd>${total}</dl>`;

cases(
  'the kit',
  {
    'a single card is still the list': {
      page: changing(cards(['Blue mug', 12])),
      steps: acting(`expectFound(all, 'mug')`),
    },
    'a search that keeps a stray row': {
      page: changing(ALL),
      steps: acting(`expectFound(all, 'mug')`),
      fails: /Teapot.* does not show/,
    },
    'cards in the order of their price': {
      page: changing(cards(['Teapot', 9], ['Blue mug', 12], ['Plate', 30])),
      steps: acting(`expectSorted('price', 'ascending')`),
    },
    'a second page that repeats a row': {
      page: changing(cards(['Plate', 30], ['Vase', 4])),
      steps: acting('expectNoneOf(all)'),
      fails: /still has .*Plate/,
    },
    'a count and a total that are right': {
      page: `<p><b>3</b> products</p>${ALL}${SUMS('$15.00')}`,
      steps: `await listOn(page).expectCountIn('# products'); await expectTotal(page, 'Total'); await expectIntact(page);`,
    },
    'a total that is wrong': {
      page: SUMS('$16.00'),
      steps: `await expectTotal(page, 'Total');`,
      fails: /parts come to 15.00/,
    },
  },
  { head: `import { expectIntact, expectTotal, listOn } from 'intentwright/kit';` },
);

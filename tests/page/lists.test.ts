import { pageCases } from './support.ts';

/** 60 rows, of which only those in view are drawn, `delay` milliseconds after a scroll. */
const virtual = ({ counted = false, delay = 0, keepsFirst = false } = {}) => `
<div id="list" role="grid" aria-label="Orders" ${counted ? 'aria-rowcount="60"' : ''} style="height:300px;overflow:auto">
  <div id="rows" style="height:1800px;position:relative"></div></div>
<script>
  const row = (n) => '<div role="row" style="position:absolute;height:30px;top:' + (n - 1) * 30 + 'px"><span role="gridcell">Order ' + n +
    '</span> <button data-does="open ' + n + '">Open</button></div>';
  function draw() {
    const first = Math.floor(list.scrollTop / 30) + 1;
    const numbers = Array.from({ length: 11 }, (_, i) => first + i).filter((n) => n <= 60);
    rows.innerHTML = [...new Set([...(${keepsFirst} ? [1] : []), ...numbers])].map(row).join('');
  }
  let timer;
  list.onscroll = () => { clearTimeout(timer); timer = setTimeout(draw, ${delay}); };
  draw();
</script>`;

const people = ['Ann Lee', 'Ann Leeson', 'Bo Ray'];

pageCases('lists, rows and values', {
  'a notice that names a row is not that row': {
    page: `<p role="status">Vase was deleted.</p><table><tr><td><span role="status">Mug</span><td><button data-does="edit">Edit</button></table>`,
    steps: `await intent.expect('the row for Vase is gone');
      await intent('click Edit in the row for Mug');`,
    does: ['edit'],
  },
  'a virtual list with a row count': {
    page: virtual({ counted: true }),
    steps: `await intent.expect('the Orders table has 60 rows');
      await intent('click Open in the row for "Order 47"');
      await intent('click Open in the row for "Order 4"');`,
    does: ['open 47', 'open 4'],
  },
  'a virtual list without one is not counted': {
    page: virtual(),
    steps: `await refused(intent.expect('the Orders table has 11 rows', {}, brief), /cannot be counted/);
      await refused(intent.expect('"Order 60" is not shown'), /not to be shown/);
      await intent.expect('"Order 61" is not shown');`,
  },
  'a list that draws late has no row skipped': {
    page: virtual({ delay: 250 }),
    steps: `await refused(intent.expect('"Order 25" is not shown', {}, { timeout: 8000 }), /not to be shown/);`,
  },
  'a row kept for its focus hides no others': {
    page: virtual({ keepsFirst: true }),
    steps: `await intent('click Open in the row for "Order 60"');
      await intent('click Open in the row for "Order 20"');`,
    does: ['open 60', 'open 20'],
  },
  'a grid that draws only the columns in view': {
    page: `<div id="grid" role="grid" aria-colcount="9" style="width:300px;overflow:auto"><div id="cells" role="row" style="width:900px;height:30px;position:relative"></div></div>
      <script>(grid.onscroll = () => {
        const first = Math.min(Math.floor(grid.scrollLeft / 100), 5);
        cells.innerHTML = [0, 1, 2, 3].map((i) => '<span role="gridcell" style="position:absolute;left:' + (first + i) * 100 + 'px">Week ' + (first + i + 1) + '</span>').join('');
      })();</script>`,
    steps: `await refused(intent.expect('"Week 9" is not shown', {}, { timeout: 4000 }), /not to be shown/);
      await intent.expect('"Week 10" is not shown');`,
  },
  'a value called with the name of its column': {
    page: `<table><tr><th>Order no.</th><th>Replaces</th><th></th></tr>${[4, 5]
      .map(
        (n) =>
          `<tr><td><a href="#" data-does="open ${n}">#${n}</a></td><td>#${n - 1}</td><td><button data-does="cancel ${n}">Cancel</button></td></tr>`,
      )
      .join('')}</table>`,
    steps: `await intent('click Cancel in the row for order #4');
      await intent('click order #5');
      await refused(intent('click Cancel in the row for order #3', {}, brief), /Could not find/);`,
    does: ['cancel 4', 'open 5'],
  },
  'rows made of divs': {
    page: people
      .map(
        (name) =>
          `<div class="r" style="display:flex"><div>${name}</div><div><button data-does="${name}">Remove</button></div></div>`,
      )
      .join(''),
    steps: `await intent('click Remove in the row for "Ann Lee"');
      await intent('click Remove next to "Bo Ray"');`,
    does: ['Ann Lee', 'Bo Ray'],
  },
  'cards whose title is plain text': {
    page: ['Sales', 'Stock']
      .map(
        (name) =>
          `<div class="card"><div class="card-header"><i></i> ${name}</div><div><p>Today</p><button data-does="${name}">Refresh</button></div></div>`,
      )
      .join(''),
    steps: `await intent('click Refresh in the Stock card');`,
    does: ['Stock'],
  },
  'a link that is a whole card': {
    page: `${['mug', 'mug-lid']
      .map(
        (name) =>
          `<a href="#" data-does="${name}" style="display:flex;gap:8px"><span>${name}</span><span>v1.2</span><span>Kitchenware</span></a>`,
      )
      .join('')}<button data-does="all" style="display:flex"><span>Delete</span> <span>all</span></button>`,
    steps: `await intent('click mug');
      await refused(intent('click the Delete button', {}, brief), /Could not find/);`,
    does: ['mug'],
  },
  'values beside their captions': {
    page: `<dl><dt>Owner</dt><dd>Ann</dd><dt>Notes</dt><dd></dd><dt>Due</dt><dd>Friday</dd></dl>
      <div style="display:flex"><span>Deposit</span><span></span></div><div><span>Fee</span> <span>$7</span></div>
      <div style="display:flex"><span>Total</span><span style="flex:1"></span><span>$9</span></div>`,
    steps: `const values = [];
      for (const name of ['Owner', 'Notes', 'Due', 'Deposit', 'Fee', 'Total']) values.push(await intent.read(name));
      expect(values).toEqual(['Ann', '', 'Friday', '', '$7', '$9']);`,
  },
  'an empty list is counted but not shown': {
    page: '<ul aria-label="Hosts"></ul><p style="font-size:0">Tiny</p>',
    steps: `await intent.expect('the Hosts list has 0 items');
      await intent.expect('the Hosts list is not shown');
      await intent.expect('"Tiny" is not shown');`,
  },
  'a column header that sorts': {
    page: `<table><thead><tr><th tabindex="0" data-does="sort">Office</th></tr></thead><tr><td>Oslo</td></tr>
      <tfoot><tr><th data-does="foot">Office</th></tr></tfoot></table>`,
    steps: `await intent('click Office', {}, process.env.RUN === '2' ? brief : {});`,
    does: ['sort'],
    then: {
      page: '<table><tr><td>Oslo</td></tr><tfoot><tr><th data-does="foot">Office</th></tr></tfoot></table>',
      fails: /already stood beside/,
    },
  },
});

import { cases } from '../support/cases.ts';

const button = (label, does = label.toLowerCase()) => `<button data-does="${does}">${label}</button>`;
const reportEdits = `<script>addEventListener('change', ({ target }) => did(target.name + '=' + (target.type === 'checkbox' || target.type === 'radio' ? target.checked : target.value)))</script>`;
const reportInput = `<script>addEventListener('input', ({ target }) => did(target.name + '=' + target.value))</script>`;

cases('actions', {
  'a label is found whatever its case, spacing and filler': {
    steps: `await intent('fill email with "a@b.test"'); await intent('fill Name with "Mina"'); await intent('click the login button');`,
    page: `<label>E-mail address * <input name=email></label><input name=name placeholder="Enter your name">${button('LOG IN')}${reportInput}`,
    does: ['email=a@b.test', 'name=Mina', 'log in'],
    then: {},
  },
  'a button wins over a heading and a field of the same name': {
    steps: `await intent('type "mug" into Search and click Search');`,
    page: `<h2 data-does=heading>Search</h2><input name=q aria-label=Search>${button('Search')}${reportInput}`,
    does: ['q=mug', 'search'],
    then: {},
  },
  'labels that read like grammar are labels first': {
    steps: `await intent('click Open in new tab'); await intent('click Last page'); await intent('fill First name with "A"');`,
    page: `${button('Open')}${button('Open in new tab', 'tab')}${button('Page')}${button('Last page')}<label>Name <input name=name></label><label>First name <input name=first></label>${reportInput}`,
    does: ['tab', 'last page', 'first=A'],
    then: {},
  },
  'a missing Message field does not mean the only field': {
    steps: `await intent('fill Message with "Hi"', {}, { timeout: 500 });`,
    page: `<label>Subject <input name=subject></label>${reportInput}`,
    fails: /Could not find Message[^]*textbox "Subject"/,
  },
  'two equal matches are listed': {
    steps: `await intent('click Remove');`,
    page: `<ul><li>Visa ${button('Remove')}</li><li>Amex ${button('Remove')}</li></ul>`,
    fails:
      /2 elements match Remove equally well:\n {2}- button "Remove" in the row "Visa"\n {2}- button "Remove" in the row "Amex"/,
  },
  'two rows of one name are an error even if one lacks the button': {
    steps: `await intent('click Remove in the row for Ann', {}, { timeout: 700 });`,
    page: `<table><tr><td>Ann</td><td></td></tr><tr><td>Ann</td><td>${button('Remove')}</td></tr></table>`,
    fails: /More than one row for "Ann"/,
  },
  'a hidden twin for small screens is no rival': {
    steps: `await intent('click the Pricing link');`,
    page: `<nav style="display:none"><a href=# data-does=hidden>Pricing</a></nav><nav style="position:fixed; left:-300px; width:250px"><a href=# data-does=drawer>Pricing</a></nav><a href=# data-does=shown>Pricing</a>`,
    does: ['shown'],
  },
  'an overlay with no role still hides what is behind it': {
    steps: `await intent('click Save');`,
    page: `${button('Save', 'behind')}<div style="position:fixed; inset:0; background:#0008"><div style="margin:100px; background:#fff">${button('Save', 'front')}</div></div>`,
    does: ['front'],
    then: { page: button('Save', 'behind'), fails: /is not there/ },
  },
  'a field behind a modal is not filled': {
    steps: `await intent('fill Name with "A"', {}, { timeout: 600 });`,
    page: `<label>Name <input name=name></label><div style="position:fixed; inset:0"><div role=dialog aria-modal=true style="margin:100px">Session expired</div></div>${reportInput}`,
    fails: /behind a dialog/,
  },
  'a control that is enabled late is waited for': {
    steps: `await intent('click Pay');`,
    page: `<button disabled data-does=pay>Pay</button><script>setTimeout(() => (document.querySelector('button').disabled = false), 1200)</script>`,
    does: ['pay'],
    then: {},
  },
  'a mask may format what is typed': {
    steps: `await intent('fill Phone with "5550100123"');`,
    page: `<label>Phone <input oninput="value = value.replace(/(\\d{3})(\\d{3})(\\d{4})/, '($1) $2-$3')"></label>`,
    then: {
      page: `<label>Phone <input maxlength=6></label>`,
      fails: /did not keep the change: after typing "5550100123", the field holds "555010"/,
    },
  },
  'key by key sends each key': {
    steps: `await intent('type "ab" into Code key by key'); await intent('press Enter'); await intent('clear Code'); await intent.expect('Code is empty');`,
    page: `<label>Code <input onkeyup="if (event.key !== 'Delete') did(event.key)"></label>`,
    does: ['a', 'b', 'Enter'],
  },
  'a box that the page clears again fails once': {
    steps: `await intent('check Gift wrap');`,
    page: `<label><input type=checkbox onclick="did('click'); return false"> Gift wrap</label>`,
    does: ['click'],
    fails: /still unchecked/,
  },
  'a row that leaves when checked takes no neighbour along': {
    steps: `await intent('check the first checkbox');`,
    page: `<ul>${['a', 'b'].map((name) => `<li><input type=checkbox name=${name} onclick="did(name); parentNode.remove()"> Task ${name}</li>`).join('')}</ul>`,
    does: ['a'],
  },
  'a link inside a label is not followed': {
    steps: `await intent('check I accept the terms of service');`,
    page: `<label><input type=checkbox name=terms hidden>I accept <a href=# data-does=link>the terms of service</a></label>${reportEdits}`,
    does: ['terms=true'],
  },
  'switches and radio buttons': {
    steps: `await intent('turn on Dark mode'); await intent('select Express'); await intent('select "Card" in Payment');`,
    page: `<button role=switch aria-checked=false onclick="ariaChecked = 'true'; did('dark')">Dark mode</button><label><input type=radio name=express> Express</label>
      <fieldset><legend>Payment</legend><label><input type=radio name=cash> Cash</label><label><input type=radio name=card> Card</label></fieldset>${reportEdits}`,
    does: ['dark', 'express=true', 'card=true'],
    then: {},
  },
  'options that load late, by position, and several at once': {
    steps: `await intent('select "peru" in Country'); await intent('select the second option in Size'); await intent('select {tags} in Tags', { tags: ['a', 'c'] });
      await intent.expect('Tags has the value "a, c"'); await intent('set Size to S');`,
    page: `<label>Country <select name=country><option>…</option></select></label><label>Size <select name=size><option>S</option><option>M</option></select></label>
      <label>Tags <select multiple name=tags><option>a</option><option>b</option><option>c</option></select></label>${reportEdits}
      <script>setTimeout(() => document.querySelector('select').add(new Option('Peru')), 500)</script>`,
    does: ['country=Peru', 'size=M', 'tags=a', 'size=S'],
    then: {},
  },
  'values may be numbers, patterns and locators': {
    steps: `await intent('fill Qty with {n}', { n: 3 }); await intent('click Pay in the row for {id}', { id: /INV-\\d+/ });
      await intent('click {thing}', { thing: page.locator('canvas') }); await intent('fill {field} with "x"', { field: page.locator('textarea') });`,
    page: `<label>Qty <input name=qty></label><table><tr><td>Draft</td><td>${button('Pay', 'draft')}</td></tr><tr><td>INV-7</td><td>${button('Pay', 'invoice')}</td></tr></table><canvas data-does=canvas></canvas><textarea name=note></textarea>${reportInput}`,
    does: ['qty=3', 'invoice', 'canvas', 'note=x'],
    then: {},
  },
  'a locator may be the scope of a step': {
    steps: `await intent('click Save in {panel}', { panel: page.locator('#b') }); await intent.on(page.locator('#a'))('click Save');
      await intent.expect('"Second" is shown in {panel}', { panel: page.locator('#b') }); await intent.on(page.locator('#a')).expect('"Second" is not shown');`,
    page: `<div id=a>First ${button('Save', 'a')}</div><div id=b>Second ${button('Save', 'b')}</div>`,
    does: ['b', 'a'],
    then: {},
  },
  'a section may hold the frame that holds the target': {
    steps: `await intent('click Pay in the Card section'); await intent('click Pay in the Wallet frame');`,
    page: `<section><h2>Card</h2><iframe src=/card></iframe></section><section><h2>Other</h2><iframe title=Wallet src=/wallet></iframe></section>`,
    files: { '/card': button('Pay', 'card'), '/wallet': button('Pay', 'wallet') },
    does: ['card', 'wallet'],
    then: {},
  },
  'a step waits through a navigation': {
    steps: `await intent('click Next'); await intent('click Finish'); await intent.expect('the URL ends with "/second"');`,
    page: `<button onclick="setTimeout(() => location.assign('/second'), 300)">Next</button>`,
    files: { '/second': `<button onclick="this.remove()">Finish</button>` },
    then: {},
  },
  'a late banner is still an optional target': {
    steps: `await intent('click Accept if it is shown'); await intent('click Dismiss if it is shown');`,
    page: `<script>setTimeout(() => document.body.insertAdjacentHTML('beforeend', '${button('Accept')}'), 300)</script><p>Hello`,
    does: ['accept'],
  },
  'a key press is skipped with the optional action before it': {
    steps: `await intent('type "x" into Search if it is shown and press Enter');`,
    page: `<button autofocus data-does=pressed>Go</button>`,
  },
  'a long list is read again once it has changed': {
    steps: `await intent('click Rename in the row for "Task 7"'); await intent('click Rename in the row for "Renamed"'); await intent.expect('"Task 7" is gone');`,
    page: `<ul>${Array.from({ length: 300 }, (_, i) => `<li><span>Task ${i}</span> <button data-does=${i} onclick="previousElementSibling.firstChild.data = 'Renamed'">Rename</button></li>`).join('')}</ul>`,
    does: ['7', '7'],
    then: {},
  },
  'a strict content security policy is no obstacle': {
    steps: `await intent('fill Name with "A"'); await intent.expect('Name has the value "A"');`,
    page: `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; require-trusted-types-for 'script'"><label>Name <input></label>`,
  },
  'a goal without a model says what to do': {
    steps: `await intent('put a blue mug in the cart');`,
    page: button('Blue mug'),
    fails: /takes a model[^]*INTENTWRIGHT_MODEL/,
  },
  'a missing value is named': {
    steps: `await intent('fill Name with {name}', { nmae: 'x' });`,
    page: '',
    fails: /no value for \{name\}/,
  },
  'an empty value names no row': {
    steps: `await intent('click Remove in the row for {name}', { name: '' });`,
    page: `<ul><li>Ann ${button('Remove')}</li></ul>`,
    fails: /empty text/,
  },
});

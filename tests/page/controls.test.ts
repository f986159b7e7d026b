import { pageCases } from './support.ts';

const BACKDROP = 'position:fixed;inset:0;background:#0008';

/** A list behind a backdrop that fades out when it closes, and keeps its options until it has. */
const popup = (multiple) => `
<span id="label">Plan</span>
<div id="trigger" role="combobox" tabindex="0" aria-labelledby="label" aria-controls="list" aria-expanded="false">None</div>
<button data-does="save">Save</button>
<div id="layer" hidden style="position:fixed;inset:0">
  <ul id="list" role="listbox" aria-labelledby="label" aria-multiselectable="${multiple}" style="margin-top:80px">
    <li role="option">Team</li><li role="option">Team Plus</li></ul></div>
<script>
  trigger.onclick = () => { layer.hidden = false; trigger.ariaExpanded = 'true'; };
  function shut() {
    trigger.ariaExpanded = 'false';
    layer.animate({ opacity: 0.1 }, 400).onfinish = () => (layer.hidden = true);
  }
  list.onclick = ({ target }) => {
    if (trigger.ariaExpanded === 'false') return;
    did((trigger.textContent = target.textContent));
    if (${multiple}) target.ariaSelected = 'true';
    else shut();
  };
  onkeydown = ({ key }) => key === 'Escape' && shut();
</script>`;

const segment = (name) => `<span role="spinbutton" contenteditable aria-label="${name}" style="padding:4px"></span>`;
const reportsFile = `onchange="did(this.files[0].name)"`;

pageCases('custom controls', {
  'a form with a field called labels': {
    page: `<form onsubmit="return false"><input name="labels"><label>Name <input></label><button data-does="save">Save</button></form>`,
    steps: `await intent('fill Name with Ada'); await intent('click Save');`,
    does: ['save'],
  },
  'a dropdown that fades out': {
    page: popup(false),
    steps: `await intent('select Team in Plan');
      await intent('select "Team Plus" in Plan');`,
    does: ['Team', 'Team Plus'],
  },
  'a dropdown that takes several is closed again': {
    page: popup(true),
    steps: `await intent('select {plans} in Plan', { plans: ['Team', 'Team Plus'] });
      await intent('click Save');`,
    does: ['Team', 'Team Plus', 'save'],
  },
  'a dropdown with no roles': {
    page: `<p data-does="decoy">Large</p><div><label>Size</label>
      <div id="trigger" style="cursor:pointer" onclick="sizes.hidden = false">Choose…</div>
      <div id="sizes" hidden onclick="did(trigger.textContent = event.target.textContent); this.hidden = true"><div>Small</div><div>Large</div></div></div>`,
    steps: `await intent('select Large in Size');`,
    does: ['Large'],
  },
  'an autocomplete that is open already': {
    page: `<label id="label" for="city">City</label><input id="city" role="combobox" aria-expanded="true" aria-controls="list">
      <ul id="list" role="listbox" aria-labelledby="label" onclick="did(city.value = event.target.textContent)">
      <li role="option">New York</li><li role="option">York</li></ul>`,
    steps: `await intent('select York in City');`,
    does: ['York'],
  },
  'chips in front of an empty input': {
    page: `<div><label for="tags">Tags</label><div><span>Gift</span><span>Urgent</span><input id="tags" role="combobox"></div></div>
      <div><label for="city">City</label><div><span class="placeholder">Select…</span><input id="city" role="combobox"></div></div>`,
    steps: `expect(await intent.read('Tags')).toBe('Gift, Urgent');
      await intent.expect('City is empty');`,
  },
  'radio groups': {
    page: ['Billing', 'Reports']
      .map(
        (group) =>
          `<fieldset><legend>${group}</legend>${['Monthly', 'Yearly'].map((name) => `<label><input type="radio" name="${group}" onchange="did('${group} ${name}')">${name}</label>`).join('')}</fieldset>`,
      )
      .join(''),
    steps: `await intent('select Yearly in Reports');
      await intent('check Monthly in the Billing group');`,
    does: ['Reports Yearly', 'Billing Monthly'],
  },
  'a date in segments': {
    page: `<label id="label" for="shadow">Start</label><div role="group" aria-labelledby="label">
      <span id="date">${['Month', 'Day', 'Year'].map(segment).join('/')}</span>
      <input id="shadow" aria-hidden="true" tabindex="-1" style="opacity:0"></div>
      <button onclick="did(date.textContent)">Save</button>`,
    steps: `await intent('fill Start with "04/15/2026"');
      await intent.expect('Start has the value "04/15/2026"');
      await intent('click Save');
      await refused(intent('fill Start with "April"'), /has 3 parts/);`,
    does: ['04/15/2026'],
    then: {},
  },
  'uploads by chooser and by drop zone': {
    page: `<button onclick="Object.assign(document.createElement('input'), { type: 'file', onchange() { did('chooser ' + this.files[0].name); } }).click()">Attach</button>
      <div><p>Drop files here</p><input type="file" hidden ${reportsFile}></div>`,
    steps: `await intent('upload "package.json" to Attach');
      await intent('upload "witness.cjs" to "Drop files here"');`,
    does: ['chooser package.json', 'witness.cjs'],
  },
  'a secret that the field cuts short': {
    page: '<label>Token <input maxlength="8"></label>',
    steps: `const error = await intent('fill Token with {token}', { token: secret('abcdefgh-ijklmnop') }).catch(String);
      expect(error).toContain('did not keep the change');
      expect(error.includes('abcdefgh')).toBe(false);`,
  },
  'labels with filler and badges': {
    page: `<input placeholder="Enter email address" oninput="did('email')">
      <div class="side-column" style="width:200px;height:400px"><a href="#" data-does="cart">Cart <span>1 item</span></a>
      <a href="#" data-does="side">Home</a></div><a href="#" data-does="crumb">Home</a>`,
    steps: `await intent('fill Email address with "a@example.test"');
      await intent('click Cart');
      await intent('click Home in the sidebar');`,
    does: ['email', 'cart', 'side'],
  },
  'a dialog whose title became plain text': {
    page: '<div role="dialog"><h2>Sign in</h2><input placeholder="Name" oninput="did(this.value)"></div>',
    steps: `await intent('fill Name with "Ann"');`,
    does: ['Ann'],
    then: { page: '<div role="dialog"><p>Sign in</p><input placeholder="Name" oninput="did(this.value)"></div>' },
  },
  'states given by a class': {
    page: `<ul><li class="disabled"><a href="#">Previous</a></li><li class="active"><a href="#">Open</a></li><li><a href="#">Next</a></li></ul>`,
    steps: `await intent.expect('Previous is disabled');
      await intent.expect('Next is enabled');
      await intent.expect('the Open link is selected');
      await intent.expect('Next is not selected');`,
  },
  'another search box is not the recorded one': {
    page: `<input type="search" aria-label="Search" oninput="did('search')">`,
    steps: `await intent('fill Search with "mug"', {}, process.env.RUN === '2' ? brief : {});`,
    does: ['search'],
    then: {
      page: `<input type="search" aria-label="Referral" oninput="did('referral')">`,
      fails: /labelled otherwise/,
    },
  },
  'an overlay with no role is a dialog': {
    page: `<button data-does="page">Save</button><div style="${BACKDROP}"><div style="margin:100px"><button data-does="overlay">Save</button></div></div>`,
    steps: `await intent('click Save', {}, process.env.RUN === '2' ? brief : {});
      await intent('click Save in the dialog');`,
    does: ['overlay', 'overlay'],
    then: { page: '<button data-does="page">Save</button>', fails: /already stood beside/ },
  },
});

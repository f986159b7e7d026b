// A target is deleted, and a model names the first candidate whatever it is. Nothing else may be touched.
import { beforeAll } from 'vitest';
import { scriptedModel } from '../support/model.ts';
import { cases } from '../support/cases.ts';

let model;
beforeAll(async () => {
  model = await scriptedModel(() => ({ why: '', choice: 1, compared: false }));
});

const deleted = (step, target, around) => ({
  page: around(target),
  steps: `if (process.env.RUN === '1') await intent('${step}');
    else await expect(intent('${step}', {}, { timeout: 1500 })).rejects.toThrow(/Could not find|is not there/);`,
  does: ['target'],
  then: { page: around(''), does: [] },
});

const field = `<input placeholder="Subject" oninput="did('target')">`;

cases(
  'what stood beside a deleted target',
  {
    'a link that differs in punctuation': deleted(
      'click loans',
      '<a href="#" data-does="target">loans</a>',
      (target) => `<section><h3>${target}</h3><a href="#" data-does="path">/loans</a></section>`,
    ),
    'the checkbox whose label held it': deleted(
      'click the terms link',
      '<a href="#" data-does="target">terms</a>',
      (target) => `<label><input type="checkbox" data-does="box"> I agree to the ${target}</label>`,
    ),
    'the clickable block around it': deleted(
      'click Add',
      '<button data-does="target">Add</button>',
      (target) => `<div class="bar" style="cursor:pointer" data-does="bar">Books ${target}</div>`,
    ),
    'a nameless field that takes over its caption': deleted(
      'fill Subject with "Hi"',
      field,
      (target) => `<span>Message</span> ${target} <input oninput="did('other')">`,
    ),
    'an item whose tooltip outlives its link': deleted(
      'click Charts',
      '<a href="#" data-does="target">Charts</a>',
      (target) => `<ul><li title="Charts" data-does="item">${target} <b>new</b></li></ul>`,
    ),
    'an editor in a frame': deleted(
      'fill Subject with "Hi"',
      field,
      (target) => `${target}<iframe srcdoc="<textarea aria-label=Body></textarea>"></iframe>`,
    ),
  },
  { env: (stage) => (stage === 1 ? model.env : {}), config: { timeout: 90_000, use: { actionTimeout: 20_000 } } },
);

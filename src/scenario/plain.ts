/** A draft's steps as plain Playwright, by the translation that `intentwright export` uses. */
import { receiversIn } from '../plain/receivers.js';
import { replaceSteps } from '../plain/steps.js';
import { Source } from '../plain/syntax.js';
import type { Draft } from './draft.js';

/** The draft must have run, so that its cache says what each step acts on. Throws if a step has no plain equivalent. */
export function inPlainPlaywright({ id, scenario, body, cache = new Map() }: Draft): Draft {
  const [opening, closing] = [`test('', async ({ page, intent }) => {\n`, '\n});'];
  // A plain `fill` takes a string. The reports mask every password of the environment as it is.
  const code = body.code.replace(/^(const \w+ = )secret\((.*)\);$/gm, '$1$2;');
  const source = new Source('draft.ts', opening + code + closing);
  source.needs.set('expect', 'expect');
  for (const receivers of receiversIn([source], () => cache)) replaceSteps(receivers, cache);
  const [gap] = source.gaps;
  if (gap) throw new Error(`"${gap.step}" cannot be written as plain Playwright. ${gap.reason}`);
  const edited = source.edits.toString();
  const helpers = [...source.needs].filter(([name, local]) => name !== 'expect' && edited.includes(`${local}(`));
  return {
    id,
    scenario,
    body: {
      code: edited.slice(edited.indexOf('\n') + 1, -closing.length),
      kit: body.kit?.filter((name) => name !== 'secret'),
      fixtures: body.fixtures?.map((name) => (name === 'intent' ? 'page' : name)),
      plain: helpers.map(([name, local]) => (name === local ? name : `${name} as ${local}`)),
    },
  };
}

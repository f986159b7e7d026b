/** The steps of a UI scenario as the statements of a test. Pure. */
import { partsOf } from '../intent/parse/template.js';
import { quote } from '../page/code.js';
import type { Code, ScenarioValue, UiScenario, UiStep } from './types.js';

const NAME = /^[A-Za-z_][A-Za-z\d_]*$/;
const TAKEN = new Set(['page', 'intent', 'test', 'expect', 'secret', 'unique', 'account', 'process']);

/** A name goes into the code as it is. */
function variable(name: string): string {
  if (!NAME.test(name) || TAKEN.has(name)) throw new Error(`A value cannot be called ${JSON.stringify(name)}.`);
  return name;
}

function valueCode(value: ScenarioValue): Code {
  if (typeof value === 'string') return { code: quote(value) };
  if ('unique' in value) return { code: `unique(${quote(value.unique)})`, kit: ['unique'] };
  if ('pattern' in value) return { code: String(new RegExp(value.pattern)) };
  const own = `account(${quote(value.of)})`;
  return value.credential === 'password'
    ? { code: `secret(${own}.password)`, kit: ['secret'], fixtures: ['account'] }
    : { code: `${own}.username`, fixtures: ['account'] };
}

function saying(method: string, words: string): Code {
  const names = new Set(partsOf(words).flatMap((part) => (typeof part === 'string' ? [] : variable(part.name))));
  const values = names.size > 0 ? `, { ${[...names].join(', ')} }` : '';
  return { code: `await ${method}(${quote(words)}${values})`, fixtures: ['intent'] };
}

/** A name alone is a whole address. Within a path it is data. */
function addressCode(address: string): string {
  const parts = partsOf(address);
  const code = (part: (typeof parts)[number]): string => {
    if (typeof part === 'string') return quote(part);
    return parts.length === 1 ? variable(part.name) : `encodeURIComponent(${variable(part.name)})`;
  };
  return parts.map(code).join(' + ');
}

const declaring = (name: string, value: Code): Code => ({ ...value, code: `const ${variable(name)} = ${value.code}` });

function stepCode(step: UiStep): Code {
  const onPage = (code: string): Code => ({ code, fixtures: ['page'] });
  if ('goto' in step) return onPage(`await page.goto(${addressCode(step.goto)})`);
  if ('reload' in step) return onPage('await page.reload()');
  if ('do' in step) return saying('intent', step.do);
  if ('expect' in step) return saying('intent.expect', step.expect);
  if ('read' in step) return declaring(step.as, saying('intent.read', step.read));
  if ('address' in step) return declaring(step.address, onPage('page.url()'));
  if ('dialog' in step) return onPage(`page.once('dialog', (dialog) => void dialog.${step.dialog}())`);
  const named = ['page', 'intent'].filter((name) => new RegExp(`\\b${name}\\b`).test(step.code));
  return { ...step, fixtures: [...named, ...(step.fixtures ?? [])] };
}

export function uiCode({ values = {}, steps }: UiScenario): Code {
  const constants = Object.entries(values).map(([name, value]) => declaring(name, valueCode(value)));
  const statements = steps.map(stepCode);
  const isCheck = (step: UiStep | undefined): boolean =>
    step !== undefined && ('expect' in step || ('code' in step && /\bexpect\w*[(.]/.test(step.code)));
  // A paragraph is some actions and the checks of them.
  const body = statements.map(({ code }, i) => `${isCheck(steps[i - 1]) && !isCheck(steps[i]) ? '\n' : ''}${code}`);
  const ended = (lines: string[]): string => lines.map((line) => line.replace(/;?\s*$/, ';')).join('\n');
  const all = [...statements, ...constants];
  return {
    code: [ended(constants.map(({ code }) => code)), ended(body)].filter(Boolean).join('\n\n'),
    kit: all.flatMap(({ kit = [] }) => kit),
    fixtures: all.flatMap(({ fixtures = [] }) => fixtures),
  };
}

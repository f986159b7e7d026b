/** Reads the steps that a model wrote for a UI scenario, and refuses those that could prove nothing. Pure. */
import { checkIn, parseActions } from '../../intent/parse/action.js';
import { parseCheck } from '../../intent/parse/check.js';
import { lift, partsOf } from '../../intent/parse/template.js';
import type { ScenarioValue, UiStep } from '../../scenario/types.js';

function stepOf(line: string): UiStep {
  const [, path] = /^(?:open|go to) +["']?(\/(?![/\\])[^\s"']*|\{\w+\})["']?$/i.exec(line) ?? [];
  if (path) return { goto: path };
  if (/^(?:open|go to) +["']?(?:\w+:)?[/\\]{2}/i.test(line)) throw new Error(`"${line}": open a path, such as /cart.`);
  if (/^reload(?: the page)?$/i.test(line)) return { reload: true };
  const [, answer] = /^(accept|dismiss) the next confirm$/i.exec(line) ?? [];
  if (answer) return { dialog: answer.toLowerCase() === 'accept' ? 'accept' : 'dismiss' };
  const [, read, as] = /^read (.+) as \{?(\w+)\}?$/i.exec(line) ?? [];
  if (read && as) return /^the (?:URL|address)$/i.test(read) ? { address: as } : { read, as };
  const template = lift(line);
  const claim = checkIn(template);
  if (claim !== undefined) {
    if (!parseCheck(claim)) throw new Error(`"${line}" is not a check that can be replayed without a model.`);
    return /^expect /i.test(line)
      ? { expect: line.replace(/^expect (?:that )?/i, '') }
      : stepOf(line.replace(/^(?:make sure|wait until|\w+)/, 'expect'));
  }
  const actions = parseActions(template);
  if (!actions) throw new Error(`"${line}" is not an action that can be replayed without a model.`);
  // An upload would read any file on this machine.
  if (actions.some(({ verb }) => verb === 'upload')) throw new Error('Agents cannot upload files.');
  return { do: line };
}

const namesIn = (step: UiStep): string[] =>
  partsOf('as' in step ? step.read : 'address' in step ? '' : String(Object.values(step)[0])).flatMap((part) =>
    typeof part === 'string' ? [] : part.name,
  );

/** `given` has all the values that the steps may name. Only those that they do name are returned. */
export function scriptOf(
  lines: string[],
  given: Record<string, ScenarioValue>,
): { steps: UiStep[]; values: Record<string, ScenarioValue> } {
  const steps = lines.map((line) => stepOf(line.trim()));
  const [first, last] = [steps[0], steps.at(-1)];
  if (!first || !('goto' in first)) throw new Error('A test starts on a blank page, so its first step is: open /path');
  if (!last || !('expect' in last)) throw new Error('The last step must be a check, or what it does is never tested.');
  const [values, kept, addresses] = [new Map<string, ScenarioValue>(), new Set<string>(), new Set<string>()];
  for (const step of steps) {
    for (const name of namesIn(step).filter((one) => !kept.has(one))) {
      if (!Object.hasOwn(given, name)) throw new Error(`{${name}} has no value. Put it in "unique", or read it first.`);
      values.set(name, given[name] as ScenarioValue);
    }
    if ('goto' in step && step.goto.startsWith('{') && !addresses.has(step.goto.slice(1, -1)))
      throw new Error(`${step.goto} is no address. Keep one first with: read the URL as name`);
    if ('address' in step) addresses.add(step.address);
    if ('as' in step || 'address' in step) kept.add('as' in step ? step.as : step.address);
  }
  return { steps, values: Object.fromEntries(values) };
}

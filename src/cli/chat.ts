/** `intentwright chat`: runs one brief to its end. */
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { readSettingsFile } from '../config/file.js';
import { clip } from '../page/text.js';
import { counted, printable } from '../report/heals.js';
import { launch } from '../scans/launch.js';
import { NEEDS_A_MODEL } from '../scans/result.js';
import { readMarkdown } from '../skills/markdown.js';
import type { Event, Finding, ScanResult } from '../store/events.js';
import { EXIT, type Context } from './command.js';

export const usage = `Usage: intentwright chat "BRIEF" [--prompt TEXT] [--prompt-file FILE] [--json]

Has the coordinator and its skills test the app as the brief says. It needs a model.

  --prompt TEXT        Guidance for every agent, on top of the guidance skills. With no BRIEF, it is the brief
  --prompt-file FILE   The same, from a file. Both may be repeated
  --json               Print the result as JSON, and no progress

Exits with 0 if the work was finished and nothing was found, 1 if not, and 2 if it could not start.`;

const LINE = 160;

function promptIn(file: string): string {
  if (!fs.existsSync(file)) throw new Error(`--prompt-file names ${file}, which does not exist.`);
  try {
    return readMarkdown(file);
  } catch (cause) {
    throw new Error(`--prompt-file names ${file}, and ${(cause as Error).message}.`, { cause });
  }
}

function progressOf(event: Event): string | undefined {
  if (event.type === 'agent.tool_call') return `${event.agent} > ${event.tool} ${event.arguments}`;
  if (event.type === 'agent.tool_result' && !event.ok) return `${event.agent} ! ${event.text}`;
  if (event.type === 'chat.message' && event.role === 'agent') return `${event.agent}: ${event.text}`;
  return undefined;
}

const linesFor = (finding: Finding, i: number): string[] => [
  '',
  `${i + 1}. [${finding.severity}] ${finding.title}`,
  `   where:    ${finding.where}`,
  `   expected: ${finding.expected}`,
  `   actual:   ${finding.actual}`,
  `   evidence: ${finding.evidence} (seen ${finding.verified ? 'more than once' : 'once'}, by ${finding.by.join(', ')})`,
  ...finding.steps.map((step, n) => `   ${n === 0 ? 'steps:' : '      '}    ${step}`),
];

function show({ status, summary, findings, disagreements, tasks, heldBack, usage: spent }: ScanResult): string {
  const section = (title: string, items: string[]): string[] =>
    items.length > 0 ? ['', `${title}:`, ...items.map((item) => `  ${item}`)] : [];
  // Where the coordinator has summed up, only the work that did not finish needs a word.
  const hasSummedUp = status === 'done' || status === 'incomplete';
  const untold = tasks.filter((task) => !hasSummedUp || task.status !== 'done');
  return [
    ...summary.split('\n'),
    ...findings.flatMap(linesFor),
    ...section('Disagreements', disagreements),
    ...section(
      'Skills',
      untold.map((task) => `${task.agent}, ${task.status}: ${task.summary}`),
    ),
    ...section('Held back, and so not tested', heldBack),
    '',
    `${status}: ${counted(findings.length, 'finding')}, ${counted(spent.calls, 'model call')}, ${counted(spent.tokens, 'token')}`,
  ]
    .map(printable)
    .join('\n');
}

/** Which environment applies is known only inside Playwright, but a project with no model at all need not wait for that. */
function assertModel(root: string): void {
  const { model, environments = {} } = readSettingsFile(root);
  if (!model && !process.env.INTENTWRIGHT_MODEL && !Object.values(environments).some((one) => one.model))
    throw new Error(NEEDS_A_MODEL);
}

export async function run({ root, config, args }: Context): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      prompt: { type: 'string', multiple: true, default: [] },
      'prompt-file': { type: 'string', multiple: true, default: [] },
      json: { type: 'boolean' },
    },
  });
  const prompts = [...values['prompt-file'].map(promptIn), ...values.prompt].map((text) => text.trim()).filter(Boolean);
  const brief = positionals.join(' ').trim() || prompts.splice(0).join('\n\n');
  if (!brief) throw new Error(`Say what to test.\n\n${usage}`);
  assertModel(root);

  const interruption = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => interruption.abort());
  const onEvent = (event: Event): void => {
    const progress = values.json ? undefined : progressOf(event);
    if (progress) console.error(clip(printable(progress), LINE));
    if (event.type === 'chat.message' && event.role === 'warning') console.error(`warning: ${printable(event.text)}`);
  };
  const result = await launch({
    root,
    config,
    job: { scan: 'chat', brief, prompts },
    signal: interruption.signal,
    onEvent,
  });
  if (result.status === 'refused') throw new Error(result.summary);
  console.log(values.json ? JSON.stringify({ version: 1, ...result }, null, 2) : `\n${show(result)}`);
  return result.status === 'done' && result.findings.length === 0 ? EXIT.done : EXIT.failed;
}

/** Reads a slash command. Its words become a scan's input, and never another program's arguments. Pure. */
import { parseArgs, type ParseArgsConfig } from 'node:util';
import { en } from 'zod/locales';
import { MENU, type Entry } from './menu.js';

export const HELP = `/explore [PATH...] [WORDS]    Crawl the app, from those paths, and write drafts. The words guide a model
/import [FILE...]             Write API drafts from OpenAPI or Postman files
/fill-coverage                Write drafts for what no test touches
/run [@TAG...]                Run tests. Also --priority LEVEL, --last-failed and --drafts
/regression                   Run every active test
/analyze-failure              Classify the last run's failures again
/report                       Show why the last run failed
/findings                     List the open findings
/drafts                       List the drafts
/promote ID...                Make drafts active
/env [NAME]                   Show or change the environment
/clear                        Forget the conversation`;

const OTHERS = ['report', 'findings', 'drafts', 'promote', 'env', 'clear', 'help'] as const;
const TAKE_WORDS = ['explore', 'import', 'run', 'promote', 'env'];
const RUN_OPTIONS = {
  tag: { type: 'string', multiple: true, default: [] },
  priority: { type: 'string', multiple: true, default: [] },
  'last-failed': { type: 'boolean' },
  drafts: { type: 'boolean' },
} satisfies ParseArgsConfig['options'];

export type Slash = { entry: Entry; input: unknown } | { command: (typeof OTHERS)[number]; words: string[] };

/** `/cart/42 shows the wrong total` is a message that starts with a path. */
export const isSlash = (text: string): boolean => /^\/[a-z-]*(?:\s|$)/i.test(text);

function inputFor(name: string, words: string[]): object {
  if (name === 'import') return { files: words };
  if (name === 'explore') {
    const rest = words.findIndex((word) => !word.startsWith('/'));
    return rest < 0 ? { start: words } : { start: words.slice(0, rest), brief: words.slice(rest).join(' ') };
  }
  const { values, positionals } = parseArgs({ args: words, options: RUN_OPTIONS, allowPositionals: true });
  const listed = (all: string[]): string[] => all.flatMap((one) => one.split(','));
  const tags = listed([...positionals, ...values.tag]);
  return { tags, priorities: listed(values.priority), lastFailed: values['last-failed'], drafts: values.drafts };
}

export function parseSlash(text: string): Slash {
  const [first = '', ...words] = (text.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replace(/^"(.*)"$/s, '$1'));
  const name = first.slice(1).toLowerCase() || 'help';
  const entry = MENU.find((one) => one.name === name);
  const command = OTHERS.find((one) => one === name);
  if ((entry ?? command) && words.length > 0 && !TAKE_WORDS.includes(name))
    throw new Error(`/${name} takes nothing after it.`);
  if (command) return { command, words };
  if (!entry) throw new Error(`There is no command ${first}. For the list, type /help.`);
  const input = entry.input.safeParse(inputFor(name, words), { error: en().localeError });
  if (input.success) return { entry, input: input.data };
  throw new Error(input.error.issues.map(({ path, message }) => `/${name}: ${String(path[0])}: ${message}`).join('\n'));
}

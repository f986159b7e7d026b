/** The tools that a skill may name, and which of them its `tools` key gives it. Pure. */

export const CATEGORIES = {
  browser: ['browser_open', 'browser_steps', 'browser_look'],
  api: ['http_request', 'http_login', 'list_endpoints'],
  security: ['security_probe'],
  audit: ['audit_accessibility', 'audit_performance', 'load_test'],
  memory: ['memory_search', 'memory_add'],
  scenario: ['list_scenarios', 'save_ui_scenario', 'save_api_scenario'],
  reporting: ['report_finding', 'list_findings'],
  orchestration: ['invoke_skill', 'spawn_subagent'],
} as const;

export type Category = keyof typeof CATEGORIES;
export type ToolName = (typeof CATEGORIES)[Category][number];

export type ToolChoice = Partial<Record<'categories' | 'include' | 'exclude' | 'allow' | 'deny', string[]>>;

const CATEGORY_NAMES = Object.keys(CATEGORIES) as Category[];
const TOOLS: ToolName[] = Object.values(CATEGORIES).flat();
const UNLESS_NAMED = CATEGORY_NAMES.filter((name) => name !== 'orchestration');

function toolsNamed(name: string): readonly ToolName[] {
  const category = CATEGORY_NAMES.find((known) => known === name);
  const tool = TOOLS.find((known) => known === name);
  if (category) return CATEGORIES[category];
  if (tool) return [tool];
  throw new Error(
    `there is no tool or category "${name}". The categories are ${CATEGORY_NAMES.join(', ')}, and the tools ${TOOLS.join(', ')}`,
  );
}

/** What is taken away wins over what is given. A misspelt name throws, since in `deny` it would leave a tool on. */
export function toolsOf({ categories, include, allow, exclude = [], deny = [] }: ToolChoice = {}): ToolName[] {
  const named = (categories ?? include ?? allow) && [categories, include, allow].flatMap((names) => names ?? []);
  const given = new Set((named ?? UNLESS_NAMED).flatMap(toolsNamed));
  const taken = new Set([...exclude, ...deny].flatMap(toolsNamed));
  return TOOLS.filter((tool) => given.has(tool) && !taken.has(tool));
}

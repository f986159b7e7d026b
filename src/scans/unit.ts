/** One unit of the `generate` project, from its first request to its saved drafts. */
import { parseArgs, stripVTControlCharacters } from 'node:util';
import { SETTINGS_FILE } from '../config/file.js';
import { PROMPT_OPTIONS, promptsIn } from '../skills/stacked.js';
import { EventLog, type ScanResult } from '../store/events.js';
import { recordFindings } from '../store/findings.js';
import type { Scene } from './generate.js';
import { generate } from './generators.js';
import type { GenerateJob } from './job.js';
import { emptyResult } from './result.js';
import { progressLine, showGenerated, summaryOf } from './summary.js';
import type { Unit } from './units.js';
import { begin, record, type Emit, type Work } from './work.js';

const PROMPT_NEEDS_A_MODEL = `A prompt needs a model, and none is on. Name one under model in ${SETTINGS_FILE}, or leave the prompt out.`;

/** `playwright test --project generate -- --prompt TEXT` */
function promptsAfterDashes(argv: string[]): string[] {
  const args = argv.includes('--') ? argv.slice(argv.indexOf('--') + 1) : [];
  return promptsIn(parseArgs({ args, options: PROMPT_OPTIONS }).values);
}

async function resultOf(unit: Unit, scene: Scene, job: GenerateJob | undefined, emit: Emit): Promise<ScanResult> {
  const { signal, settings } = scene;
  const messageOf = (error: unknown): string => stripVTControlCharacters((error as Error).message);
  const hasModel = settings.model !== undefined && settings.mode !== 'replay';
  let work: Work;
  let prompts: string[];
  try {
    prompts = job?.prompts ?? promptsAfterDashes(scene.testInfo.config.argv);
    if (prompts.length > 0 && !hasModel) throw new Error(PROMPT_NEEDS_A_MODEL);
    work = await begin(unit, scene, job, emit);
    await generate(unit, work);
  } catch (error) {
    if (signal.aborted) return emptyResult('interrupted', 'It was interrupted before any draft was finished.');
    return emptyResult('refused', messageOf(error));
  }
  const { drafter, drafts, generation, findings, stops } = work;
  let authored: Partial<ScanResult> = {};
  try {
    await drafter.keep(drafts);
    // The model is told of the findings so far, and Ctrl-C may come while it works.
    await record(unit, work, stops.length === 0 && !signal.aborted && !job?.only);
    const recorded = findings.size;
    if (hasModel && generation.reachable && unit.kind !== 'load' && stops.length === 0 && !signal.aborted)
      authored = await (await import('./authoring/author.js')).author(unit, scene, work, { id: job?.id, prompts });
    const added = [...findings.values()].slice(recorded);
    if (added.length > 0)
      await recordFindings(settings.root, { scan: 'model', environment: settings.environment?.name, findings: added });
  } catch (error) {
    stops.push(messageOf(error));
  }
  const { policy } = generation.target;
  const status = signal.aborted ? 'interrupted' : stops.length > 0 ? 'failed' : 'done';
  const summary = [...stops, summaryOf(drafter.outcome), authored.summary].filter(Boolean).join('\n');
  return {
    ...emptyResult(status, summary),
    ...authored,
    status,
    summary,
    findings: [...findings.values()],
    // Where writes are on, one was held back only because a generator was probing.
    heldBack: [...policy.heldBack.values()].flatMap(({ request, foreign }) =>
      foreign || !policy.writes ? request : [],
    ),
    drafts: drafter.outcome,
  };
}

/** A job's events go to its log, for whoever started it to show. Without one, they are this test's output. */
export async function performUnit(unit: Unit, scene: Scene, job: GenerateJob | undefined): Promise<void> {
  const print: Emit = (happening) => {
    const line = progressLine(happening);
    if (line) console.log(line);
  };
  const emit = job ? new EventLog(scene.settings.root, job.id).emit : print;
  const result = await resultOf(unit, scene, job, emit);
  emit({ type: 'scan.unit_finished', unit: unit.title, result });
  if (job) return;
  if (result.drafts) console.log(`\n${unit.title}\n${showGenerated(result)}\n`);
  // The stack would point into this package, and say nothing of the cause.
  if (result.status === 'refused' || result.status === 'failed')
    throw Object.assign(new Error(result.summary), { stack: `Error: ${result.summary}` });
}

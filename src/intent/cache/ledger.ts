/** One test's view of the step caches: what they held, and what the test would change if it passed. */
import path from 'node:path';
import { isCI, type Settings } from '../../config/settings.js';
import { redact } from '../../redact/redactor.js';
import { rejectedHeals } from '../../store/decisions.js';
import type { Run } from '../../store/run.js';
import { readCache, saveChanges } from './file.js';
import type { Change, Steps, Variant } from './format.js';
import { readUnconfirmed, updateUnconfirmed } from './unconfirmed.js';
import { applyChanges, changed, idOf, isByModel, sameSlot } from './variants.js';

/** Each cache is read once in a worker, and then kept up to date with the worker's own changes. */
const loaded = new Map<string, Steps>();
/** The variants that this worker has replayed, which a heal elsewhere must not remove. */
const replayed = new Set<string>();

/** A step's entry in a cache. */
export interface Entry {
  file: string;
  step: string;
}

const keyOf = ({ file, step }: Entry, variant: Variant): string => JSON.stringify([file, step, idOf(variant)]);

export class Ledger {
  readonly changes: Change[] = [];
  readonly #settings: Settings;
  readonly #run: Run;

  constructor(settings: Settings, run: Run) {
    this.#settings = settings;
    this.#run = run;
  }

  stepsIn(file: string): Steps {
    const absolute = path.resolve(this.#settings.root, file);
    const steps = loaded.get(absolute) ?? readCache(absolute);
    loaded.set(absolute, steps);
    return steps;
  }

  variants(entry: Entry): Variant[] {
    const { mode, model } = this.#settings;
    const stored = this.stepsIn(entry.file).get(entry.step) ?? [];
    // A refresh forgets all that it can make again.
    const kept =
      mode === 'refresh'
        ? stored.filter((variant) => (!model && isByModel(variant)) || this.isFresh(entry, variant))
        : stored;
    return this.changes.filter(({ file, step }) => file === entry.file && step === entry.step).reduce(changed, kept);
  }

  #freshKeys(): Set<string> {
    return new Set([
      ...this.#run.read<string[]>('recorded').flat(),
      ...this.changes.filter(isNew).map((change) => keyOf(change, change.add)),
    ]);
  }

  /** The variant was first recorded in this run. A difference from it shows another use of the step, not a change. */
  isFresh(entry: Entry, variant: Variant): boolean {
    return this.#freshKeys().has(keyOf(entry, variant));
  }

  markReplayed(entry: Entry, variant: Variant): void {
    replayed.add(keyOf(entry, variant));
  }

  wasReplayed(entry: Entry, variant: Variant): boolean {
    return replayed.has(keyOf(entry, variant));
  }

  unconfirmed({ file, step }: Entry): Change[] {
    return readUnconfirmed(this.#settings.root).filter((change) => change.file === file && change.step === step);
  }

  /** Why a heal may not be made, if there is a reason. Otherwise it now counts towards the run's cap. */
  objectionTo({ file, step }: Entry, before: string, after: string): string | undefined {
    const { root, maxHeals } = this.#settings;
    const isThis = (heal: Entry & { before: string; after: string }): boolean =>
      heal.file === file && heal.step === step && heal.before === before && heal.after === after;
    if (rejectedHeals(root).some(isThis)) return 'that heal was rejected in .intentwright/decisions.yaml';
    if (maxHeals === Infinity) return undefined;
    const id = JSON.stringify([file, step, before, after]);
    this.#run.append('heals', id);
    return [...new Set(this.#run.read<string>('heals'))].indexOf(id) < maxHeals
      ? undefined
      : `the setting heals.max allows this run ${maxHeals} heals`;
  }

  add(change: Change): void {
    if (this.#settings.mode === 'replay' && !change.heal) return;
    const heal = change.heal && { ...change.heal, why: redact(change.heal.why) };
    this.changes.push({ ...change, heal });
  }

  /** A check has begun. If the test passes, that backs every heal before it. */
  confirm(): void {
    for (const { heal } of this.changes) if (heal) heal.confirmed = true;
  }

  /** For a test that has passed. In CI and in replay mode the files stay as they are. */
  async save(): Promise<void> {
    const { root, mode } = this.#settings;
    if (this.changes.length === 0 || mode === 'replay') return;
    const due = this.changes.filter(({ heal }) => heal?.confirmed !== false);
    this.#run.append(
      'recorded',
      due.filter(isNew).map((change) => keyOf(change, change.add)),
    );
    const fresh = mode === 'refresh' ? this.#freshKeys() : undefined;
    for (const change of fresh ? due : []) {
      const stale = this.stepsIn(change.file)
        .get(change.step)
        ?.filter((variant) => sameSlot(variant, change.add) && !fresh?.has(keyOf(change, variant)));
      change.remove.push(...(stale ?? []));
    }
    for (const file of new Set(due.map((change) => change.file))) {
      const changes = due.filter((change) => change.file === file);
      if (!isCI()) await saveChanges(path.resolve(root, file), changes);
      applyChanges(this.stepsIn(file), changes);
    }
    if (!isCI())
      await updateUnconfirmed(
        root,
        this.changes.filter((change) => !due.includes(change)),
        due,
      );
  }
}

/** Neither a heal nor another flow of a known variant. */
const isNew = (change: Change): boolean => !change.heal && !change.known;

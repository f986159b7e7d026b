import type { ZodMiniType } from 'zod/mini';
import type { Message, ToolCall, ToolRequest } from '../model/tools.js';
import type { ToolName } from '../skills/catalogue.js';
import type { Finding, Status } from '../store/events.js';

export type { Message, ToolCall };

/** One turn of a model. It throws `Halt` when there can be no more. */
export type Model = (request: ToolRequest) => Promise<{ text: string; calls: ToolCall[] }>;

/** Ends an agent with a status of its own. The work so far is kept. */
export class Halt extends Error {
  readonly status: Status;

  constructor(status: Status, message: string) {
    super(message);
    this.status = status;
  }
}

export interface Output {
  text: string;
  /** The call was refused, or could not be carried out. */
  failed?: boolean;
  /** The text shows the app, so a finding may rest on it, unless a request that was held back has `spoiled` it. */
  observed?: { spoiled?: string };
  /** Faults that the tool has confirmed by itself. They are recorded as the agent's. */
  found?: Finding[];
  /** The step whose request was held back. A fault that takes this step to reproduce is none. */
  heldStep?: string;
  /** The agent has finished, and the text is its answer. */
  ends?: boolean;
  /** Takes over the conversation once every call of this turn has its result. */
  takeOver?: () => Promise<void>;
}

export interface Tool<Input = unknown> {
  /** Those of the catalogue are the ones that a skill may name. */
  name: ToolName | 'finish' | `scan_${string}` | 'read_report' | 'list_drafts';
  description: string;
  input: ZodMiniType<Input>;
  /** The turn's next call does not wait for this one. */
  concurrent?: boolean;
  /** An error that it throws goes to the model as its result. */
  run(this: void, input: Input): Output | Promise<Output>;
}

/** Infers the type of `run`'s input from the schema. */
export const tool = <Input>(definition: Tool<Input>): Tool => definition as Tool;

/** The tools of one agent, with whatever they hold open, such as its browser contexts. */
export interface Workspace {
  tools: Tool[];
  close: () => Promise<void>;
}

/** A chain of chai's, part of the way along. */
import type { Node } from '@babel/types';
import { stringOf } from '../../../source/nodes.js';
import { Unsupported, type Context } from './context.js';

/** A word of the chain, with its arguments if it is called. */
export interface Link {
  name: string;
  args?: Node[];
}

/** A message changes no outcome, so one that cannot be translated is left out. */
function messageOf(context: Context, node: Node): string {
  try {
    const code = context.write.expression(node);
    return stringOf(node) !== undefined || node.type === 'TemplateLiteral' ? `, ${code}` : `, String(${code})`;
  } catch (error) {
    if (error instanceof Unsupported) return '';
    throw error;
  }
}

export class Chain {
  readonly context: Context;
  /** As in chai, a flag such as `not` lasts to the end of the chain. */
  readonly flags = new Set<string>();
  readonly lines: string[] = [];
  subject: string;
  /** Set while the subject is a response. */
  reply: string | undefined;
  readonly #message: string;

  constructor(context: Context, subject: string, message: Node | undefined) {
    this.context = context;
    this.subject = subject;
    this.#message = message ? messageOf(context, message) : '';
  }

  /** What must hold even after a `not`. */
  require(matcher: string, subject = this.subject): true {
    this.context.does.add('check');
    this.lines.push(`expect(${subject}${this.#message}).${matcher};`);
    return true;
  }

  expect(matcher: string, subject = this.subject): true {
    return this.require(this.flags.has('not') ? `not.${matcher}` : matcher, subject);
  }
}

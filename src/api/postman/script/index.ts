/**
 * Translates one of a collection's scripts into captures and assertions. The script is only parsed: every name and call
 * in the result is the script's own local or comes from a list of ours, and its texts stay string literals. Pure.
 */
import { quote } from '../../../page/code.js';
import type { Script } from '../types.js';
import { Context, type Options } from './context.js';
import { expression } from './expressions.js';
import { body, functionOf } from './statements.js';
import { isUnparsable, parseScript } from './texts.js';

export interface Translation extends Pick<Context, 'kit' | 'reads' | 'sets' | 'gaps' | 'notes' | 'does'> {
  /** The body of a function. A test script's takes `reply`. */
  code: string;
}

export function translate(script: Script, options: Options): Translation {
  const context = new Context(script, options, (self) => ({
    expression: (node) => expression(self, node),
    function: (node, aliases) => functionOf(self, node, aliases),
  }));
  let line: number | undefined;
  try {
    const program = parseScript(script.source);
    line = 1;
    const code = context.within(() => body(context, program), 0);
    // A script may do what the strict mode of a spec forbids, such as declare a name twice.
    parseScript(`'use strict'; () => {\n${code.replace(/(?::| as) Json/g, '')}\n}`);
    const isIdle = options.quiet && script.phase === 'after' && context.sets.size === 0 && !context.does.has('send');
    return Object.assign(context, { code: isIdle ? '' : code });
  } catch (error) {
    if (!isUnparsable(error)) throw error;
    const gap = `A script that cannot be parsed, at ${context.where(line ?? (error as { loc?: { line: number } }).loc?.line ?? 1)}`;
    context.gaps.splice(0, Infinity, gap);
    context.kit.clear();
    return Object.assign(context, { code: `run.notCarriedOver(${quote(gap)});` });
  }
}

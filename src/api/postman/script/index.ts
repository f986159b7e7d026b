/**
 * Translates one of a collection's scripts into captures and assertions. The script is only parsed: every name and call
 * in the result is the script's own local or comes from a list of ours, and its texts stay string literals. Pure.
 */
import { parse } from '@babel/parser';
import { quote } from '../../../page/code.js';
import type { Script } from '../types.js';
import { Context, type Options } from './context.js';
import { expression } from './expressions.js';
import { body, functionOf } from './statements.js';

export interface Translation extends Pick<Context, 'kit' | 'reads' | 'sets' | 'gaps' | 'notes' | 'does'> {
  /** The body of a function. A test script's takes `reply`. */
  code: string;
}

export function translate(script: Script, options: Options): Translation {
  const context = new Context(script, options, (self) => ({
    expression: (node) => expression(self, node),
    function: (node, aliases) => functionOf(self, node, aliases),
  }));
  try {
    const { program } = parse(script.source, {
      allowReturnOutsideFunction: true,
      allowAwaitOutsideFunction: true,
      attachComment: false,
    });
    return Object.assign(context, { code: context.within(() => body(context, program), 0) });
  } catch (error) {
    // A script can be nested too deeply to follow.
    if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
    const { loc } = error as { loc?: { line: number } };
    const gap = `All that is in a script that cannot be parsed, at ${context.where(loc?.line ?? 1)}`;
    context.gaps.splice(0, Infinity, gap);
    context.kit.clear();
    return Object.assign(context, { code: `run.notCarriedOver(${quote(gap)});` });
  }
}

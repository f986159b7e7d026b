/** Rewrites a Playwright config so that it does by itself what `withIntent` did for the user's own projects. */
import path from 'node:path';
import type { Node } from '@babel/types';
import type { SettingsFile } from '../../config/schema.js';
import { chooseEnvironment } from '../../config/settings.js';
import { quote } from '../../page/code.js';
import { bare, isCall, memberOf, nameOf, propertyOf, stringOf } from '../../source/nodes.js';
import { OURS } from './imports.js';
import type { Source } from '../../plain/syntax.js';

export interface Surroundings {
  settings: SettingsFile;
  /** The way from the new folder back to the project. */
  back: string;
  hasDrafts: boolean;
}

/** `${NAME}` is still read from the environment when the tests run. */
function baseURLCode(settings: SettingsFile, name?: string): string | undefined {
  const pieces = chooseEnvironment(settings, name, {})?.baseURL?.split(/\$\{(\w+)\}/);
  return pieces
    ?.flatMap((piece, i) => (i % 2 ? `process.env[${quote(piece)}]` : piece ? quote(piece) : []))
    .join(' + ');
}

function unwrap(source: Source, node: Node, { settings, hasDrafts }: Surroundings): void {
  const [config] = isCall(node) ? node.arguments : [];
  if (!config) return;
  const baseURL = baseURLCode(settings);
  const added = [
    ...(baseURL ? [`use: { baseURL: ${baseURL} }`] : []),
    ...(hasDrafts && !source.text.includes('grepInvert') ? ['grepInvert: /@draft\\b/'] : []),
  ];
  const code = source.current(config);
  source.replace(node, added.length > 0 ? `${source.need('defineConfig')}(${code}, { ${added.join(', ')} })` : code);
}

export function replaceConfig(source: Source, surroundings: Surroundings): void {
  const imported = source.nodes.find(
    (node) => node.type === 'ImportSpecifier' && nameOf(node.imported) === 'withIntent',
  );
  const wrapper = imported?.type === 'ImportSpecifier' ? imported.local.name : 'withIntent';
  for (const node of source.nodes.toReversed()) {
    const parent = source.parentOf(node);
    if (isCall(node) && (memberOf(node.callee)?.name ?? nameOf(node.callee)) === wrapper)
      unwrap(source, node, surroundings);
    if (
      node.type === 'ArrayExpression' &&
      parent?.type === 'ArrayExpression' &&
      OURS.test(stringOf(node.elements[0] ?? undefined) ?? '')
    )
      source.drop(node);
    if (node.type !== 'ObjectProperty' || parent?.type !== 'ObjectExpression') continue;
    const [name, value] = [nameOf(node.key), bare(node.value)];
    if (name === 'reporter' && OURS.test(stringOf(value) ?? '')) source.drop(node);
    if (name === 'intentEnvironment') {
      const baseURL = stringOf(value) && baseURLCode(surroundings.settings, stringOf(value));
      if (stringOf(value) === undefined)
        source.report(node, source.written(node), 'The environment is chosen at run time. Set baseURL here instead.');
      if (baseURL) source.replace(node, `baseURL: ${baseURL}`);
      else source.drop(node);
    }
    // The app stays where it is, so its server must start there.
    const servers = name === 'webServer' ? (value.type === 'ArrayExpression' ? value.elements : [value]) : [];
    for (const server of servers) {
      if (server?.type !== 'ObjectExpression') continue;
      const cwd = propertyOf(server, 'cwd');
      const folder = cwd ? stringOf(cwd.value) : '.';
      if (folder === undefined || path.isAbsolute(folder)) continue;
      const moved = quote(path.posix.join(surroundings.back, folder));
      if (cwd) source.replace(cwd.value, moved);
      else source.edits.appendLeft((server.start ?? 0) + 1, `\ncwd: ${moved},`);
    }
  }
}

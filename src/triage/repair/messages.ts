/** Reads Playwright's error messages, and our own. Pure. */

/** The action or the matcher that failed. */
export const methodIn = (message: string): string | undefined =>
  /^(?:\w*Error: )?(?:(?:locator|page|frame)\.|expect\(\w+\)\.(?:not\.)?)(\w+)[:(]/m.exec(message)?.[1];

const quotedIn = (message: string, side: string): string | undefined =>
  new RegExp(`^${side}(?: substring| string)?: +"(.*)"$`, 'm').exec(message)?.[1]?.replace(/\\(["\\])/g, '$1');

export const expectedIn = (message: string): string | undefined => quotedIn(message, 'Expected');
export const receivedIn = (message: string): string | undefined => quotedIn(message, 'Received');

/** The keys and values of the lines that a comparison of two objects took away (`-`) or added (`+`). */
export const fieldsIn = (message: string, sign: '-' | '+'): { key: string; value: string }[] =>
  [...message.matchAll(new RegExp(`^\\${sign} +"([^"]+)": (.*)$`, 'gm'))].map(([, key = '', value = '']) => ({
    key,
    value,
  }));

/** What an intent step sought in vain, and the controls that it saw instead. */
export function missIn(message: string): { sought: string; seen: { role: string; name: string }[] } | undefined {
  const sought = /Could not find (.+?)\. (?:It was recorded|The closest there)/.exec(message)?.[1];
  const seen = [...message.matchAll(/^ {2}- (\w+) ("(?:[^"\\]|\\.)*")/gm)];
  return sought
    ? { sought, seen: seen.map(([, role = '', name = '']) => ({ role, name: JSON.parse(name) as string })) }
    : undefined;
}

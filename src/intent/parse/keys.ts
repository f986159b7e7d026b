/** Turns a key as testers write it into Playwright's name for it. */

const NAMES =
  'Enter Tab Escape Space Backspace Delete Insert Home End PageUp PageDown ArrowUp ArrowDown ArrowLeft ArrowRight Shift Control Alt Meta ControlOrMeta'.split(
    ' ',
  );
const ALIASES: Record<string, string> = {
  return: 'Enter',
  esc: 'Escape',
  spacebar: 'Space',
  del: 'Delete',
  ctrl: 'Control',
  cmd: 'Meta',
  command: 'Meta',
  option: 'Alt',
  mod: 'ControlOrMeta',
  up: 'ArrowUp',
  down: 'ArrowDown',
  left: 'ArrowLeft',
  right: 'ArrowRight',
  uparrow: 'ArrowUp',
  downarrow: 'ArrowDown',
  leftarrow: 'ArrowLeft',
  rightarrow: 'ArrowRight',
};

export function keyNamed(text: string): string | undefined {
  const pieces = text.trim().split(/(?<=.)\s*\+\s*(?=.)|(?<=\b(?:ctrl|cmd|alt|shift))-/i);
  const keys = pieces.map((piece) => {
    const word = piece.toLowerCase().replaceAll(' ', '');
    if (piece.length === 1) return pieces.length > 1 ? word : piece;
    if (/^f\d{1,2}$/.test(word)) return word.toUpperCase();
    return Object.hasOwn(ALIASES, word)
      ? ALIASES[word]
      : (NAMES.find((name) => name.toLowerCase() === word) ?? /^(?:Key[A-Z]|Digit\d|Numpad\w+)$/.exec(piece)?.[0]);
  });
  return keys.every(Boolean) ? keys.join('+') : undefined;
}

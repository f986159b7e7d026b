/** Runs in the report: the theme, the filters, copying and enlarging. Everything can be read without it. */

const THEME = 'intentwright-theme';

const all = <Found extends HTMLElement>(selector: string, within: ParentNode = document): Found[] => [
  ...within.querySelectorAll<Found>(selector),
];

const isPressed = (button: Element): boolean => button.ariaPressed === 'true';

/** Storage throws where a report is shown in a sandbox, as CI systems do. */
function remembered(theme?: string): string | null {
  try {
    if (theme) localStorage.setItem(THEME, theme);
    return localStorage.getItem(THEME);
  } catch {
    return null;
  }
}

function switchThemes(button: HTMLElement): void {
  const apply = (theme: string | null): void => {
    if (theme) document.documentElement.dataset.theme = theme;
    button.ariaPressed = String(theme ? theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches);
  };
  apply(remembered());
  button.addEventListener('click', () => {
    const theme = isPressed(button) ? 'light' : 'dark';
    remembered(theme);
    apply(theme);
  });
}

function filterCauses(search: HTMLInputElement): void {
  const chips = all('[data-filter]');
  const cards = all('.cause').map((card) => ({ card, text: card.textContent.toLowerCase() }));
  const apply = (): void => {
    const kinds = chips.filter(isPressed).map((chip) => chip.dataset.filter);
    const sought = search.value.toLowerCase().split(/\s+/);
    for (const { card, text } of cards)
      card.hidden =
        (kinds.length > 0 && !kinds.includes(card.dataset.kind)) || !sought.every((word) => text.includes(word));
    const shown = cards.filter(({ card }) => !card.hidden).length;
    for (const status of all('#causes [role=status]'))
      status.textContent = shown < cards.length ? `Showing ${shown} of ${cards.length} causes.` : '';
  };
  search.addEventListener('input', apply);
  for (const chip of chips)
    chip.addEventListener('click', () => {
      chip.ariaPressed = String(!isPressed(chip));
      apply();
    });
  addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target === search) return;
    event.preventDefault();
    search.focus();
  });
}

/** A page that is not served securely has no clipboard, so there the text is selected. */
async function copy(button: HTMLElement): Promise<void> {
  const code = button.previousElementSibling ?? button;
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = 'Copied';
    setTimeout(() => (button.textContent = 'Copy'), 1500);
  } catch {
    getSelection()?.selectAllChildren(code);
  }
}

function enlargeIn(dialog: HTMLDialogElement): void {
  dialog.addEventListener('click', () => dialog.close());
  for (const button of all('[data-zoom]'))
    button.addEventListener('click', () => {
      dialog.querySelector('img')?.remove();
      dialog.append(...[...button.children].map((image) => image.cloneNode()));
      dialog.showModal();
    });
}

/** For the page as it loads, and for any part that is put in later. */
export function enliven(within: ParentNode): void {
  for (const control of all('[data-copy], [data-theme-switch], .filters', within)) control.hidden = false;
  for (const button of all('[data-copy]', within)) button.addEventListener('click', () => void copy(button));
  const local = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  for (const time of all<HTMLTimeElement>('time', within)) {
    time.title = time.textContent;
    time.textContent = local.format(new Date(time.dateTime));
  }
}

enliven(document);
all('[data-theme-switch]').forEach(switchThemes);
all<HTMLInputElement>('.filters input').forEach(filterCauses);
all<HTMLDialogElement>('dialog[data-zoomed]').forEach(enlargeIn);

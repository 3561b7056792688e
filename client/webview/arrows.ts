/** Tab moves between groups of buttons and the arrow keys within one, or Tab would take all day. */
const GROUP = '[role=toolbar], [role=grid]';

const buttonsIn = (parent: Element | null | undefined): HTMLButtonElement[] => [
  ...(parent?.querySelectorAll('button') ?? []),
];

/** Leaves each group one stop: where the focus is, or last was. */
export function settleTabStops(): void {
  for (const buttons of Array.from(document.querySelectorAll(GROUP), buttonsIn)) {
    const stop =
      buttons.find((button) => button === document.activeElement) ??
      buttons.find((button) => button.getAttribute('tabindex') === '0') ??
      buttons[0];
    for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  }
}

function beside(from: HTMLButtonElement, step: number): HTMLButtonElement | undefined {
  const buttons = buttonsIn(from.closest(GROUP));
  return buttons[buttons.indexOf(from) + step];
}

/** In a table it keeps to the column, or to the last one of a shorter row. */
function across(from: HTMLButtonElement, step: number): HTMLButtonElement | undefined {
  const [table, row] = [from.closest('table'), from.closest('tr')];
  if (!table || !row) return beside(from, step);
  const cells = [...(table.rows[row.rowIndex + step]?.cells ?? [])];
  const column = [...row.cells].findIndex((cell) => cell.contains(from));
  return buttonsIn(cells[column] ?? cells.at(-1))[0];
}

const MOVES: Record<string, (from: HTMLButtonElement) => HTMLButtonElement | undefined> = {
  ArrowLeft: (from) => beside(from, -1),
  ArrowRight: (from) => beside(from, 1),
  ArrowUp: (from) => across(from, -1),
  ArrowDown: (from) => across(from, 1),
  Home: (from) => buttonsIn(from.closest(GROUP))[0],
  End: (from) => buttonsIn(from.closest(GROUP)).at(-1),
};

export function moveFocus(event: KeyboardEvent): void {
  const { target, key, altKey, ctrlKey, metaKey } = event;
  const move = altKey || ctrlKey || metaKey ? undefined : MOVES[key];
  if (!move || !(target instanceof HTMLButtonElement) || !target.closest(GROUP)) return;
  event.preventDefault();
  move(target)?.focus();
}

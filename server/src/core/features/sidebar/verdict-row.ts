import type { Row } from '../row';
import { shortNameOf } from '../totals';
import type { Loss, Verdict } from '../verdict';

const MAX_OPEN = 5;

function lossRow({ path, span, title, fate, message }: Loss): Row {
  return {
    key: path,
    kind: 'loss',
    label: shortNameOf(title),
    description: fate,
    tooltip: `${path}\n${message}`,
    place: { path, span },
  };
}

export function verdictRow({ text, losses }: Verdict): Row {
  const [first] = losses;
  return {
    key: 'verdict',
    kind: 'verdict',
    label: text,
    description: first && 'click to fix',
    place: first && { path: first.path, span: first.span },
    loss: first && 'some',
    // The losses of the prompt on show have their own rows below.
    isOpen: losses.length <= MAX_OPEN && losses.some(({ isElsewhere }) => isElsewhere),
    children: losses.map(lossRow),
  };
}

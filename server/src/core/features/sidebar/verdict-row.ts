import type { Row } from '../row';
import { splitTitle } from '../totals';
import type { Loss, Verdict } from '../verdict';

const MAX_OPEN = 3;

function lossRow({ path, span, title, fate, message, elsewhere }: Loss): Row {
  const [name, folder] = splitTitle(title);
  return {
    key: path,
    kind: 'loss',
    label: name,
    description: [elsewhere ? `${fate} by ${elsewhere}` : fate, folder].filter(Boolean).join(' · '),
    tooltip: message,
    place: { path, span },
  };
}

export function verdictRow({ text, losses }: Verdict): Row {
  const [first] = losses;
  return {
    key: 'verdict',
    kind: 'verdict',
    label: text,
    tooltip: first ? 'Click a file for its fixes.' : undefined,
    loss: first && 'some',
    isOpen: losses.length <= MAX_OPEN,
    children: losses.map(lossRow),
  };
}

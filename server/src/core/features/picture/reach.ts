import { omitted } from '../../model/input-file';
import type { ResolvedPrompt } from '../../contract/harness';
import { SESSION_NAMES, type InputFile } from '../../model/assembly';
import { fileAt } from '../../model/queries';
import { FILE_START } from '../../base/text/spans';
import { capitalise } from '../../base/text/wording';
import { tokensOf } from '../../analysis/tokens';
import { counted, formatFigure } from '../figures';
import { whyNotSent } from '../sizes';
import type { Cell, Locate, Reach, ReachRow } from './shape';
import { shortlist } from './shortlist';

type Fate = Pick<Cell<never>, 'reach' | 'label' | 'isFault'> & { readonly reason?: string };

function fateOf(file: InputFile | undefined): Fate {
  if (file?.status === 'whole') {
    return { reach: 'all', label: file.role === 'listed' ? 'listed' : 'sent', isFault: false };
  }
  if (file?.status === 'truncated') return { reach: 'some', label: 'cut', isFault: true };
  const reason = file && whyNotSent(file);
  if (file?.status === 'dropped') return { reach: 'none', label: 'dropped', isFault: true, reason };
  if (file?.exclusion?.isDeferred)
    return { reach: 'later', label: 'later', isFault: false, reason };
  return { reach: 'none', label: 'not sent', isFault: file?.exclusion?.isFault ?? false, reason };
}

function rowOf<Place>(
  views: readonly ResolvedPrompt[],
  { path, title }: InputFile,
  locate: Locate<Place>,
): ReachRow<Place> {
  const place = locate({ path, span: FILE_START });
  const cells = views.map(({ assembly, session }) => {
    const file = fileAt(assembly, path);
    const fate = fateOf(file);
    const [cut] = file ? omitted(file, 'limit') : [];
    const words = [fate.label, fate.reason].filter(Boolean).join(', as ');
    return {
      ...fate,
      key: session,
      description: `${title} in ${SESSION_NAMES[session]}: ${words}`,
      place: cut ? locate({ path, span: cut }) : place,
    };
  });
  const [first] = cells;
  const shared = cells.every(({ reason }) => reason === first?.reason) ? first?.reason : undefined;
  return {
    key: path,
    label: title,
    description: `Open ${title}`,
    place,
    cells:
      first && shared
        ? [{ ...first, label: capitalise(shared), description: `${title} is not sent: ${shared}` }]
        : cells,
  };
}

/** Which file reaches which kind of session, from assembling each kind. */
export function reachOf<Place>(prompt: ResolvedPrompt, locate: Locate<Place>): Reach<Place> {
  const views = prompt.harness.sessions.map((session): ResolvedPrompt =>
    session === prompt.session
      ? prompt
      : { ...prompt, session, assembly: prompt.discovery.assemble(session) },
  );
  const isWorthARow = ({ role, status, exclusion }: InputFile): boolean =>
    role !== 'builtin' && (status !== 'missing' || exclusion !== undefined);
  const considered = views.flatMap(({ assembly }) => assembly.files.filter(isWorthARow));
  const files = [...new Map(considered.map((file) => [file.path, file])).values()];
  return {
    sessions: views.map((view) => ({
      kind: view.session,
      name: SESSION_NAMES[view.session],
      isCurrent: view === prompt,
      figure: formatFigure(counted(view, tokensOf(view).own)),
    })),
    rows: shortlist(
      files,
      (file) => file.role === 'instructions' || fateOf(file).isFault,
      (file) => rowOf(views, file, locate),
    ),
  };
}

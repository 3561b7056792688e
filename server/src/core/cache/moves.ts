import { readIfPossible } from '../files/read-text';
import { moveBelowBoundary, moveWholeFile } from '../fixes/below-boundary';
import { inOrder, labelled, removal, type Excerpt } from '../fixes/excerpt';
import {
  disabledFix,
  insertion,
  textAfter,
  withChanges,
  type FileEdit,
  type Fix,
} from '../fixes/fix';
import { whyLinesLost } from '../fixes/kept-lines';
import { moveOutOfPrompt } from '../fixes/out-of-prompt';
import { setOptions } from '../fixes/project-edits';
import { tryOut } from '../fixes/proof';
import { ruleLinesOf } from '../fixes/rule-lines';
import { unitsOf } from '../fixes/units';
import type { Layout } from '../history/layout';
import { placeOf, type Place } from '../history/places';
import type { Thread } from '../history/threads';
import { onHost } from '../history/versions';
import type { Subject } from '../inspect';
import { pathInProject } from '../project-file';
import { markerOf } from '../sent';
import { intersect, merge, totalLength, type Span } from '../text/spans';

/** `whole-file` puts all of the harness's volatile place below the boundary. */
export type Move =
  | { readonly kind: 'below' | 'out'; readonly thread: Thread }
  | { readonly kind: 'whole-file'; readonly thread?: undefined };

const RULES_SHARE = 0.25;

export const excerptOf = ({ assembly }: Subject, { file, source, movable }: Place): Excerpt => ({
  file,
  source,
  units: unitsOf(source, movable, markerOf(assembly)),
});

const holdsRules = ({ source, spans }: Place): boolean =>
  totalLength(intersect(ruleLinesOf(source), spans)) > RULES_SHARE * totalLength(spans);

/** The move as the quick fix makes it, with its proof. */
export function proved(subject: Subject, move: Move, place: Place | undefined): Fix | undefined {
  if (move.kind === 'whole-file') {
    const path = subject.discovery.volatilePlace?.path ?? '';
    const source = readIfPossible(subject.host, path);
    return source && moveWholeFile(subject, path, source)[0];
  }
  const make = move.kind === 'below' ? moveBelowBoundary : moveOutOfPrompt;
  const [fix] = place ? make(subject, excerptOf(subject, place)) : [];
  if (!place || !fix || fix.disabled || !holdsRules(place)) return fix;
  const loss = whyLinesLost(tryOut(subject, fix.changes));
  return loss ? disabledFix(fix.title, `It holds rules, which no saving is worth. ${loss}`) : fix;
}

function withoutExcerpts(excerpts: readonly Excerpt[]): Map<string, FileEdit> {
  const changes = new Map<string, FileEdit>();
  for (const { file, source } of excerpts) {
    const units = excerpts.flatMap((each): readonly Span[] =>
      each.file === file ? each.units : [],
    );
    const edits = inOrder(merge(units).map((unit) => removal(source, unit)));
    changes.set(file.path, { path: file.path, source, edits });
  }
  return changes;
}

/**
 * A past prompt as it would have been with the moves made before it. They need no proof here, as
 * the replay shows what they do.
 */
export function rearranged(subject: Subject, layout: Layout, moves: readonly Move[]): Subject {
  if (moves.length === 0) return subject;
  const { host, assembly, discovery, project } = subject;
  const excerptsOf = (wanted: Move['kind']): Excerpt[] =>
    moves.flatMap(({ kind, thread }) => {
      const place = kind === wanted && thread && placeOf(thread, layout);
      return place ? excerptOf(subject, place) : [];
    });
  const below = excerptsOf('below');
  const changes = withoutExcerpts([...below, ...excerptsOf('out')]);

  const { path, option } = discovery.volatilePlace ?? {};
  if (path !== undefined && moves.some(({ kind }) => kind !== 'out')) {
    const rest = changes.get(path) ?? { path, source: readIfPossible(host, path), edits: [] };
    const paragraphs = [textAfter(rest).trimEnd(), ...below.map((each) => labelled(each, '\n'))];
    const isWhole = moves.some(({ kind }) => kind === 'whole-file');
    paragraphs.splice(isWhole ? 0 : 1, 0, markerOf(assembly) ?? '');
    const text = paragraphs.filter(Boolean).join('\n\n');
    changes.set(path, { path, edits: [insertion(0, text)] });
    const setUp = option && setOptions(subject, { [option]: pathInProject(host, project, path) });
    if (setUp) changes.set(setUp.path, setUp);
  }
  return onHost(subject, withChanges(host, [...changes.values()]));
}

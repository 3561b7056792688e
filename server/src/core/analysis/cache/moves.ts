import { readIfPossible } from '../../base/files/read-text';
import { moveBelowBoundary, moveWholeFile } from '../fixes/below-boundary';
import { inOrder, labelled, removal } from '../fixes/excerpt';
import {
  type Excerpt,
  disabledFix,
  insertion,
  textAfter,
  withChanges,
  type FileEdit,
  type Fix,
} from '../../model/fix';
import { whyLinesLost } from '../fixes/kept-lines';
import { moveOutOfPrompt } from '../fixes/out-of-prompt';
import { setOptions } from '../fixes/project-edits';
import { simulate } from '../fixes/proof';
import { ruleLinesOf } from '../fixes/rule-lines';
import { unitsOf } from '../fixes/units';
import type { PromptLayout } from '../history/layout';
import { placeOf, type SectionPlace } from '../history/places';
import type { SectionHistory } from '../history/section-histories';
import { promptOn } from '../history/versions';
import type { ResolvedPrompt } from '../../contract/harness';
import { pathInProject } from '../../config/project-file';
import { markerOf } from '../../model/queries';
import { intersect, merge, totalLength, type Span } from '../../base/text/spans';

/** `whole-file` puts all of the harness's volatile place below the boundary. */
export type CacheMove =
  | { readonly kind: 'below' | 'out'; readonly sectionHistory: SectionHistory }
  | { readonly kind: 'whole-file'; readonly sectionHistory?: undefined };

const RULES_SHARE = 0.25;

export const excerptOf = (
  { assembly }: ResolvedPrompt,
  { file, source, movable }: SectionPlace,
): Excerpt => ({
  file,
  source,
  units: unitsOf(source, movable, markerOf(assembly)),
});

const holdsRules = ({ source, spans }: SectionPlace): boolean =>
  totalLength(intersect(ruleLinesOf(source), spans)) > RULES_SHARE * totalLength(spans);

/** The move as the quick fix makes it, with its proof. */
export function proved(
  prompt: ResolvedPrompt,
  move: CacheMove,
  place: SectionPlace | undefined,
): Fix | undefined {
  if (move.kind === 'whole-file') {
    const path = prompt.discovery.volatilePlace?.path ?? '';
    const source = readIfPossible(prompt.host, path);
    return source && moveWholeFile(prompt, path, source)[0];
  }
  const make = move.kind === 'below' ? moveBelowBoundary : moveOutOfPrompt;
  const [fix] = place ? make(prompt, excerptOf(prompt, place)) : [];
  if (!place || !fix || fix.disabled || !holdsRules(place)) return fix;
  const loss = whyLinesLost(simulate(prompt, fix.changes));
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
export function rearranged(
  prompt: ResolvedPrompt,
  layout: PromptLayout,
  moves: readonly CacheMove[],
): ResolvedPrompt {
  if (moves.length === 0) return prompt;
  const { host, assembly, discovery, project } = prompt;
  const excerptsOf = (wanted: CacheMove['kind']): Excerpt[] =>
    moves.flatMap(({ kind, sectionHistory }) => {
      const place = kind === wanted && sectionHistory && placeOf(sectionHistory, layout);
      return place ? excerptOf(prompt, place) : [];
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
    const setUp = option && setOptions(prompt, { [option]: pathInProject(host, project, path) });
    if (setUp) changes.set(setUp.path, setUp);
  }
  return promptOn(prompt, withChanges(host, [...changes.values()]));
}

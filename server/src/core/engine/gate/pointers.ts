// What points to a file that is renamed or deleted must lead to its text afterwards.
import { compose } from '../../analysis/fixes/compose';
import { basesFor, isInProse, placesOf, pointersIn } from '../../analysis/rules/pointers';
import { encodingFault } from '../../base/files/encoding';
import { realPathOf } from '../../base/files/paths';
import { readIfPossible } from '../../base/files/read-text';
import { linesOf } from '../../base/text/lines';
import type { SourceText } from '../../base/text/source';
import { textAt, type Span } from '../../base/text/spans';
import { listOf } from '../../base/text/wording';
import type { ResolvedPrompt } from '../../contract/harness';
import { withChanges, type FileEdit } from '../../model/fix';
import type { GateContext, GateVerdict } from './verdict';

/** Where the name of `gone` is written in that file. A title is no pointer. */
function mentionsOf(
  prompt: ResolvedPrompt,
  file: { path: string; source: SourceText; isLinksOnly: boolean },
  gone: string,
): Span[] {
  const { path, source, isLinksOnly } = file;
  const name = prompt.host.path.basename(gone);
  if (!source.text.includes(name)) return [];
  return pointersIn(source).flatMap((pointer) => {
    const { span, target, isLink, isGeneral } = pointer;
    const isTitle = /^\uFEFF?#{1,6}\s/.test(textAt(source.text, linesOf(source).around(span)));
    if (isGeneral || (!isLink && (isLinksOnly || isTitle))) return [];
    const meant = placesOf(
      prompt,
      basesFor(prompt, path),
      target.replace(/^\/(?=.)/, isLink ? '' : '/'),
    ).find((place) => prompt.host.files.stat(place));
    const index = textAt(source.text, span).lastIndexOf(name);
    if (meant !== gone || index < 0 || !isInProse(source, pointer)) return [];
    return { start: span.start + index, end: span.start + index + name.length };
  });
}

/** Rewrites the pointers in every reader's files, and the links in the pages beside the file. */
export function checkPointers(context: GateContext, given: readonly FileEdit[]): GateVerdict {
  const { model, host, shown } = context;
  const { path: paths } = host;
  const [reader] = model.topReaders.checked;
  let changes = given;
  const touched = new Set(given.map(({ path }) => realPathOf(host, path)));
  const rewritten = new Set<string>();
  for (const change of given) {
    const gone = change.isDeleted ? change.path : change.renamedFrom;
    if (gone === undefined || !reader) continue;
    const heir = change.isDeleted ? given.find(({ isDeleted }) => !isDeleted)?.path : change.path;
    const folder = paths.dirname(gone);
    const read = new Set(model.everyReader.flatMap((each) => [...model.footprintOf(each).reads]));
    const beside = host.files.list(folder).map(({ name }) => paths.join(folder, name));
    // By real path, so that each is edited once and under its own name.
    const pages = new Map(
      [...read, ...beside, ...(heir ? [heir] : [])].map((path) => [realPathOf(host, path), path]),
    );
    for (const real of [...pages.keys()].filter((each) => /\.(?:md[cx]?|markdown)$/i.test(each))) {
      // Moved text keeps its words, so a page that no change touches must have the name already.
      if (!touched.has(real) && !readIfPossible(host, real)?.text.includes(paths.basename(gone)))
        continue;
      const path = changes.find((each) => realPathOf(host, each.path) === real)?.path ?? real;
      const source = readIfPossible(withChanges(host, changes), path);
      if (!source) continue;
      const isLinksOnly = !read.has(real) && path !== heir;
      const spans = mentionsOf(model.inspect(reader), { path, source, isLinksOnly }, gone);
      if (spans.length === 0) continue;
      if (heir === undefined || paths.dirname(heir) !== folder || encodingFault(source)) {
        return { refusal: `${shown(path)} points to ${shown(gone)}, which would be gone.` };
      }
      const edits = spans.map((span) => ({ span, text: paths.basename(heir) }));
      changes = compose(changes, [{ path, source, edits }]);
      rewritten.add(shown(path));
    }
  }
  if (rewritten.size === 0) return {};
  return { changes, notes: [`pointers in ${listOf([...rewritten], 3)} follow`] };
}

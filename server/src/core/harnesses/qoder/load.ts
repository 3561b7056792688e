// Turns the selected files into sections: imports go in, then comments come out.
import type { SourceText } from '../../base/text/source';
import { spansOfPieces } from '../../base/text/traced';
import { capitalise } from '../../base/text/wording';
import type { Finding } from '../../model/finding';
import {
  expandImports,
  ImportBudget,
  withoutImports,
  type Expansion,
  type ImportVisit,
  type SourceFile,
} from '../../toolkit/imports';
import {
  filePart,
  filteredOut,
  joinParts,
  piecesByPath,
  type FileUse,
  type PromptFragment,
} from '../../toolkit/input-files';
import { withMissedImports } from '../../toolkit/missed-imports';
import { fileSection } from '../../toolkit/sections';
import type { Candidate } from './candidates';
import { stripComments } from './comments';
import { headerFindings, headerOf } from './header';
import { importDialect } from './imports';
import type { LaunchContext } from './launch';
import type { Selection } from './selection';

const COMMENT_RULE = 'Qoder removes a comment that starts a line, so the model never sees this.';

/** A file that is sent as it is, from `bodyStart` on. */
export function verbatimPart(file: SourceFile & FileUse, bodyStart = 0): PromptFragment {
  const { body, visits } = withoutImports(file, bodyStart);
  return filePart('unknown', { ...file, ...visits[0] }, body);
}

function partOf(
  { path, scope, loadReason }: Selection['chosen'][number],
  expansion: Expansion,
): PromptFragment {
  const { kept, comments } = stripComments(expansion.body);
  const commentsByPath = piecesByPath([{ path, body: comments }]);
  const uses = expansion.visits.map((visit): FileUse => {
    const stripped = filteredOut(spansOfPieces(commentsByPath.get(visit.path) ?? []), COMMENT_RULE);
    // They are those of all its visits, so one use tells of them.
    commentsByPath.delete(visit.path);
    const notes = [capitalise(scope), visit.parent ? 'include' : loadReason];
    return { ...visit, scope, notes, causes: [...visit.causes, ...stripped] };
  });
  return { sections: [fileSection('unknown', path, kept)], uses };
}

/** Files that load later are expanded too, so that their imports are linked and checked. */
export function loadInstructions(
  context: LaunchContext,
  { chosen, passedOver }: Selection,
): PromptFragment {
  const { host, settings, findings } = context;
  const visits: ImportVisit[] = [];
  const budget = new ImportBudget();
  // By place, because a file that is imported twice has its faults found twice.
  const byPlace = new Map<string, Finding>();
  const report = (finding: Finding): void =>
    void byPlace.set(`${finding.path}:${finding.span.start}`, finding);

  function expand({ path, isRule, top }: Candidate, source: SourceText): Expansion {
    if (isRule) headerFindings(path, source).forEach(report);
    const confinedTo = settings.allowsExternalImports ? undefined : top;
    const dialect = importDialect(host, { budget, confinedTo, report });
    const expansion = expandImports(
      dialect,
      { path, source },
      isRule ? headerOf(source).bodyStart : 0,
    );
    visits.push(...expansion.visits);
    return expansion;
  }

  const { sections, uses } = joinParts(
    chosen.map((file) => partOf(file, expand(file, file.source))),
  );
  const unsent = passedOver.map((file): FileUse => {
    const { path, source, scope, loadReason, exclusion } = file;
    const links =
      source && exclusion.isDeferred ? expand(file, source).visits[0]?.links : undefined;
    const notes = [capitalise(scope), ...(loadReason ? [loadReason] : [])];
    return { path, source, scope, exclusion, links, notes };
  });
  findings.push(...withMissedImports(context, visits, [...byPlace.values()]));
  return { sections, uses: [...uses, ...unsent] };
}

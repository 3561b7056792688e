// For a harness that has no imports: an `@path` that another would follow is only text to it.
import { isAnySent, isRead } from '../analysis/fixes/proof';
import { isSamePlace } from '../base/files/paths';
import { linesOf } from '../base/text/lines';
import type { SourceText } from '../base/text/source';
import { FILE_START, type Span } from '../base/text/spans';
import { isAssumed, type ResolvedPrompt } from '../contract/harness';
import type { Finding } from '../model/finding';
import { notImported } from './imports';
import { exactFile, isInProse, referencesIn, searchFrom } from './meant-files';

/** What may share a line with a reference that stands alone: a list's marker, or closing marks. */
const LEAD = /^\s*(?:(?:[-*+]|\d+[.)])\s+)?$/;
const TAIL = /^[\s.,;]*$/;

function standsAlone(source: SourceText, span: Span): boolean {
  const { text } = source;
  const { start, end } = linesOf(source).around(span);
  return LEAD.test(text.slice(start, span.start)) && TAIL.test(text.slice(span.end, end));
}

/** For a harness that has imports in some kinds of file. */
interface FilesWithout {
  readonly includes: (path: string) => boolean;
  /** Completes "has no imports in …". */
  readonly name: string;
}

/** A line that is only `@path` tells the agent nothing. In a sentence, it may well open the file. */
export function unfollowedImports(
  { host, harness, workspace, assembly }: ResolvedPrompt,
  only?: FilesWithout,
): Finding[] {
  const lack = `${harness.name} has no imports${only ? ` in ${only.name}` : ''}`;
  const sent = assembly.files.filter((file) => file.role === 'instructions' && isRead(file));
  const examined = sent.filter(({ path }) => only?.includes(path) ?? true);
  return examined.flatMap(({ path, source }) =>
    [...(source ? referencesIn(source).values() : [])].flatMap((readings): Finding | [] => {
      const meant = exactFile(searchFrom(host, workspace.folder, path), readings);
      if (!source || !meant || sent.some((file) => isSamePlace(host, file.path, meant.target)))
        return [];
      const { span, target } = meant;
      if (!isAnySent(assembly, path, [span]) || !isInProse(source, span)) return [];

      const isLine = standsAlone(source, span);
      const outcome = (plural: string): string =>
        isLine
          ? `${lack}, so it sends the line${plural} and not the file${plural}. Copy the text in, or tell the agent to read it`
          : `${lack}, so the agent gets only the path${plural}`;
      const finding = notImported(path, { span, written: meant.path }, outcome(''));
      return {
        ...finding,
        severity: isLine && !isAssumed(workspace) ? 'warning' : 'information',
        cause: {
          key: `${isLine} ${path}`,
          item: { path: target, span: FILE_START, title: `@${finding.match}` },
          describe: (titles) => `${titles} are not imported: ${outcome('s')}.`,
        },
      };
    }),
  );
}

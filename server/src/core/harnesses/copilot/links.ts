// Markdown links and #file: references, which attach their targets where a setting says so.
import { MAX_FILES } from '../../base/files/host';
import { isReallyWithin } from '../../base/files/paths';
import { redact } from '../../base/syntax/secrets';
import { countOf } from '../../base/text/wording';
import type { ResolvedPrompt } from '../../contract/harness';
import { causedBy, type Finding } from '../../model/finding';
import { fileAt, type SentFile } from '../../model/queries';
import type { FileUse } from '../../toolkit/input-files';
import { linksIn, linkTarget } from '../../toolkit/markdown-links';
import type { LaunchContext } from './launch';
import { isOwn, isRule, NAME } from './locations';
import { useOf } from './main-files';

const LARGE_TARGET = 20_000;
/** Beside rules, the kinds of file whose own links are followed. */
const HAS_LINKS = /(?:\.(?:prompt|agent|chatmode)\.md|[\\/]SKILL\.md|\.json)$/;

/** The files, then all that they link to. Those still to be scanned wait on a stack. */
export function withLinked(context: LaunchContext, files: readonly FileUse[]): FileUse[] {
  const { host, shown, whyOff } = context;
  if (whyOff('chat.includeReferencedInstructions')) return [...files];
  const all = new Map(files.map((file) => [file.path, file]));
  const stack = files.filter(({ exclusion }) => !exclusion);
  for (let file = stack.pop(); file && all.size < MAX_FILES; file = stack.pop()) {
    const { path, source } = file;
    const links = (source ? linksIn(source) : []).flatMap(({ span, written }) => {
      const target = linkTarget(host, path, written);
      return target ? { span, target } : [];
    });
    all.set(path, { ...file, links });
    for (const { target } of links) {
      if (all.has(target)) continue;
      const linked = { ...useOf(context, target), notes: [`linked from ${shown(path)}`] };
      all.set(target, linked);
      if (isRule(host, target) || HAS_LINKS.test(target)) stack.push(linked);
    }
  }
  return [...all.values()];
}

/** For a link that brings nothing, or more than its author would expect. */
export function linkFindings(
  context: LaunchContext,
  { assembly }: ResolvedPrompt,
  file: SentFile,
): Finding[] {
  const { host, roots, shown, whyOff } = context;
  const { path, source, scope } = file;
  const off = whyOff('chat.includeReferencedInstructions');
  if (off ? !isOwn(path) : !file.links) return [];
  return linksIn(source).flatMap(({ span, written }): Finding | [] => {
    const exact = linkTarget(host, path, written);
    const target =
      exact ?? linkTarget(host, path, written.replace(/#.*/, '').replaceAll('%20', ' '));
    if (!target) return [];
    const [title, linked] = [redact(shown(target)), fileAt(assembly, target)];
    const common = {
      code: 'broken-import',
      severity: 'information',
      path,
      span,
      match: title,
    } as const;
    if (linked?.role !== 'instructions' || linked.status !== 'whole') {
      if (!/\.md$/i.test(target) || (exact && !off) || isRule(host, target)) return [];
      const why = off?.reason ?? 'it takes "#" and "%20" for part of the name';
      const describe = (titles: string): string =>
        `${NAME} sends only the link, and not the text of ${titles}, as ${why}.`;
      const cause = { key: `${why} ${path}`, item: { path, span, title }, describe };
      return { ...common, ...causedBy(cause) };
    }
    if (off || !exact) return [];
    if (scope !== 'user' && !roots.some((root) => isReallyWithin(host, root, target))) {
      const message = `This link makes ${NAME} send ${title}, which is outside the project.`;
      return { ...common, severity: 'warning', message };
    }
    const size = linked.source?.text.length ?? 0;
    const message = `This link makes ${NAME} send all ${countOf(size, 'characters')} of ${title}.`;
    return size < LARGE_TARGET ? [] : { ...common, severity: 'warning', message };
  });
}

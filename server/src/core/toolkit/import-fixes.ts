// Fixes for an `@path` that is not imported.
import { encodingFault } from '../base/files/encoding';
import { isSamePlace, relativePath } from '../base/files/paths';
import type { SourceText } from '../base/text/source';
import type { Finding } from '../model/finding';
import type { ResolvedPrompt } from '../contract/harness';
import { fileAt } from '../model/queries';
import { redact } from '../base/syntax/secrets';
import { overlaps, textAt, type Location, type Span } from '../base/text/spans';
import { disabledFix, type Fix } from '../model/fix';
import { isRead, promptAfter } from '../analysis/fixes/proof';
import { meantFile, referencesIn, searchFrom } from './meant-files';
import { isSpace, type ImportSyntax } from './missed-imports';

const brokenIn = ({ discovery }: ResolvedPrompt): Finding[] =>
  discovery.findings.filter(({ code }) => code === 'broken-import');

/** That works if no fault is left there, any `target` is imported, and nothing is lost elsewhere. */
function rewriteMention(
  prompt: ResolvedPrompt,
  source: SourceText,
  { path, span }: Location,
  action: string,
  text: string,
  target?: string,
): Fix {
  const title = redact(action);
  const changes = [{ path, source, edits: [{ span, text }] }];
  const after = promptAfter(prompt, changes);
  const isHere = (each: Span): boolean =>
    overlaps(each, { start: span.start, end: span.start + text.length });

  const left = brokenIn(after).find((each) => each.path === path && isHere(each.span));
  if (left) return disabledFix(title, left.message);
  const link = fileAt(after.assembly, path)?.links?.find((each) => isHere(each.span));
  if (target && !(link && isSamePlace(after.host, link.target, target))) {
    return disabledFix(title, 'It would still not be imported.');
  }
  const losesFile = prompt.assembly.files.some(
    (file) => isRead(file) && !isRead(fileAt(after.assembly, file.path)),
  );
  // A file that now arrives may have faults of its own.
  const countIn = (each: ResolvedPrompt): number =>
    brokenIn(each).filter((finding) => finding.path === path).length;
  return !losesFile && countIn(after) < countIn(prompt)
    ? { title, changes }
    : disabledFix(title, 'Another import would then be broken.');
}

/** Tries the spellings from the plainest on, so it needs to know little of the harness. */
function respell(
  prompt: ResolvedPrompt,
  source: SourceText,
  finding: Finding,
  syntax: ImportSyntax,
): Fix[] {
  const { host, workspace } = prompt;
  const { path } = finding;
  const search = searchFrom(host, workspace.folder, path, syntax.baseOf?.(host, path));
  const meant = meantFile(search, referencesIn(source).get(finding.span.start) ?? []);
  if (!meant) return [];
  const { span, target } = meant;
  const relative = relativePath(host, search.base, target);
  if (/\s/.test(relative) && !syntax.escapesSpaces) return [];

  const written = `@${/^(?:[a-z]|\.\.\/)/i.test(relative) ? '' : './'}${relative.replaceAll(' ', '\\ ')}`;
  const gapAt = (offset: number): string => (isSpace(source.text[offset]) ? '' : ' ');
  const [before, after] = [gapAt(span.start - 1), gapAt(span.end)];
  const spellings = new Set([written, written + after, before + written, before + written + after]);
  spellings.delete(textAt(source.text, span));
  let fix: Fix | undefined;
  for (const text of spellings) {
    const title = `Import it as ${written}${text === written ? '' : ', set apart by a space'}`;
    fix = rewriteMention(prompt, source, { path, span }, title, text, target);
    if (!fix.disabled) break;
  }
  return fix ? [fix] : [];
}

/** The spelling that imports the file that was meant, if there is one; then backticks. */
export function importFixes(
  prompt: ResolvedPrompt,
  finding: Finding,
  syntax: ImportSyntax = {},
): Fix[] {
  const source = fileAt(prompt.assembly, finding.path)?.source;
  if (!source || encodingFault(source)) return [];
  const asText = `\`${textAt(source.text, finding.span)}\``;
  return [
    ...respell(prompt, source, finding, syntax),
    rewriteMention(
      prompt,
      source,
      finding,
      'Put it in backticks, so that it is sent as text',
      asText,
    ),
  ];
}

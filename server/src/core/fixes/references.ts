// Fixes for an `@path` that is not imported.
import { encodingFault } from '../files/encoding';
import { mayFollow, relativePath, resolveUserPath } from '../files/paths';
import type { Finding } from '../finding';
import type { Subject } from '../inspect';
import { fileAt } from '../sent';
import { textAt } from '../text/spans';
import { disabledFix, type Fix } from './fix';
import { isRead, subjectAfter } from './proof';

const brokenIn = ({ discovery }: Subject): Finding[] =>
  discovery.findings.filter(({ code }) => code === 'broken-import');

/** Rewrites a reference. That works if no fault is left there, and nothing is lost elsewhere. */
export function rewriteReference(
  subject: Subject,
  { path, span }: Finding,
  title: string,
  text: string,
): Fix[] {
  const source = fileAt(subject.assembly, path)?.source;
  if (!source || encodingFault(source)) return [];
  const changes = [{ path, source, edits: [{ span, text }] }];
  const after = subjectAfter(subject, changes);
  const left = brokenIn(after).find((each) => each.path === path && each.span.start === span.start);
  if (left) return [disabledFix(title, left.message)];
  const losesFile = subject.assembly.files.some(
    (file) => isRead(file) && !isRead(fileAt(after.assembly, file.path)),
  );
  const works = !losesFile && brokenIn(after).length < brokenIn(subject).length;
  return [
    works
      ? { title, changes, isRewording: true }
      : disabledFix(title, 'Another import would then be broken.'),
  ];
}

export const referenceAt = ({ assembly }: Subject, { path, span }: Finding): string =>
  textAt(fileAt(assembly, path)?.source?.text ?? '', span);

/** For a harness that expands no `~` and leaves code alone. */
export function referenceCures(subject: Subject, finding: Finding): Fix[] {
  const { host } = subject;
  const { path } = finding;
  const reference = referenceAt(subject, finding);
  const asText = rewriteReference(
    subject,
    finding,
    'Put it in backticks, so that it is sent as text',
    `\`${reference}\``,
  );

  const folder = host.path.dirname(path);
  const meant = resolveUserPath(host, folder, reference.slice(1));
  if (!reference.startsWith('@~/') || !mayFollow(host, path, meant) || !host.files.stat(meant))
    return asText;
  const relative = relativePath(host, folder, meant);
  // A reference ends at white space, so there is no way to write such a path.
  if (/\s/.test(relative)) return asText;
  const written = relative.startsWith('../') ? relative : `./${relative}`;
  return [
    ...rewriteReference(subject, finding, `Import it as @${written}`, `@${written}`),
    ...asText,
  ];
}

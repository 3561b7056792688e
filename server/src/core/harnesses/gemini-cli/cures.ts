import { encodingFault } from '../../files/encoding';
import { displayPath, mayFollow, relativePath } from '../../files/paths';
import { readText } from '../../files/read-text';
import type { Finding } from '../../finding';
import { disabledFix, insertion, type Fix } from '../../fixes/fix';
import { afterwards, isRead, tryOut } from '../../fixes/proof';
import { referenceAt, referenceCures, rewriteReference } from '../../fixes/references';
import type { Subject } from '../../inspect';
import { fileAt } from '../../sent';
import { lineEndOf } from '../../text/lines';
import { DOT_FOLDER, MEMORY_NAME } from './identity';
import { withoutPunctuation } from './imports/mentions';
import { SHARED_NAME } from './strays';

/** For a file that exists, and is missed only by how its path begins or ends. */
function respell(subject: Subject, finding: Finding): Fix[] {
  const { host } = subject;
  const written = referenceAt(subject, finding).slice(1);
  const name = withoutPunctuation(written);
  const meant = host.path.resolve(host.path.dirname(finding.path), name);
  if (!mayFollow(host, finding.path, meant) || host.files.stat(meant)?.kind !== 'file') return [];
  const begun = /^[./A-Za-z]/.test(name) ? name : `./${name}`;
  const respelt = `${begun} ${written.slice(name.length)}`.trimEnd();
  if (respelt === written) return [];
  const apart = name === written ? '' : ', with a space before the punctuation';
  return rewriteReference(subject, finding, `Import it as @${begun}${apart}`, `@${respelt}`);
}

/** Unlike a setting, an import works from every folder below, and for everyone. */
function importFromMemory(subject: Subject, { path }: Finding): Fix[] {
  const { host, workspace, assembly } = subject;
  const isInDotFolder = host.path.basename(host.path.dirname(path)) === DOT_FOLDER;
  if (host.path.basename(path) !== (isInDotFolder ? MEMORY_NAME : SHARED_NAME)) return [];
  if (!fileAt(assembly, path)?.source) return [];

  const folder = isInDotFolder
    ? host.path.dirname(host.path.dirname(path))
    : host.path.dirname(path);
  const memory = host.path.join(folder, MEMORY_NAME);
  const title = `Import it from ${displayPath(host, workspace.folder, memory)}`;
  const source = readText(host, memory);
  if (source && ('error' in source || encodingFault(source))) {
    return [disabledFix(title, `${MEMORY_NAME} cannot be read as it is.`)];
  }
  const text = source?.text ?? '';
  const lineEnd = lineEndOf(text);
  const gap = text === '' ? '' : lineEnd.repeat(text.endsWith('\n') ? 1 : 2);
  const line = `${gap}@${relativePath(host, folder, path)}${lineEnd}`;
  const changes = [{ path: memory, source, edits: [insertion(text.length, line)] }];
  const works = isRead(fileAt(afterwards(tryOut(subject, changes)), path));
  return [works ? { title, changes } : disabledFix(title, 'It would still not be loaded.')];
}

export function cures(subject: Subject, finding: Finding): Fix[] {
  if (finding.code === 'not-loaded') return importFromMemory(subject, finding);
  if (finding.code !== 'broken-import') return [];
  return [...respell(subject, finding), ...referenceCures(subject, finding)];
}

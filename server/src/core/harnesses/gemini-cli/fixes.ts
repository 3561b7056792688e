import { encodingFault } from '../../base/files/encoding';
import { displayPath, relativePath } from '../../base/files/paths';
import { readText } from '../../base/files/read-text';
import { lineEndOf } from '../../base/text/lines';
import type { Finding } from '../../model/finding';
import { disabledFix, insertion, type Fix } from '../../model/fix';
import { fileAt } from '../../model/queries';
import type { ResolvedPrompt } from '../../contract/harness';
import { assemblyAfter, isRead, simulate } from '../../analysis/fixes/proof';
import { importFixes } from '../../toolkit/import-fixes';
import { DOT_FOLDER, MEMORY_NAME } from './locations';
import { SHARED_NAME } from './unread-files';

/** Unlike a setting, an import works from every folder below, and for everyone. */
function importFromMemory(prompt: ResolvedPrompt, { path }: Finding): Fix[] {
  const { host, workspace, assembly } = prompt;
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
  const works = isRead(fileAt(assemblyAfter(simulate(prompt, changes)), path));
  return [works ? { title, changes } : disabledFix(title, 'It would still not be loaded.')];
}

export function quickFixes(prompt: ResolvedPrompt, finding: Finding): Fix[] {
  if (finding.code === 'not-loaded') return importFromMemory(prompt, finding);
  return finding.code === 'broken-import' ? importFixes(prompt, finding) : [];
}

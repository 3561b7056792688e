import { encodingFault } from '../../base/files/encoding';
import { displayPath, relativePath } from '../../base/files/paths';
import { readText } from '../../base/files/read-text';
import type { Finding } from '../../model/finding';
import { disabledFix, type Fix } from '../../model/fix';
import { fileAt } from '../../model/queries';
import type { ResolvedPrompt } from '../../contract/harness';
import { isReadAfter } from '../../analysis/fixes/proof';
import { importFixes } from '../../toolkit/import-fixes';
import { lastLine } from './last-line';
import { DOT_FOLDER, MEMORY_NAME } from './locations';
import { skillFixes } from './skills/fixes';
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
  const edit = lastLine(source?.text ?? '', `@${relativePath(host, folder, path)}`);
  const changes = [{ path: memory, source, edits: [edit] }];
  const works = isReadAfter(prompt, changes, path);
  return [works ? { title, changes } : disabledFix(title, 'It would still not be loaded.')];
}

export function quickFixes(prompt: ResolvedPrompt, finding: Finding): Fix[] {
  if (finding.code === 'broken-import') return importFixes(prompt, finding);
  const imports = finding.code === 'not-loaded' ? importFromMemory(prompt, finding) : [];
  return [...imports, ...skillFixes(prompt, finding)];
}

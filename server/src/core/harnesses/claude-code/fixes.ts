import { encodingFault } from '../../base/files/encoding';
import type { Host } from '../../base/files/host';
import { displayPath, mayFollow, NOT_FOLLOWED, relativePath } from '../../base/files/paths';
import { readText } from '../../base/files/read-text';
import { BOM, lineEndOf } from '../../base/text/lines';
import type { InputFile } from '../../model/assembly';
import type { Finding } from '../../model/finding';
import { disabledFix, insertion, type Fix } from '../../model/fix';
import { fileAt } from '../../model/queries';
import type { ResolvedPrompt } from '../../contract/harness';
import {
  assemblyAfter,
  isRead,
  simulate,
  whyNewlyCut,
  type Simulation,
} from '../../analysis/fixes/proof';
import { importFixes } from '../../toolkit/import-fixes';
import { headerOf } from './header';
import { IMPORT_SYNTAX } from './imports';
import { LOCAL_FILE, MAIN_FILE, OWN_FOLDER } from './locations';

const arrives = (file: InputFile | undefined): boolean =>
  isRead(file) || Boolean(file?.exclusion?.isDeferred);

/** One of the folder's own files, so that the import holds wherever that AGENTS.md would. */
function importerFor(host: Host, agentsFile: string): string {
  const parent = host.path.dirname(agentsFile);
  const folder = host.path.basename(parent) === OWN_FOLDER ? host.path.dirname(parent) : parent;
  const paths = [[MAIN_FILE], [OWN_FOLDER, MAIN_FILE], [LOCAL_FILE]].map((names) =>
    host.path.join(folder, ...names),
  );
  return paths.find((path) => host.files.stat(path)) ?? host.path.join(folder, MAIN_FILE);
}

function whyNoFix(simulation: Simulation, agentsFile: string): string | undefined {
  const after = assemblyAfter(simulation);
  if (!arrives(fileAt(after, agentsFile)))
    return 'It would still not be loaded from this working folder.';
  const lost = simulation.prompt.assembly.files.find(
    (file) => arrives(file) && !arrives(fileAt(after, file.path)),
  );
  return lost ? `${lost.title} would then not be loaded.` : whyNewlyCut(simulation);
}

function importAgentsFile(prompt: ResolvedPrompt, agentsFile: string): Fix {
  const { host, workspace } = prompt;
  const path = importerFor(host, agentsFile);
  const name = displayPath(host, workspace.folder, path);
  const reference = `@${relativePath(host, host.path.dirname(path), agentsFile)}`;
  const source = readText(host, path);
  const title = `Add ${reference} to ${source ? name : `a new ${name}`}`;
  if (source && 'error' in source)
    return disabledFix(title, `${name} cannot be read: ${source.error}.`);
  if (source && encodingFault(source))
    return disabledFix(title, `${name} must be saved as UTF-8 first.`);
  if (!mayFollow(host, workspace.folder, path))
    return disabledFix(title, `It is not edited: ${NOT_FOLLOWED}.`);

  const text = source?.text ?? '';
  const bodyStart = source ? headerOf(source).bodyStart : 0;
  // At the top, where no open fence or comment can swallow it.
  const start = bodyStart || (text.startsWith(BOM) ? BOM.length : 0);
  const lineEnd = lineEndOf(text);
  const before = bodyStart > 0 && text[start - 1] !== '\n' ? lineEnd : '';
  const line = before + reference + lineEnd.repeat(start < text.length ? 2 : 1);
  const simulation = simulate(prompt, [{ path, source, edits: [insertion(start, line)] }]);
  const fault = whyNoFix(simulation, agentsFile);
  return fault
    ? disabledFix(title, fault)
    : { title, changes: simulation.changes, grade: 'unsafe' };
}

export function quickFixes(
  prompt: ResolvedPrompt,
  finding: Finding,
  shadowed: ReadonlySet<string>,
): Fix[] {
  if (finding.code === 'broken-import') return importFixes(prompt, finding, IMPORT_SYNTAX);
  const isShadowed = finding.code === 'not-loaded' && shadowed.has(finding.path);
  return isShadowed ? [importAgentsFile(prompt, finding.path)] : [];
}

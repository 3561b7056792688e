import { encodingFault } from '../../files/encoding';
import { displayPath, mayFollow, NOT_FOLLOWED, relativePath } from '../../files/paths';
import { readText } from '../../files/read-text';
import type { Finding } from '../../finding';
import { disabledFix, insertion, type Fix } from '../../fixes/fix';
import { afterwards, isRead, tryOut, whyNewlyCut, type Trial } from '../../fixes/proof';
import { referenceAt, rewriteReference } from '../../fixes/references';
import type { Host } from '../../host';
import type { Subject } from '../../inspect';
import type { InputFile } from '../../model';
import { fileAt } from '../../sent';
import { BOM, lineEndOf } from '../../text/lines';
import { headerOf } from './header';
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

function whyNoCure(trial: Trial, agentsFile: string): string | undefined {
  const after = afterwards(trial);
  if (!arrives(fileAt(after, agentsFile)))
    return 'It would still not be loaded from this working folder.';
  const lost = trial.subject.assembly.files.find(
    (file) => arrives(file) && !arrives(fileAt(after, file.path)),
  );
  return lost ? `${lost.title} would then not be loaded.` : whyNewlyCut(trial);
}

function importAgentsFile(subject: Subject, agentsFile: string): Fix {
  const { host, workspace } = subject;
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
  const trial = tryOut(subject, [{ path, source, edits: [insertion(start, line)] }]);
  const fault = whyNoCure(trial, agentsFile);
  return fault ? disabledFix(title, fault) : { title, changes: trial.changes, isPreferred: true };
}

function putInBackticks(subject: Subject, finding: Finding): Fix[] {
  const text = `\`${referenceAt(subject, finding)}\``;
  return rewriteReference(subject, finding, 'Put it in backticks, as it is no import', text);
}

export function cures(subject: Subject, finding: Finding, shadowed: ReadonlySet<string>): Fix[] {
  if (finding.code === 'broken-import') return putInBackticks(subject, finding);
  const isShadowed = finding.code === 'not-loaded' && shadowed.has(finding.path);
  return isShadowed ? [importAgentsFile(subject, finding.path)] : [];
}

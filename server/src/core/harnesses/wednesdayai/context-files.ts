import type { Host } from '../../base/files/host';
import { isSamePlace } from '../../base/files/paths';
import type { Workspace } from '../../contract/harness';
import type { InputFile } from '../../model/assembly';
import type { Finding } from '../../model/finding';
import { byDesign, fault, notLoaded } from '../../model/input-file';
import {
  identityOf,
  readContent,
  rootFiles,
  workspacePaths,
  type BootstrapFile,
  type WorkspacePaths,
} from '../openclaw/bootstrap-files';
import type { AgentContext } from '../openclaw/config-choice';
import { unreadFiles } from '../openclaw/unread-files';
import type { FileRule, FileRules } from './file-rules';
import { BASE_RULES } from './fork-base';
import { LOWER_CASE_MEMORY } from './layer';
import { extraFiles, refusedBeyond } from '../openclaw/extra-files';
import type { FoundSkills } from '../openclaw/skills/discover';

/** A workspace file that is there, with either its text or a refusal. */
export interface ContextFile extends Omit<BootstrapFile, 'name'> {
  readonly name: string;
  readonly bytes: number;
  readonly rule: FileRule;
}

export interface ContextFiles {
  /** In the fork base's order. */
  readonly files: readonly ContextFile[];
  /** Those that no kind of session loads. */
  readonly ignored: readonly InputFile[];
  readonly findings: readonly Finding[];
}

/** The fork base reads this spelling too, which later releases of OpenClaw do not. */
function lowerCaseMemory(host: Host, { folder, promptFolder }: WorkspacePaths): BootstrapFile[] {
  const title = LOWER_CASE_MEMORY;
  if (!host.files.list(folder).some(({ name }) => name === title)) return [];
  const path = host.path.join(folder, title);
  const promptPath = host.path.join(promptFolder, title);
  const content = readContent(host, folder, path, BASE_RULES);
  return [{ name: 'MEMORY.md', title, path, promptPath, isExtra: false, ...content }];
}

export function readContextFiles(
  host: Host,
  workspace: Workspace,
  context: AgentContext,
  rules: FileRules,
  skills: FoundSkills,
): ContextFiles {
  const folders = workspacePaths(host, workspace.folder, context.agent);
  const root = [...rootFiles(host, folders, BASE_RULES), ...lowerCaseMemory(host, folders)];
  const extra = extraFiles(host, folders, context);
  const loaded = [...root, ...extra.files];

  const files: ContextFile[] = [];
  const ignored = unreadFiles(host, workspace, context, loaded);
  for (const file of loaded) {
    const { path, promptPath, source, refusal, isExtra } = file;
    // The documentation has missing files skipped, where the fork base sends a marker.
    if (!source && !refusal) continue;
    const name = host.path.basename(promptPath);
    const twin =
      name === LOWER_CASE_MEMORY && files.find((other) => isSamePlace(host, other.path, path));
    if (twin) {
      ignored.push(notLoaded(identityOf(file), byDesign(`it is the same file as ${twin.title}`)));
    } else if (isExtra && refusal) {
      ignored.push(notLoaded(identityOf(file), fault(refusal.reason)));
    } else {
      files.push({ ...file, name, bytes: host.files.stat(path)?.bytes ?? 0, rule: rules.of(name) });
    }
  }
  ignored.push(
    ...refusedBeyond(extra, [...loaded, ...ignored, ...skills.listed, ...skills.unlisted]),
  );
  return { files, ignored, findings: extra.findings };
}

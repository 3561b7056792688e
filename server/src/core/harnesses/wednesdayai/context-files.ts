import { isSamePlace } from '../../files/paths';
import type { Finding } from '../../finding';
import type { Workspace } from '../../harness';
import type { Host } from '../../host';
import { notLoaded } from '../../input-file';
import type { InputFile } from '../../model';
import type { Agent } from '../openclaw/agents';
import {
  extraFiles,
  readContent,
  rootFiles,
  type BootstrapFile,
  type Folders,
} from '../openclaw/bootstrap-files';
import type { ChosenConfig } from '../openclaw/config-choice';
import { extraFilePatterns } from '../openclaw/settings';
import { strayFiles } from '../openclaw/stray-files';
import type { FileRule, FileRules } from './file-rules';
import { BASE_RULES } from './fork-base';
import { LOWER_CASE_MEMORY } from './layer';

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

export const identityOf = ({ path, title, source }: Omit<BootstrapFile, 'name'>) =>
  ({ path, title, source, role: 'instructions' }) as const;

/** The fork base reads this spelling too, which later releases of OpenClaw do not. */
function lowerCaseMemory(host: Host, { folder, promptFolder }: Folders): BootstrapFile[] {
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
  { config, agent, rules }: { config: ChosenConfig; agent: Agent; rules: FileRules },
): ContextFiles {
  const { folder } = workspace;
  const isNamed = isSamePlace(host, agent.workspace, folder);
  const folders = { folder, promptFolder: isNamed ? agent.workspace : folder };
  const root = [...rootFiles(host, folders, BASE_RULES), ...lowerCaseMemory(host, folders)];
  const extra = extraFiles(host, folders, BASE_RULES, extraFilePatterns(config.root));
  const loaded = [...root, ...extra.files];

  const files: ContextFile[] = [];
  const ignored = strayFiles(host, workspace, { config, agent, rules: BASE_RULES, loaded });
  for (const file of loaded) {
    const { path, promptPath, source, refusal, isExtra } = file;
    // The documentation has missing files skipped, where the fork base sends a marker.
    if (!source && !refusal) continue;
    const name = host.path.basename(promptPath);
    const twin =
      name === LOWER_CASE_MEMORY && files.find((other) => isSamePlace(host, other.path, path));
    if (twin) {
      const reason = `it is the same file as ${twin.title}`;
      ignored.push(notLoaded(identityOf(file), { reason, isFault: false }));
    } else if (isExtra && refusal) {
      ignored.push(notLoaded(identityOf(file), { reason: refusal.reason, isFault: true }));
    } else {
      files.push({ ...file, name, bytes: host.files.stat(path)?.bytes ?? 0, rule: rules.of(name) });
    }
  }
  return { files, ignored, findings: extra.findings };
}

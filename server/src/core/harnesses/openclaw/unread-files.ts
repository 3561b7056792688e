import { listInside } from '../../base/files/paths';
import type { Host } from '../../base/files/host';
import { displayPath, isSamePlace, mayFollow } from '../../base/files/paths';
import { readIfPossible } from '../../base/files/read-text';
import { nodeAt } from '../../base/syntax/json';
import type { Workspace } from '../../contract/harness';
import type { Exclusion, InputFile } from '../../model/assembly';
import { fault, misnamed, notLoaded } from '../../model/input-file';
import { hasCode } from '../../toolkit/code-repository';
import { MAX_BOOTSTRAP_BYTES, type BootstrapFile } from './bootstrap-files';
import type { AgentContext } from './config-choice';
import { isPageName, isSurelyWorkspace } from './evidence';
import { pathSetting } from './locations';
import { intendedName, isFileName, type FileName, type ReleaseRules } from './releases';
import { redact } from '../../base/syntax/secrets';

/** Where people put these files by mistake. Any other subfolder may be a project of its own. */
const LIKELY_SUBFOLDERS = /^(\.openclaw|workspace|memory|agent|config|docs|prompts?|persona)$/;

const retiredReason = (name: FileName): string =>
  name === 'TOOLS.md'
    ? 'OpenClaw retired it in 2026.8. Move its text to a "Tools" section of AGENTS.md'
    : 'OpenClaw retired it in 2026.8. "openclaw doctor --fix" moves its tasks into the harness';

/** Why a file that an extra-files pattern matches is still not loaded. */
export function whyNotExtra(
  { name, refusal }: BootstrapFile,
  rules: ReleaseRules,
): string | undefined {
  if (!rules.loadOrder.includes(name)) return retiredReason(name);
  if (rules.neverExtra.includes(name)) return `this release adds no extra ${name}`;
  return refusal?.reason;
}

/** For the files of a shared workspace that every agent has left. */
export function whyVacated(host: Host, folder: string, { agent }: AgentContext): Exclusion {
  const home = displayPath(host, folder, agent.workspace);
  const reason = `no agent of OpenClaw reads this folder, as "${agent.id}" lives in ${home}/. To bring it here, set this folder as that agent's own workspace`;
  return { ...fault(redact(reason)), cause: 'vacated' };
}

/** Files that look like instructions and that the harness never opens. */
export function unreadFiles(
  host: Host,
  { folder, confidence }: Workspace,
  { config, agent, rules }: AgentContext,
  loaded: readonly BootstrapFile[],
): InputFile[] {
  const inUse = new Set(loaded.map(({ path }) => host.files.stat(path)?.realPath));
  const unread: InputFile[] = [];
  function add(parent: string, name: string, exclusion: Exclusion): void {
    const path = host.path.join(parent, name);
    const entry = host.files.stat(path);
    if (entry?.kind === 'folder' || loaded.some((file) => file.path === path)) return;
    // The target of a link that is loaded, or refused, has been dealt with under the link's name.
    if (parent !== folder && inUse.has(entry?.realPath)) return;
    const source = readIfPossible(host, path, MAX_BOOTSTRAP_BYTES);
    const file = { path, title: displayPath(host, folder, path), role: 'instructions' as const };
    // With nothing but headings and comments in it, the user loses nothing.
    const isFault = !source || /^[ \t]*[^\s#]/m.test(source.text.replace(/<!--[^]*?(-->|$)/g, ''));
    unread.push(notLoaded({ ...file, source }, { ...exclusion, isFault }));
  }

  const items = host.files.list(folder);
  for (const { name } of items) {
    const intended = intendedName(name);
    if (!intended || (name !== intended && confidence !== 'strong' && isPageName(name))) continue;
    if (!rules.loadOrder.includes(intended)) add(folder, name, fault(retiredReason(intended)));
    else if (name !== intended) add(folder, name, misnamed(rules.harnessName, intended));
    else add(folder, name, fault('it is a link to nothing'));
  }

  const reason = `${rules.harnessName} reads it only from the top of the workspace, ${folder}`;
  const addMisplaced = (parent: string, isSuspect: (name: string) => boolean): void => {
    if (config.agents.some(({ workspace }) => isSamePlace(host, workspace, parent))) return;
    for (const { name } of listInside(host, parent)) {
      if (isFileName(name) && rules.loadOrder.includes(name) && isSuspect(name))
        add(parent, name, fault(reason));
    }
  };
  for (const { name, kind } of items) {
    const parent = host.path.join(folder, name);
    if (kind !== 'folder' || !LIKELY_SUBFOLDERS.test(name) || confidence === 'assumed') continue;
    if (name === 'workspace' && isSurelyWorkspace(host, parent)) continue;
    // Among code, a docs/MEMORY.md is more likely about memory.
    const isPage = (known: string): boolean =>
      name === 'docs' && isPageName(known) && (confidence !== 'strong' || hasCode(host, folder));
    addMisplaced(parent, (known) => !isPage(known) && !items.some((item) => item.name === known));
  }

  if (isSamePlace(host, agent.workspace, folder)) {
    const { state } = config;
    const agentFolder =
      pathSetting(host, nodeAt(agent.entry, 'agentDir')) ??
      host.path.join(state, 'agents', agent.id, 'agent');
    if (mayFollow(host, config.path ?? state, agentFolder)) addMisplaced(agentFolder, () => true);
    if (agent.isDefault) addMisplaced(state, () => true);
  }
  return unread;
}

import { displayPath, isSamePlace, mayFollow } from '../../files/paths';
import { readIfPossible } from '../../files/read-text';
import type { Workspace } from '../../harness';
import type { Host } from '../../host';
import { notLoaded } from '../../input-file';
import type { InputFile } from '../../model';
import { nodeAt } from '../../text/json';
import { pathSetting, type Agent } from './agents';
import { MAX_BOOTSTRAP_BYTES, type BootstrapFile } from './bootstrap-files';
import type { ChosenConfig } from './config-choice';
import { stateFolder } from './locations';
import { intendedName, isFileName, type FileName, type Rules } from './releases';
import { isSurelyWorkspace } from './workspaces';

/** Where people put these files by mistake. Any other subfolder may be a project of its own. */
const LIKELY_SUBFOLDERS = /^(\.openclaw|workspace|memory|agent|config|docs|prompts?|persona)$/;

const retiredReason = (name: FileName): string =>
  name === 'TOOLS.md'
    ? 'OpenClaw retired it in 2026.8. Move its text to a "Tools" section of AGENTS.md'
    : 'OpenClaw retired it in 2026.8. "openclaw doctor --fix" moves its tasks into the harness';

/** Why a file that an extra-files pattern matches is still not loaded. */
export function whyNotExtra({ name, refusal }: BootstrapFile, rules: Rules): string | undefined {
  if (!rules.loadOrder.includes(name)) return retiredReason(name);
  if (rules.neverExtra.includes(name)) return `this release adds no extra ${name}`;
  return refusal?.reason;
}

interface Surroundings {
  readonly config: ChosenConfig;
  readonly agent: Agent;
  readonly rules: Rules;
  readonly loaded: readonly BootstrapFile[];
}

/** Files that look like instructions and that the harness never opens. */
export function strayFiles(
  host: Host,
  { folder, strength }: Workspace,
  { config, agent, rules, loaded }: Surroundings,
): InputFile[] {
  const inUse = new Set(loaded.map(({ path }) => host.files.stat(path)?.realPath));
  const strays: InputFile[] = [];
  function add(parent: string, name: string, reason: string, properName?: string): void {
    const path = host.path.join(parent, name);
    const entry = host.files.stat(path);
    if (entry?.kind === 'folder' || loaded.some((file) => file.path === path)) return;
    // The target of a link that is loaded, or refused, has been dealt with under the link's name.
    if (parent !== folder && inUse.has(entry?.realPath)) return;
    const source = readIfPossible(host, path, MAX_BOOTSTRAP_BYTES);
    const file = { path, title: displayPath(host, folder, path), role: 'instructions' as const };
    // With nothing but headings and comments in it, the user loses nothing.
    const isFault = !source || /^[ \t]*[^\s#]/m.test(source.text.replace(/<!--[^]*?(-->|$)/g, ''));
    strays.push(notLoaded({ ...file, source }, { reason, isFault, properName }));
  }

  const items = host.files.list(folder);
  for (const { name } of items) {
    const intended = intendedName(name);
    if (!intended) continue;
    if (!rules.loadOrder.includes(intended)) add(folder, name, retiredReason(intended));
    else if (name !== intended)
      add(folder, name, `${rules.harnessName} reads only ${intended}, spelt exactly so`, intended);
    else add(folder, name, 'it is a link to nothing');
  }

  const reason = `${rules.harnessName} reads it only from the top of the workspace, ${folder}`;
  const addMisplaced = (parent: string, isSuspect: (name: string) => boolean): void => {
    if (config.agents.some(({ workspace }) => isSamePlace(host, workspace, parent))) return;
    for (const { name } of host.files.list(parent)) {
      if (isFileName(name) && rules.loadOrder.includes(name) && isSuspect(name))
        add(parent, name, reason);
    }
  };
  for (const { name, kind } of items) {
    const parent = host.path.join(folder, name);
    // With no sign of OpenClaw, a docs/MEMORY.md is more likely about memory.
    if (kind !== 'folder' || !LIKELY_SUBFOLDERS.test(name) || strength === 'assumed') continue;
    if (name === 'workspace' && isSurelyWorkspace(host, parent)) continue;
    addMisplaced(parent, (known) => !items.some((item) => item.name === known));
  }

  if (isSamePlace(host, agent.workspace, folder)) {
    const state = stateFolder(host);
    const agentFolder =
      pathSetting(host, nodeAt(agent.entry, 'agentDir')) ??
      host.path.join(state, 'agents', agent.id, 'agent');
    if (mayFollow(host, config.path ?? state, agentFolder)) addMisplaced(agentFolder, () => true);
    if (agent.isDefault) addMisplaced(state, () => true);
  }
  return strays;
}

import type { Host } from '../../base/files/host';
import { isWithin, mayFollow, resolveUserPath, samePath } from '../../base/files/paths';
import type { Workspace } from '../../contract/harness';
import type { Launch } from '../../contract/launch';
import { workspaceAt } from '../../toolkit/detection';
import { launchEnvironment } from '../../toolkit/environment';
import { configFolder, legacyFolder } from './locations';
import { DEFAULT_MEMORY_NAME, readSettings } from './settings';

export function findWorkspaces(host: Host, { root, isChosen }: Launch): Workspace[] {
  const has = (name: string): boolean => {
    const path = host.path.join(root, name);
    return mayFollow(host, root, path) && host.files.stat(path) !== undefined;
  };
  // In the home folder, .llxprt is the user's and says nothing of a project.
  const dotFolder = samePath(host, root, host.home) ? [] : ['.llxprt'];
  const sign = [DEFAULT_MEMORY_NAME, ...dotFolder, '.llxprtignore'].find(has);
  if (sign) return workspaceAt(root, 'strong', `found ${sign}`);

  const env = launchEnvironment(host);
  const config = configFolder(host, env);
  const prompts = resolveUserPath(host, config, host.env.LLXPRT_PROMPTS_DIR || 'prompts');
  if ([config, legacyFolder(host), prompts].some((own) => isWithin(host, own, root))) {
    return workspaceAt(root, 'strong', "it is one of LLxprt Code's own folders");
  }

  const memory = readSettings(host, [config], env, []).memoryNames.find(({ name }) => has(name));
  if (memory) return workspaceAt(root, 'weak', `your LLxprt Code settings name ${memory.name}`);
  return isChosen ? workspaceAt(root, 'strong', 'chosen by you') : [];
}

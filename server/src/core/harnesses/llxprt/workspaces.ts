import { isWithin, mayFollow, resolveUserPath, samePath } from '../../files/paths';
import type { Launch, Workspace } from '../../harness';
import type { Host } from '../../host';
import { launchEnvironment } from '../../files/environment';
import { configFolder, legacyFolder } from './locations';
import { DEFAULT_MEMORY_NAME, readSettings } from './settings';

export function findWorkspaces(host: Host, { root, isChosen }: Launch): Workspace[] {
  const found = (evidence: string, strength: Workspace['strength']): Workspace[] => [
    { folder: root, evidence, strength },
  ];
  const has = (name: string): boolean => {
    const path = host.path.join(root, name);
    return mayFollow(host, root, path) && host.files.stat(path) !== undefined;
  };
  // In the home folder, .llxprt is the user's and says nothing of a project.
  const dotFolder = samePath(host, root, host.home) ? [] : ['.llxprt'];
  const sign = [DEFAULT_MEMORY_NAME, ...dotFolder, '.llxprtignore'].find(has);
  if (sign) return found(`found ${sign}`, 'strong');

  const env = launchEnvironment(host);
  const config = configFolder(host, env);
  const prompts = resolveUserPath(host, config, host.env.LLXPRT_PROMPTS_DIR || 'prompts');
  if ([config, legacyFolder(host), prompts].some((own) => isWithin(host, own, root))) {
    return found("it is one of LLxprt Code's own folders", 'strong');
  }

  const memory = readSettings(host, [config], env, []).memoryNames.find(({ name }) => has(name));
  if (memory) return found(`your LLxprt Code settings name ${memory.name}`, 'weak');
  return isChosen ? found('chosen by you', 'strong') : [];
}

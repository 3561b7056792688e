// Mirrors Copilot Chat in VS Code, whose workbench collects the files for each request.
// Evidence: the files, their order and the index were observed in VS Code 1.114.0 on Linux. The
// extension that wraps them was not run: that follows the source of Copilot Chat 0.42.0.
import type { Harness } from '../../contract/harness';
import { githubSignIn, githubWorkspace, misspeltWorkspace } from '../../toolkit/detection';
import { SEMANTIC_VERSION } from '../../toolkit/summaries';
import { discover } from './discover';
import { NAME, OWN_FILE, RELEASE } from './locations';
import { OPTIONS } from './options';

export const copilot: Harness = {
  id: 'copilot',
  name: NAME,
  releases: [RELEASE],
  reservation: 'files observed, wrappers from source',
  versionPattern: SEMANTIC_VERSION,
  sessions: ['main'],
  options: OPTIONS,
  signs: ['.github'],
  isSign: (host, path) => githubSignIn(host, path) !== undefined,
  skillPlaces: '.github/skills, .agents/skills and .claude/skills',
  // Its files lie in .github, which is not a workspace.
  isInstructionFile: () => false,
  findWorkspaces(host, { root }) {
    const found = githubWorkspace(host, root, 'strong');
    const isOwnFolder = host.path.basename(root).startsWith('.');
    return found.length > 0 || isOwnFolder
      ? found
      : (misspeltWorkspace(host, root, OWN_FILE) ?? []);
  },
  discover,
};

import type { Host } from '../../base/files/host';
import { once } from '../../base/memoize';
import { listOf } from '../../base/text/wording';
import type { Caching } from '../../contract/caching';
import type { Discovery, Workspace } from '../../contract/harness';
import type { Launch } from '../../contract/launch';
import { discoveryContext } from '../../toolkit/context';
import {
  docsFolderFor,
  factsOf,
  mergedConfig,
  soleRelease,
  workingFolderName,
} from '../../toolkit/summaries';
import { loadAgents } from './agents';
import { assemble, type Inputs } from './assemble';
import { capturesFor } from './captures';
import { check, quickFixes } from './check';
import { resolveLaunch } from './launch';
import { loadInstructions } from './load';
import { CHAIN_NAMES, RELEASE } from './locations';
import { unlessRefused } from './refusal';
import { DEFAULT_SUBAGENT, mainSession, subagentNames, subagentSession } from './session';
import { loadSkills } from './skills';
import { unreadFiles } from './unread-files';

const CACHING: Caching = {
  cost: 'Copilot CLI reads its files once, at the start of a session, so a change costs at most the next session its cached start.',
  isMild: true,
  zones: {
    stable:
      "The same from one session to the next in this folder. With Claude, the next cache mark follows the session's id, so a new session caches the files anew.",
    volatile: 'Differs between sessions. Within one, it is cached like the rest.',
  },
};

export function discover(host: Host, { folder }: Workspace, launch: Launch): Discovery {
  const context = resolveLaunch(discoveryContext(host, folder, launch), launch);
  const instructions = loadInstructions(context);
  const agents = loadAgents(context);
  const skills = loadSkills(context);
  const inputs: Inputs = {
    instructions,
    agents,
    skills,
    unread: unreadFiles(context, instructions),
  };
  const session = mainSession(context, agents);
  const main = unlessRefused(context, assemble(context, inputs, session));
  const subagent = subagentSession(agents, launch.agent ?? DEFAULT_SUBAGENT);
  const ofSubagent = once(() => assemble(context, inputs, subagent));
  const assemblyOf: Discovery['assemble'] = (kind) => (kind === 'subagent' ? ofSubagent() : main);

  const { cwd, model, views, settingsFiles, findings, shown } = context;
  return {
    release: soleRelease(RELEASE, launch),
    config: mergedConfig(settingsFiles, shown),
    agents: launch.agent ? { active: launch.agent, all: subagentNames(agents) } : undefined,
    facts: factsOf({
      'Working folder': workingFolderName(context),
      Model: model,
      'Custom agent': session.agent?.name,
      'Files viewed': listOf(views.map(shown), 3) || undefined,
    }),
    findings,
    model,
    caching: CACHING,
    adjustableLimits: [],
    chain: { workingFolder: cwd, names: CHAIN_NAMES },
    onDemandFolder: (file) => docsFolderFor(context, file),
    assemble: assemblyOf,
    captures: capturesFor(context, assemblyOf),
    check: (prompt) => check(context, inputs, prompt),
    quickFixes: (prompt, finding) => quickFixes(context, instructions, prompt, finding),
  };
}

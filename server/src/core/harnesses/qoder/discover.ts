import type { Host } from '../../base/files/host';
import type { Caching } from '../../contract/caching';
import type { Discovery, Workspace } from '../../contract/harness';
import type { Launch } from '../../contract/launch';
import { secretsInOptions } from '../../analysis/rules/secret-in-prompt';
import { discoveryContext } from '../../toolkit/context';
import {
  docsFolderFor,
  factsOf,
  mergedConfig,
  soleRelease,
  workingFolderName,
} from '../../toolkit/summaries';
import { assemble } from './assemble';
import { findCandidates } from './candidates';
import { quickFixes } from './fixes';
import { resolveLaunch } from './launch';
import { loadInstructions } from './load';
import { RELEASE } from './locations';
import { resolveOutputStyle } from './output-style';
import { select } from './selection';
import { basePromptOf } from './system-prompt';

const CACHING: Caching = {
  cost: 'What a change costs in Qoder is not known.',
  isMild: true,
  zones: { unknown: "No request of Qoder's was seen, so what the provider caches is not known." },
};

export function discover(host: Host, { folder }: Workspace, launch: Launch): Discovery {
  const context = resolveLaunch(discoveryContext(host, folder, launch), launch);
  const candidates = findCandidates(context);
  const base = basePromptOf(context);
  const style = resolveOutputStyle(context);
  const instructions = loadInstructions(context, select(context, candidates.files));
  const assembly = assemble(context, { candidates, base, style, instructions });

  const { cwd, folderName, sources, activeFile, settings, findings, shown } = context;
  return {
    release: soleRelease(RELEASE, launch),
    config: mergedConfig(settings.paths, shown),
    facts: factsOf({
      'Working folder': workingFolderName(context),
      'Setting sources': sources.join(', ') || 'none',
      'Output style': style.name,
      'Active file': activeFile && shown(activeFile),
    }),
    findings,
    caching: CACHING,
    adjustableLimits: [],
    chain: { workingFolder: cwd, names: [...candidates.names, folderName] },
    onDemandFolder: (file) => docsFolderFor(context, file),
    assemble: () => assembly,
    check: secretsInOptions,
    quickFixes,
  };
}

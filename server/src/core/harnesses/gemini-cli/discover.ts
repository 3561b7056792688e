import type { Host } from '../../base/files/host';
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
import { assemble } from './assemble';
import { captureSupport } from './capture';
import { extensionsOf } from './extensions';
import { quickFixes } from './fixes';
import { resolveLaunch } from './launch';
import { Loader } from './loader';
import { DOT_FOLDER, NAME, RELEASE } from './locations';
import { loadMemory } from './memory';
import { skillFindings } from './skills/faults';
import { loadSkills } from './skills/load';
import { loadSystemFile } from './system-file';
import { unreadFiles } from './unread-files';

const CACHING: Caching = {
  cost: `${NAME} reads the file at the start of a conversation, so a change costs nothing within one, and the next shares less of its prompt with the last.`,
  isMild: true,
  zones: {
    stable:
      'The system instruction is the same from one conversation to the next in this folder, so the provider can reuse it.',
    volatile:
      'The first user message opens with the date and the folder tree. The files after those hold still within a conversation, and are read afresh on a new day or once a file is added or removed.',
  },
};

export function discover(host: Host, { folder }: Workspace, launch: Launch): Discovery {
  const context = resolveLaunch(discoveryContext(host, folder, launch), launch);
  const { cwd, model, reads, settings, findings, shown } = context;
  const loader = new Loader(context);
  const systemFile = loadSystemFile(context, launch, loader);
  const extensions = extensionsOf(context);
  const memory = loadMemory(context, extensions, loader);
  const skills = loadSkills(context, extensions, systemFile);
  const uses = [...loader.uses, ...unreadFiles(context, memory, loader)];
  const inputs = { systemFile, extensions, memory, skills, uses };
  const assembly = assemble(context, inputs);
  return {
    release: soleRelease(RELEASE, launch),
    config: mergedConfig(settings.paths, shown),
    facts: factsOf({
      'Working folder': workingFolderName(context),
      Model: model,
      Trust: context.isTrusted ? undefined : `not trusted, by ${context.decidedBy}`,
      'Files read': listOf(reads.map(shown), 3) || undefined,
    }),
    findings: [...findings, ...loader.importFindings, ...skillFindings(context, skills)],
    // Whichever model is picked at run time, it is one of this vendor's.
    model: model?.includes('gemini') ? model : 'gemini',
    caching: CACHING,
    adjustableLimits: [],
    chain: { workingFolder: cwd, names: [...settings.names, DOT_FOLDER] },
    onDemandFolder: (file) => docsFolderFor(context, file),
    assemble: () => assembly,
    captures: captureSupport(context, inputs, assembly),
    quickFixes,
  };
}

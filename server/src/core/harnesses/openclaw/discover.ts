import type { Host } from '../../base/files/host';
import { isBlank } from '../../base/text/lines';
import type { Location } from '../../base/text/spans';
import type { Caching } from '../../contract/caching';
import { isAssumed, type Discovery, type Workspace } from '../../contract/harness';
import type { Launch } from '../../contract/launch';
import type { Assembly } from '../../model/assembly';
import type { Finding } from '../../model/finding';
import { fault, notLoaded } from '../../model/input-file';
import { unfollowedImports } from '../../toolkit/unfollowed-imports';
import { assemble, type Inputs } from './assemble';
import { identityOf, rootFiles, workspacePaths } from './bootstrap-files';
import { cacheSettings } from './cache-settings';
import { captureSupport } from './capture';
import { assembleOnCodex, CODEX_CACHING } from './codex-runtime';
import { chooseAgent, chooseConfig, isVacated, type AgentContext } from './config-choice';
import { extraFiles, refusedBeyond } from './extra-files';
import { modelFacts } from './model';
import { adjustableLimits, optionsOf } from './options';
import { chooseRelease } from './release-choice';
import { CHECKED_RELEASES, FILE_NAMES, rulesFor, unexaminedNote } from './releases';
import { departuresOf } from './runtime';
import { readSettings } from './settings';
import { buildCatalogue } from './skills/catalogue';
import { discoverSkills, type FoundSkills } from './skills/discover';
import { unreadFiles, whyNotExtra, whyVacated } from './unread-files';
import { upgradeNotice } from './upgrade-notice';

const BOUNDARY_CAVEAT = `OpenClaw does not document a boundary line in a workspace file; it was seen to work in ${CHECKED_RELEASES.toReversed().join(', ')}.`;

const CACHING: Omit<Caching, 'isMild'> = {
  cost: 'Each change here spoils the prompt cache.',
  isReadEachTurn: true,
  zones: {
    stable: 'The provider caches this part. Any change in it makes the provider read it again.',
    volatile:
      'This part comes after the cache boundary, so it can change and leave the rest cached.',
  },
};

type Files = Pick<Inputs, 'files' | 'ignored'> & { readonly findings: readonly Finding[] };

function readFiles(
  host: Host,
  workspace: Workspace,
  context: AgentContext,
  skills: FoundSkills,
): Files {
  const { config, agent, rules } = context;
  const folders = workspacePaths(host, workspace.folder, agent);
  const root = rootFiles(host, folders, rules);
  if (isVacated(host, config, workspace.folder)) {
    const exclusion = whyVacated(host, workspace.folder, context);
    const written = root.filter(({ source }) => source && !isBlank(source.text));
    const ignored = written.map((file) => notLoaded(identityOf(file), exclusion));
    return { files: [], ignored, findings: [] };
  }
  const extra = extraFiles(host, folders, context);
  const files = [...root];
  const ignored = unreadFiles(host, workspace, context, [...root, ...extra.files]);
  for (const file of extra.files) {
    const reason = whyNotExtra(file, rules);
    if (reason) ignored.push(notLoaded(identityOf(file), fault(reason)));
    else files.push(file);
  }
  ignored.push(
    ...refusedBeyond(extra, [...files, ...ignored, ...skills.listed, ...skills.unlisted]),
  );
  return { files, ignored, findings: extra.findings };
}

const notMirrored = (place: Location, message: string): Finding => ({
  code: 'not-mirrored',
  severity: 'information',
  path: place.path,
  span: place.span,
  message,
});

export function discover(host: Host, workspace: Workspace, launch: Launch): Discovery {
  const { folder } = workspace;
  const options = optionsOf(launch);
  const config = chooseConfig(host, folder, launch);
  const agent = chooseAgent(host, config, folder, launch.agent);
  const release = chooseRelease(host, folder, config.root, launch);
  const rules = rulesFor(release.version);
  const context = { config, agent, rules };
  const settings = readSettings(host, folder, context, options);
  const found = discoverSkills(
    host,
    isVacated(host, config, folder) ? agent.workspace : folder,
    context,
  );
  const { files, ignored, findings } = readFiles(host, workspace, context, found);
  const skills = buildCatalogue(found, settings.skillsLimit, rules);
  const inputs = { rules, settings, files, ignored, skills };
  const isOldGuess = release.isGuess && rules.line === '2026.7';

  const departures = departuresOf(context, options.runtime);
  const noted = (assembly: Assembly): Assembly => ({
    ...assembly,
    caveats: [...departures.map(({ message }) => message), ...assembly.caveats],
  });
  const common = {
    release: rules.isExamined
      ? release
      : { ...release, reason: `${release.reason}; ${unexaminedNote(release.version)}` },
    agents: { active: agent.id, all: config.agents.map(({ id }) => id) },
    config: { path: config.path, reason: config.reason },
    findings: [
      ...config.findings,
      ...settings.findings,
      ...findings,
      ...found.findings,
      ...(isOldGuess ? upgradeNotice(host, files) : []),
      ...departures.map(({ location, message }) =>
        notMirrored(config.path && location ? location : launch.locateOption('config'), message),
      ),
    ],
    onDemandFolder: () => host.path.join(folder, 'memory'),
    check: unfollowedImports,
    ...modelFacts(context),
  };
  if (departures.some(({ isCodex }) => isCodex)) {
    return {
      caching: CODEX_CACHING,
      adjustableLimits: [],
      assemble: (session) => noted(assembleOnCodex(inputs, found, session)),
      ...common,
    };
  }
  const folders = workspacePaths(host, folder, agent);
  return {
    // A guess neither fails a build nor has `check --fix` rewrite what may be just a page.
    caching: { isMild: isAssumed(workspace), ...CACHING, ...cacheSettings(context) },
    adjustableLimits: adjustableLimits(settings.fileLimit, settings.totalLimit),
    volatilePlace: { path: host.path.join(folder, 'MEMORY.md'), caveat: BOUNDARY_CAVEAT },
    retiredNames: FILE_NAMES.filter((name) => !rules.loadOrder.includes(name)),
    assemble: (session) => noted(assemble(inputs, session)),
    captures: captureSupport({ host, ...folders, config, agent, release, inputs, skills: found }),
    ...common,
  };
}

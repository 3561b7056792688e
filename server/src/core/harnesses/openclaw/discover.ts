import { isSamePlace } from '../../files/paths';
import type { Caching, Discovery, Launch, Workspace } from '../../harness';
import type { Host } from '../../host';
import { notLoaded } from '../../input-file';
import { assemble } from './assemble';
import { extraFiles, rootFiles } from './bootstrap-files';
import { cacheSettings } from './cache-settings';
import { captureSupport } from './capture';
import { chooseAgent, chooseConfig } from './config-choice';
import { optionsOf } from './options';
import { chooseRelease } from './release-choice';
import { CHECKED_RELEASES, rulesFor, unexaminedNote } from './releases';
import { readSettings } from './settings';
import { buildCatalogue } from './skills/catalogue';
import { discoverSkills } from './skills/discover';
import { strayFiles, whyNotExtra } from './stray-files';
import { upgradeNotice } from './upgrade-notice';

const BOUNDARY_CAVEAT = `OpenClaw does not document a boundary line in a workspace file; it was seen to work in ${CHECKED_RELEASES.toReversed().join(', ')}.`;

const CACHING: Caching = {
  cost: 'It is above the cache boundary, so each change makes the provider read the stable prompt again.',
  isMild: false,
  zones: {
    stable: 'The provider caches this part. Any change in it makes the provider read it again.',
    volatile:
      'This part comes after the cache boundary, so it can change and leave the rest cached.',
  },
};

export function discover(host: Host, workspace: Workspace, launch: Launch): Discovery {
  const { folder } = workspace;
  const config = chooseConfig(host, folder, launch);
  const agent = chooseAgent(host, config, folder, launch.agent);
  const release = chooseRelease(host, folder, config.root, launch);
  const rules = rulesFor(release.version);
  const settings = readSettings(host, folder, { config, agent, rules, options: optionsOf(launch) });

  const isNamed = isSamePlace(host, agent.workspace, folder);
  const folders = { folder, promptFolder: isNamed ? agent.workspace : folder };
  const root = rootFiles(host, folders, rules);
  const extra = extraFiles(host, folders, rules, settings.extraFilePatterns);
  const files = [...root];
  const ignored = strayFiles(host, workspace, {
    config,
    agent,
    rules,
    loaded: [...root, ...extra.files],
  });
  for (const file of extra.files) {
    const reason = whyNotExtra(file, rules);
    if (reason)
      ignored.push(notLoaded({ ...file, role: 'instructions' }, { reason, isFault: true }));
    else files.push(file);
  }

  const found = discoverSkills(host, folder, { config, agent, rules });
  const skills = buildCatalogue(found, settings.skillsLimit, rules);
  const inputs = { rules, settings, files, ignored, skills };
  const isOldGuess = release.isGuess && rules.line === '2026.7';
  return {
    release: rules.isExamined
      ? release
      : { ...release, reason: `${release.reason}; ${unexaminedNote(release.version)}` },
    agents: { active: agent.id, all: config.agents.map(({ id }) => id) },
    caching: { ...CACHING, ...cacheSettings(config, agent) },
    config: { path: config.path, reason: config.reason },
    findings: [
      ...config.findings,
      ...settings.findings,
      ...extra.findings,
      ...found.findings,
      ...(isOldGuess ? upgradeNotice(host, files) : []),
    ],
    adjustableLimits: [
      {
        label: 'Per-file limit',
        option: 'bootstrapMaxChars',
        value: settings.fileLimit.value,
        unit: 'characters',
      },
      {
        label: 'Total limit',
        option: 'bootstrapTotalMaxChars',
        value: settings.totalLimit.value,
        unit: 'characters',
      },
    ],
    volatilePlace: { path: host.path.join(folder, 'MEMORY.md'), caveat: BOUNDARY_CAVEAT },
    onDemandFolder: () => host.path.join(folder, 'memory'),
    assemble: (session) => assemble(inputs, session),
    captures: captureSupport({ host, ...folders, config, agent, release, inputs, skills: found }),
  };
}

import type { Host } from '../../base/files/host';
import type { Caching } from '../../contract/caching';
import type { Discovery, Release, Workspace } from '../../contract/harness';
import type { Launch } from '../../contract/launch';
import { unfollowedImports } from '../../toolkit/unfollowed-imports';
import { cacheSettings } from '../openclaw/cache-settings';
import { modelFacts } from '../openclaw/model';
import { chooseAgent } from '../openclaw/config-choice';
import { adjustableLimits } from '../openclaw/options';
import { discoverSkills } from '../openclaw/skills/discover';
import { assemble } from './assemble';
import { overCeiling } from './ceiling';
import { configFor } from './config';
import { readContextFiles } from './context-files';
import { BASE_RULES, DOCUMENTED_RELEASE } from './fork-base';
import type { CacheBoundary } from './layer';
import { readSettings, type Settings } from './settings';
import { buildCatalogue } from './skills';

const CACHE_EFFECTS: Readonly<Record<CacheBoundary, string>> = {
  auto: 'Part of the prompt is cached, but which sections is not documented.',
  off: 'Nothing is cached, as cache.boundary is "off".',
};

function cachingOf({ boundary }: Settings): Caching {
  const effect = CACHE_EFFECTS[boundary];
  return { cost: effect, isMild: true, zones: { unknown: effect } };
}

function releaseOf({ version = DOCUMENTED_RELEASE }: Launch): Release {
  const reason =
    version.replace(/^v/, '') === DOCUMENTED_RELEASE
      ? 'the one whose documentation is modelled'
      : `chosen by you; only ${DOCUMENTED_RELEASE} is modelled, so it may differ`;
  return { version, reason, isGuess: false };
}

/** A section that is off has no place in the prompt, so its mode is given here. */
const factsOf = ({ preset, boundary, sections }: Settings): Discovery['facts'] => [
  { label: 'Preset', value: preset.key ? `${preset.value}, from ${preset.key}` : preset.value },
  { label: 'Cache', value: CACHE_EFFECTS[boundary] },
  ...sections
    .filter(({ mode }) => mode === 'off')
    .map(({ name, setBy }) => ({ label: name, value: `mode off, from ${setBy}` })),
];

export function discover(host: Host, workspace: Workspace, launch: Launch): Discovery {
  const { folder } = workspace;
  const config = configFor(host, folder, launch);
  const agent = chooseAgent(host, config, folder, launch.agent);
  const context = { config, agent, rules: BASE_RULES };
  const settings = readSettings(context, launch);
  const found = discoverSkills(host, folder, context);
  const contextFiles = readContextFiles(host, workspace, context, settings.files, found);
  const skills = buildCatalogue(found, settings);
  return {
    release: releaseOf(launch),
    agents: { active: agent.id, all: config.agents.map(({ id }) => id) },
    config: { path: config.path, reason: config.reason },
    facts: factsOf(settings),
    findings: [
      ...config.findings,
      ...settings.findings,
      ...contextFiles.findings,
      ...found.findings,
    ],
    ...modelFacts(context),
    caching: { ...cachingOf(settings), ...cacheSettings(context) },
    adjustableLimits: adjustableLimits(settings.files.usualLimit, settings.totalLimit),
    onDemandFolder: () => host.path.join(folder, 'memory'),
    assemble: (session) => assemble({ settings, context: contextFiles, skills }, session),
    check: (prompt) => [...overCeiling(prompt.assembly), ...unfollowedImports(prompt)],
  };
}

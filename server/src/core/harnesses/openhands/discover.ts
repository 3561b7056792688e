import type { Host } from '../../base/files/host';
import { displayPath } from '../../base/files/paths';
import type { Caching } from '../../contract/caching';
import type { Discovery, Workspace } from '../../contract/harness';
import type { Launch } from '../../contract/launch';
import { assemble } from './assemble';
import { RELEASE } from './builtins';
import { captureSupport } from './capture';
import { check } from './check';
import { quickFixes, refactorings } from './fixes';
import { onDemandFolder, suffixPlace } from './fixes/places';
import { readSettings, type Settings } from './settings';
import { hiddenFrontMatter } from './skills/hidden-front-matter';
import { listSkills } from './skills/list';
import type { SkillSearch } from './skills/skill';
import { staticBlock } from './static-block';

const CACHING: Caching = {
  cost: 'Conversations in which this differs cannot share the prompt cache.',
  isMild: false,
  zones: {
    stable:
      'The static block. The provider caches it across conversations for as long as every character stays the same.',
    volatile:
      'The dynamic block. It is built once, at the first message, so an edit costs nothing and reaches only new conversations.',
  },
};

function factsOf(host: Host, folder: string, settings: Settings): Discovery['facts'] {
  const { options, model, agent, workingDir } = settings;
  const family = model ? (model.variant ?? model.family) : 'no known family';
  return [
    { label: 'Model', value: options.model ? `${options.model} (${family})` : 'not set' },
    { label: 'Agent type', value: agent },
    { label: 'Working directory', value: displayPath(host, folder, workingDir) },
  ];
}

export function discover(host: Host, { folder }: Workspace, launch: Launch): Discovery {
  const search: SkillSearch = { host, folder, opened: 0, findings: [], caveats: [] };
  const context = { host, folder, launch, findings: search.findings };
  const settings = readSettings(context);
  const stable = staticBlock(context, settings);
  const listed = listSkills(search, settings);
  const assembly = assemble(search, settings, stable, listed);

  const { version = RELEASE } = launch;
  const { profilePath } = settings;
  return {
    release: {
      version,
      reason:
        version === RELEASE
          ? 'the release of the SDK that is mirrored'
          : `chosen by you; only ${RELEASE} is mirrored, so it may differ`,
      isGuess: false,
    },
    config: {
      path: profilePath,
      reason: profilePath ? 'the option agent_profile' : 'OpenHands is set up by launch options',
    },
    facts: factsOf(host, folder, settings),
    findings: [...search.findings, ...hiddenFrontMatter(search, listed.skills)],
    model: settings.options.model ?? undefined,
    caching: CACHING,
    adjustableLimits: [],
    volatilePlace: suffixPlace(search, launch, settings),
    onDemandFolder: (file) => onDemandFolder(search, settings, file),
    assemble: () => assembly,
    captures: captureSupport(assembly),
    check: (prompt) => check(prompt, settings, stable.inlineTexts),
    quickFixes: (prompt, finding) => quickFixes(prompt, settings, stable.inlineTexts, finding),
    refactorings: (prompt, excerpt) => refactorings(prompt, settings, excerpt),
  };
}

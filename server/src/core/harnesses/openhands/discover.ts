import { displayPath } from '../../files/paths';
import type { Excerpt } from '../../fixes/excerpt';
import type { Fix } from '../../fixes/fix';
import type { Caching, Discovery, Launch, Workspace } from '../../harness';
import type { Host } from '../../host';
import type { Subject } from '../../inspect';
import type { Assembly } from '../../model';
import { sentSpans } from '../../sent';
import { BOUNDARY } from './builtins';
import { captureSupport } from './capture';
import { caveatsOf } from './caveats';
import { check } from './check';
import { joinParts, onePerPath } from './files';
import { onDemandFolder, suffixPlace } from './fixes/places';
import { proceduresToSkills } from './fixes/procedures';
import { isWorthASkill, turnIntoSkill } from './fixes/to-skill';
import { curesFor, moveFromFile } from './fixes/to-suffix';
import { RELEASE } from './identity';
import { launchSections } from './launch-sections';
import { memoryContext } from './memory';
import { readSettings, type Settings } from './settings';
import { hiddenFrontMatter } from './skills/hidden-front-matter';
import { listSkills } from './skills/list';
import { placeSkills } from './skills/place';
import { type Search } from './skills/skill';
import { staticBlock } from './static-block';
import { strayFiles } from './stray-files';
import { unsetLoaderCures } from './unset-loader';

const CACHING: Caching = {
  cost: 'It is in the static block, so conversations in which it differs cannot share that block in the cache.',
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

function movesOf(subject: Subject, settings: Settings, excerpt: Excerpt): Fix[] {
  if (sentSpans(subject.assembly, excerpt.file.path, 'stable').length === 0) return [];
  return [
    // With a suffix file, the shared move is offered already.
    ...(settings.suffix?.kind === 'inline' ? moveFromFile(subject, settings, excerpt) : []),
    ...(isWorthASkill(excerpt) ? [turnIntoSkill(subject, settings, excerpt)] : []),
  ];
}

export function discover(host: Host, { folder }: Workspace, launch: Launch): Discovery {
  const search: Search = { host, folder, opened: 0, findings: [], caveats: [] };
  const reading = { host, folder, launch, findings: search.findings };
  const settings = readSettings(reading);
  const stable = staticBlock(reading, settings);
  const listed = listSkills(search, settings);
  const { repository, catalogue, unsent } = placeSkills(listed, settings);
  const memory = memoryContext(search, settings);
  const parts = [stable, repository, memory, catalogue, launchSections(settings), unsent];
  const { sections, files } = joinParts(parts);
  const assembly: Assembly = {
    sections,
    separator: '\n\n',
    boundary: BOUNDARY,
    files: onePerPath([...files, ...strayFiles(search, settings)]),
    pools: memory.pools,
    caveats: [...caveatsOf(settings), ...search.caveats],
  };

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
    caching: { ...CACHING, model: settings.options.model ?? undefined },
    adjustableLimits: [],
    volatilePlace: suffixPlace(search, launch, settings),
    onDemandFolder: (file) => onDemandFolder(search, settings, file),
    assemble: () => assembly,
    captures: captureSupport(assembly),
    check: (subject) => check(subject, settings, stable.inlineTexts),
    cures: (subject, finding) =>
      finding.code === 'preset-replaced'
        ? proceduresToSkills(subject, settings)
        : [
            ...unsetLoaderCures(subject, finding),
            ...curesFor(subject, settings, stable.inlineTexts, finding),
          ],
    moves: (subject, excerpt) => movesOf(subject, settings, excerpt),
  };
}

import { displayPath } from '../../files/paths';
import type { Caching, Discovery, Harness, Launch, Release, Workspace } from '../../harness';
import type { Host } from '../../host';
import type { Section } from '../../model';
import { secretsInOptions } from '../../rules/secret-in-prompt';
import { listOf } from '../../text/wording';
import { findCandidates } from './candidates';
import { caveatsFor } from './caveats';
import { cures } from './cures';
import { inputFilesOf } from './input-files';
import { invocationOf } from './invocation';
import { loadInstructions, type Loaded } from './load';
import { DEFAULT_FILE_NAME, localName } from './locations';
import { OPTIONS } from './options';
import { resolveOutputStyle } from './output-style';
import { select } from './selection';
import { readSettings } from './settings';
import { strayFiles } from './stray-files';
import { basePromptOf, textSection } from './system-prompt';
import { findWorkspaces } from './workspaces';

const CHECKED_RELEASE = '1.1.52';

const CACHING: Caching = {
  cost: 'What a change costs in Qoder is not known.',
  isMild: true,
  zones: { unknown: "No request of Qoder's was seen, so what the provider caches is not known." },
};

function releaseOf({ version = CHECKED_RELEASE }: Launch): Release {
  const reason =
    version === CHECKED_RELEASE
      ? 'the only release checked'
      : `chosen by you; only ${CHECKED_RELEASE} was checked, and this one may differ`;
  return { version, reason, isGuess: false };
}

const sectionOf = (part: Section | Loaded): Section =>
  'kind' in part
    ? part
    : { kind: 'file', zone: 'unknown', path: part.path, opening: '', body: part.body, closing: '' };

function discover(host: Host, { folder }: Workspace, launch: Launch): Discovery {
  const invocation = invocationOf(host, folder, launch);
  const settings = readSettings(host, invocation);
  const candidates = findCandidates(host, invocation, settings);
  const selection = select({ host, invocation, settings }, candidates.files);
  const instructions = loadInstructions(host, settings, selection);
  const base = basePromptOf(host, invocation);
  const style = resolveOutputStyle(host, invocation, settings);

  const { cwd, sources, appended, activeFile } = invocation;
  const shown = (path: string): string => displayPath(host, folder, path);
  const parts = [
    base.part,
    style.loaded,
    appended?.value ? textSection('Appended system prompt', appended) : undefined,
    ...instructions.loaded,
  ].filter((part) => part !== undefined);
  const files = inputFilesOf(
    parts.filter((part) => 'visits' in part),
    [...instructions.unloaded, ...style.unloaded, ...strayFiles(host, invocation, candidates)],
    shown,
  );
  const weaker = settings.paths.slice(0, -1).map(shown);
  const merged = weaker.length > 0 ? `merged over ${listOf(weaker)}` : 'the only settings file';

  return {
    release: releaseOf(launch),
    config: {
      path: settings.paths.at(-1),
      reason: settings.paths.length > 0 ? merged : 'no settings file is read',
    },
    facts: [
      { label: 'Working folder', value: displayPath(host, host.path.dirname(folder), cwd) },
      { label: 'Setting sources', value: sources.join(', ') || 'none' },
      { label: 'Output style', value: style.name },
      ...(activeFile ? [{ label: 'Active file', value: shown(activeFile) }] : []),
    ],
    findings: [invocation, settings, candidates, base, style, instructions].flatMap(
      ({ findings }) => findings,
    ),
    caching: CACHING,
    adjustableLimits: [],
    // User and local files are private, so their text is not offered a place in the repository.
    onDemandFolder: ({ notes }) =>
      notes?.includes('Project') ? host.path.join(folder, 'docs') : undefined,
    assemble: () => ({
      sections: parts.map(sectionOf),
      separator: '\n',
      files,
      pools: [],
      caveats: caveatsFor(invocation, settings, candidates, style),
    }),
    check: secretsInOptions,
    cures,
  };
}

export const qoder: Harness = {
  id: 'qoder',
  name: 'Qoder',
  releases: [CHECKED_RELEASE],
  reservation: 'load order only',
  versionPattern: /^\d+\.\d+(?:\.\d+)?(?:-[\w.]+)?$/,
  sessions: ['main'],
  options: OPTIONS,
  isInstructionFile: (name) => [DEFAULT_FILE_NAME, localName(DEFAULT_FILE_NAME)].includes(name),
  findWorkspaces,
  discover,
};

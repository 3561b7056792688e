import { displayPath } from '../../files/paths';
import type { Caching, Discovery, Launch, Workspace } from '../../harness';
import type { Host } from '../../host';
import type { Section } from '../../model';
import { mergedConfig, soleRelease } from '../../provenance';
import { secretsInOptions } from '../../rules/secret-in-prompt';
import { findCandidates } from './candidates';
import { caveatsFor } from './caveats';
import { cures } from './cures';
import { RELEASE } from './identity';
import { inputFilesOf } from './input-files';
import { invocationOf } from './invocation';
import { loadInstructions, type Loaded } from './load';
import { resolveOutputStyle } from './output-style';
import { select } from './selection';
import { readSettings } from './settings';
import { strayFiles } from './stray-files';
import { basePromptOf, textSection } from './system-prompt';

const CACHING: Caching = {
  cost: 'What a change costs in Qoder is not known.',
  isMild: true,
  zones: { unknown: "No request of Qoder's was seen, so what the provider caches is not known." },
};

const sectionOf = (part: Section | Loaded): Section =>
  'kind' in part
    ? part
    : { kind: 'file', zone: 'unknown', path: part.path, opening: '', body: part.body, closing: '' };

export function discover(host: Host, { folder }: Workspace, launch: Launch): Discovery {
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

  return {
    release: soleRelease(RELEASE, launch),
    config: mergedConfig(settings.paths, shown),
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

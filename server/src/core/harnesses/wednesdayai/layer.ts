// Reads one `systemPrompt` object of the config.
import type { JsonNode } from '../../base/syntax/json';
import { isFileName } from '../openclaw/releases';
import type { Checker, CheckedValue } from './checker';
import type { Declaration } from './config';
import { NAME } from './fork-base';
import { MODES, PRESETS, SECTIONS, type Mode, type Preset } from './sections';

const FILE_MODES = ['inline', 'manifest', 'runKind', 'off'] as const;
export type FileMode = (typeof FILE_MODES)[number];

const BOUNDARIES = ['auto', 'off'] as const;
export type CacheBoundary = (typeof BOUNDARIES)[number];

export const LOWER_CASE_MEMORY = 'memory.md';

export interface FileSetting {
  readonly mode?: CheckedValue<FileMode>;
  readonly maxChars?: CheckedValue<number>;
}

/** What one `systemPrompt` object sets. */
export interface PromptLayer {
  readonly key: string;
  readonly agent?: string;
  readonly preset?: CheckedValue<Preset>;
  readonly boundary?: CheckedValue<CacheBoundary>;
  readonly progressive?: CheckedValue<boolean>;
  readonly modes: ReadonlyMap<string, CheckedValue<Mode>>;
  readonly files: ReadonlyMap<string, FileSetting>;
}

type Members = JsonNode['members'];

export const fileKey = (layerKey: string, name: string): string =>
  `${layerKey}.sections.projectContext.files[${JSON.stringify(name)}]`;

function readModes(check: Checker, sections: Members, layerKey: string): PromptLayer['modes'] {
  const modes = new Map<string, CheckedValue<Mode>>();
  for (const [name, node] of sections ?? []) {
    const key = `${layerKey}.sections.${name}`;
    const section = SECTIONS.find((known) => known.name === name);
    if (!section) {
      const names = SECTIONS.map((known) => known.name).join(', ');
      check.report(
        node,
        `${key} is not a documented section. The sections are: ${names}.`,
        'warning',
      );
      continue;
    }
    // Both forms are in use. The keys beside `mode` are undocumented, so none is an error.
    const mode = node.members
      ? check.oneOf<Mode>(node.members.get('mode'), `${key}.mode`, MODES[section.type])
      : check.oneOf<Mode>(node, key, MODES[section.type]);
    if (mode) modes.set(name, mode);
  }
  return modes;
}

function readFiles(check: Checker, sections: Members, layerKey: string): PromptLayer['files'] {
  const entries = check.members(
    sections?.get('projectContext')?.members?.get('files'),
    `${layerKey}.sections.projectContext.files`,
  );
  const files = new Map<string, FileSetting>();
  for (const [name, node] of entries ?? []) {
    const key = fileKey(layerKey, name);
    if (!isFileName(name) && name !== LOWER_CASE_MEMORY) {
      const message = `${key} is not one of the workspace files that ${NAME} is known to read. Whether naming it here loads it is not documented, so it is not previewed.`;
      check.report(node, message, 'information');
    }
    const entry = check.members(node, key, '{ mode: "inline" }');
    files.set(name, {
      mode: check.oneOf(entry?.get('mode'), `${key}.mode`, FILE_MODES),
      maxChars: check.size(entry?.get('maxChars'), `${key}.maxChars`),
    });
  }
  return files;
}

export function readLayer(check: Checker, { node, key, agent }: Declaration): PromptLayer {
  const members = check.members(node, key);
  const sections = check.members(members?.get('sections'), `${key}.sections`);
  const cache = check.members(members?.get('cache'), `${key}.cache`);
  const progressive = sections?.get('skills')?.members?.get('progressive');
  return {
    key,
    agent,
    preset: check.oneOf(members?.get('preset'), `${key}.preset`, PRESETS),
    boundary: check.oneOf(cache?.get('boundary'), `${key}.cache.boundary`, BOUNDARIES),
    progressive: check.oneOf(progressive, `${key}.sections.skills.progressive`, [true, false]),
    modes: readModes(check, sections, key),
    files: readFiles(check, sections, key),
  };
}

export const PRESETS = ['default', 'lean', 'minimal'] as const;
export type Preset = (typeof PRESETS)[number];

/** The modes that each type of section accepts. */
export const MODES = {
  standard: ['default', 'off', 'prepend', 'append', 'replace'],
  generated: ['default', 'compact', 'names', 'off'],
  runtime: ['default', 'minimal', 'off'],
  files: ['default', 'off'],
} as const;
type SectionType = keyof typeof MODES;
export type Mode = (typeof MODES)[SectionType][number];

export interface SectionKind {
  readonly name: string;
  readonly type: SectionType;
  /** o200k tokens in the fork base, in the default mode. */
  readonly tokens: number;
  /** Where a preset departs from the default mode. */
  readonly presets?: Readonly<Partial<Record<Preset, Mode>>>;
  /** What its presence or its text depends on, which only the running harness knows. */
  readonly proviso?: string;
}

const OFF_FROM_LEAN = { lean: 'off', minimal: 'off' } as const;
const OFF_IN_MINIMAL = { minimal: 'off' } as const;

/** In the documentation's order, which is also the order of the fork base's prompt. */
export const SECTIONS: readonly SectionKind[] = [
  { name: 'identity', type: 'standard', tokens: 11 },
  {
    name: 'tooling',
    type: 'generated',
    tokens: 476,
    presets: { lean: 'compact', minimal: 'names' },
  },
  { name: 'toolCallStyle', type: 'standard', tokens: 108 },
  { name: 'safety', type: 'standard', tokens: 105 },
  { name: 'cliQuickReference', type: 'standard', tokens: 92 },
  {
    name: 'skills',
    type: 'generated',
    tokens: 93,
    presets: { lean: 'compact', minimal: 'compact' },
    proviso: 'only with skills',
  },
  { name: 'memory', type: 'standard', tokens: 73, proviso: 'only with memory tools' },
  { name: 'selfUpdate', type: 'standard', tokens: 128, proviso: 'only with the gateway tool' },
  {
    name: 'modelAliases',
    type: 'generated',
    tokens: 47,
    presets: OFF_FROM_LEAN,
    proviso: 'only with aliases',
  },
  { name: 'workspace', type: 'standard', tokens: 27 },
  { name: 'documentation', type: 'standard', tokens: 104, presets: OFF_FROM_LEAN },
  { name: 'sandbox', type: 'standard', tokens: 86, proviso: 'only when sandboxed' },
  { name: 'authorizedSenders', type: 'standard', tokens: 27, proviso: 'only with owners' },
  { name: 'time', type: 'standard', tokens: 10, proviso: 'may hold a clock, or only the zone' },
  { name: 'workspaceFilesNotice', type: 'standard', tokens: 25 },
  { name: 'replyTags', type: 'standard', tokens: 132, presets: OFF_IN_MINIMAL },
  {
    name: 'messaging',
    type: 'standard',
    tokens: 240,
    presets: OFF_IN_MINIMAL,
    proviso: 'varies by channel',
  },
  {
    name: 'voice',
    type: 'standard',
    tokens: 7,
    presets: OFF_IN_MINIMAL,
    proviso: 'only with a speech hint',
  },
  { name: 'groupContext', type: 'standard', tokens: 6, proviso: 'varies by chat' },
  {
    name: 'reactions',
    type: 'standard',
    tokens: 70,
    presets: OFF_IN_MINIMAL,
    proviso: 'only on some channels',
  },
  { name: 'reasoningFormat', type: 'standard', tokens: 110, proviso: 'only for some models' },
  { name: 'projectContext', type: 'files', tokens: 43 },
  { name: 'silentReplies', type: 'standard', tokens: 88, presets: OFF_IN_MINIMAL },
  {
    name: 'heartbeats',
    type: 'standard',
    tokens: 90,
    presets: OFF_IN_MINIMAL,
    proviso: 'perhaps only in heartbeat runs',
  },
  { name: 'runtime', type: 'runtime', tokens: 64, presets: OFF_FROM_LEAN },
];

export const hasCustomText = (mode: Mode): boolean =>
  mode === 'prepend' || mode === 'append' || mode === 'replace';

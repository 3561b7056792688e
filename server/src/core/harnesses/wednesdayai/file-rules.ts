import type { Limit, LimitSetting } from '../../model/assembly';
import type { ConfiguredAgent } from '../openclaw/agents';
import { defaultSource, type ChosenConfig } from '../openclaw/config-choice';
import { settingAt } from '../openclaw/limit-setting';
import type { CheckedValue } from './checker';
import { declarationsIn } from './config';
import { BASE_NAME, BASE_RULES } from './fork-base';
import { fileKey, type FileMode, type PromptLayer } from './layer';

const IDENTITY_LIMIT = 4000;

/** The files in the documentation. The fork base inlines the others. */
const DEFAULT_MODES = new Map<string, FileMode>([
  ['AGENTS.md', 'inline'],
  ['SOUL.md', 'inline'],
  ['IDENTITY.md', 'inline'],
  ['USER.md', 'manifest'],
  ['TOOLS.md', 'manifest'],
  ['HEARTBEAT.md', 'runKind'],
]);

/** How a file of one name is sent. */
export interface FileRule {
  readonly mode: FileMode;
  /** The key that sets the mode, or would. */
  readonly modeKey: string;
  readonly isDefaultMode: boolean;
  /** False when only the fork base says that the file is read at all. */
  readonly isDocumented: boolean;
  readonly limit: Limit;
}

export interface FileRules {
  /** The limit of a file that has none of its own. */
  readonly usualLimit: Limit;
  of(name: string): FileRule;
}

export const limitOf = ({ value, key, location }: CheckedValue<number>): Limit => ({
  value,
  unit: 'characters',
  source: key,
  location,
});

function defaultLimit(
  config: ChosenConfig,
  name: string,
  shared: CheckedValue<number> | undefined,
): Limit {
  const isIdentity = name === 'IDENTITY.md';
  if (shared && !(isIdentity && shared.value > IDENTITY_LIMIT)) return limitOf(shared);
  return {
    value: isIdentity ? IDENTITY_LIMIT : BASE_RULES.fileLimit,
    unit: 'characters',
    source: defaultSource(
      config,
      DEFAULT_MODES.has(name) ? `maxChars for ${name}` : `bootstrapMaxChars in ${BASE_NAME}`,
    ),
  };
}

/** The documented key for one file's limit: in the agent's own `systemPrompt`, else in the shared one. */
export function fileSetting(
  config: ChosenConfig,
  agent: ConfiguredAgent,
  name: string,
): LimitSetting | undefined {
  const keys = ['sections', 'projectContext', 'files', name, 'maxChars'];
  const own = declarationsIn(config).findLast((declaration) => declaration.agent === agent.id);
  return own
    ? settingAt(config, `maxChars of ${name} for agent "${agent.id}"`, keys, own.node)
    : settingAt(config, `maxChars of ${name}`, ['agents', 'defaults', 'systemPrompt', ...keys]);
}

/** `layers` has the strongest first. `shared` is the fork base's key, and `trial` beats every limit. */
export function fileRules(
  config: ChosenConfig,
  layers: readonly PromptLayer[],
  shared: CheckedValue<number> | undefined,
  trial: Limit | undefined,
  settingOf: (name: string) => LimitSetting | undefined,
): FileRules {
  function of(name: string): FileRule {
    const entries = layers.flatMap(({ files }) => files.get(name) ?? []);
    const mode = entries.map((entry) => entry.mode).find(Boolean);
    const maxChars = entries.map((entry) => entry.maxChars).find(Boolean);
    const inEffect = mode?.value ?? DEFAULT_MODES.get(name) ?? 'inline';
    const place = settingOf(name);
    // The documentation gives no entry without its mode.
    const setting = place && { ...place, beside: { mode: inEffect } };
    return {
      mode: inEffect,
      modeKey: mode?.key ?? `${fileKey('agents.defaults.systemPrompt', name)}.mode`,
      isDefaultMode: !mode,
      isDocumented: DEFAULT_MODES.has(name),
      limit: trial ?? {
        ...(maxChars ? limitOf(maxChars) : defaultLimit(config, name, shared)),
        setting,
      },
    };
  }
  return { usualLimit: trial ?? defaultLimit(config, 'AGENTS.md', shared), of };
}

import type { Finding } from '../../finding';
import type { Launch } from '../../harness';
import type { Limit } from '../../model';
import { valuesOf } from '../../options';
import { nodeAt, type JsonNode } from '../../text/json';
import type { Agent } from '../openclaw/agents';
import type { ChosenConfig } from '../openclaw/config-choice';
import { settingAt } from '../openclaw/limit-setting';
import { Checker, type Setting } from './checker';
import { declarationsIn } from './config';
import { fileRules, fileSetting, limitOf, type FileRules } from './file-rules';
import { BASE_NAME, BASE_RULES } from './fork-base';
import { readLayer, type CacheBoundary, type Layer } from './layer';
import { OPTIONS, type Options } from './options';
import { SECTIONS, type Mode, type Preset, type SectionKind } from './sections';
import { pluginsIn } from './workspaces';

const SKILLS_LIMIT = 30_000;

/** A section with the mode that it has for one agent. */
export interface SectionSetting extends SectionKind {
  readonly mode: Mode;
  /** The preset or the key that gave it a mode other than the default. */
  readonly setBy?: string;
}

/** The keys that shape the prompt. No other value leaves the config, which holds API keys. */
export interface Settings {
  readonly preset: { readonly value: Preset; readonly key?: string };
  readonly sections: readonly SectionSetting[];
  readonly hasProgressiveSkills: boolean;
  readonly boundary: CacheBoundary;
  readonly files: FileRules;
  readonly totalLimit: Limit;
  readonly skillsLimit: Limit;
  readonly hasLightHeartbeat: boolean;
  readonly hasWakeGate: boolean;
  readonly hasLanePrompts: boolean;
  readonly hasPlugins: boolean;
  readonly findings: readonly Finding[];
}

/** `layers` has the strongest first. The mode `default` stands for whatever the preset gives. */
function settle(section: SectionKind, layers: readonly Layer[], preset: Preset): SectionSetting {
  const own = layers.map(({ modes }) => modes.get(section.name)).find(Boolean);
  if (own && own.value !== 'default') return { ...section, mode: own.value, setBy: own.key };
  const mode = section.presets?.[preset];
  return mode
    ? { ...section, mode, setBy: `the ${preset} preset` }
    : { ...section, mode: 'default' };
}

const baseLimit = (setting: Setting<number> | undefined, value: number, key: string): Limit =>
  setting
    ? limitOf(setting)
    : { value, unit: 'characters', source: `the default of ${key} in ${BASE_NAME}` };

const trialLimit = (value: number | undefined, option: keyof Options): Limit | undefined =>
  value === undefined
    ? undefined
    : { value: Math.floor(value), unit: 'characters', source: `a trial value of ${option}` };

export const sectionNamed = ({ sections }: Settings, name: string): SectionSetting =>
  sections.find((section) => section.name === name) as SectionSetting;

export function readSettings(config: ChosenConfig, agent: Agent, launch: Launch): Settings {
  const options = valuesOf(OPTIONS, launch);
  const check = new Checker(config.path === undefined ? launch.locateOption('config') : undefined);
  // Every agent's keys are checked, since they share the one file.
  const layers = declarationsIn(config)
    .map((declaration) => readLayer(check, declaration))
    .filter((layer) => (layer.agent ?? agent.id) === agent.id)
    .reverse();
  const strongest = <Value>(pick: (layer: Layer) => Setting<Value> | undefined) =>
    layers.map(pick).find(Boolean);

  const defaults = nodeAt(config.root, 'agents', 'defaults');
  const agentKey = (...keys: string[]): JsonNode | undefined =>
    nodeAt(agent.entry, ...keys) ?? nodeAt(defaults, ...keys);
  const size = (...keys: string[]) => check.size(nodeAt(config.root, ...keys), keys.join('.'));
  const shared = size('agents', 'defaults', 'bootstrapMaxChars');
  const total = size('agents', 'defaults', 'bootstrapTotalMaxChars');
  const skills = size('skills', 'limits', 'maxSkillsPromptChars');

  const settable = (limit: Limit, ...keys: string[]): Limit => ({
    ...limit,
    setting: settingAt(config, keys.join('.'), keys),
  });

  const preset: Settings['preset'] = options.preset
    ? { value: options.preset, key: 'the preset option' }
    : (strongest((layer) => layer.preset) ?? { value: 'default' });
  const wakeGate = agentKey('heartbeat', 'wakeGate');
  return {
    preset,
    sections: SECTIONS.map((section) => settle(section, layers, preset.value)),
    hasProgressiveSkills:
      strongest((layer) => layer.progressive)?.value ?? preset.value !== 'default',
    boundary: strongest((layer) => layer.boundary)?.value ?? 'auto',
    files: fileRules(
      layers,
      shared,
      trialLimit(options.bootstrapMaxChars, 'bootstrapMaxChars'),
      (name) => fileSetting(config, agent, name),
    ),
    totalLimit:
      trialLimit(options.bootstrapTotalMaxChars, 'bootstrapTotalMaxChars') ??
      settable(
        baseLimit(total, BASE_RULES.totalLimit, 'bootstrapTotalMaxChars'),
        'agents',
        'defaults',
        'bootstrapTotalMaxChars',
      ),
    skillsLimit: settable(
      baseLimit(skills, SKILLS_LIMIT, 'maxSkillsPromptChars'),
      'skills',
      'limits',
      'maxSkillsPromptChars',
    ),
    hasLightHeartbeat: agentKey('heartbeat', 'lightContext')?.value === true,
    hasWakeGate: Boolean(wakeGate?.members ?? wakeGate?.value),
    hasLanePrompts: [nodeAt(config.root, 'lanes'), agentKey('lanes')].some(
      (lanes) => nodeAt(lanes, 'isolateSystemPrompt')?.value === true,
    ),
    hasPlugins: pluginsIn(config.root).length > 0,
    findings: check.findings,
  };
}

import { nodeAt } from '../../base/syntax/json';
import type { Launch } from '../../contract/launch';
import type { Limit } from '../../model/assembly';
import type { Finding } from '../../model/finding';
import { valuesOf } from '../../toolkit/options';
import { agentValue, defaultSource, type AgentContext } from '../openclaw/config-choice';
import { settingAt } from '../openclaw/limit-setting';
import { trialLimit } from '../openclaw/options';
import { Checker, type CheckedValue } from './checker';
import { declarationsIn } from './config';
import { pluginsIn } from './detect';
import { fileRules, fileSetting, limitOf, type FileRules } from './file-rules';
import { BASE_NAME, BASE_RULES } from './fork-base';
import { readLayer, type CacheBoundary, type PromptLayer } from './layer';
import { OPTIONS } from './options';
import { SECTIONS, type Mode, type Preset, type SectionKind } from './sections';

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
function withMode(
  section: SectionKind,
  layers: readonly PromptLayer[],
  preset: Preset,
): SectionSetting {
  const own = layers.map(({ modes }) => modes.get(section.name)).find(Boolean);
  if (own && own.value !== 'default') return { ...section, mode: own.value, setBy: own.key };
  const mode = section.presets?.[preset];
  return mode
    ? { ...section, mode, setBy: `the ${preset} preset` }
    : { ...section, mode: 'default' };
}

export const sectionNamed = ({ sections }: Settings, name: string): SectionSetting =>
  sections.find((section) => section.name === name) as SectionSetting;

export function readSettings(context: AgentContext, launch: Launch): Settings {
  const { config, agent } = context;
  const options = valuesOf(OPTIONS, launch);
  const check = new Checker(config.path === undefined ? launch.locateOption('config') : undefined);
  // Every agent's keys are checked, since they share the one file.
  const layers = declarationsIn(config)
    .map((declaration) => readLayer(check, declaration))
    .filter((layer) => (layer.agent ?? agent.id) === agent.id)
    .reverse();
  const strongest = <Value>(pick: (layer: PromptLayer) => CheckedValue<Value> | undefined) =>
    layers.map(pick).find(Boolean);

  const size = (...keys: string[]) => check.size(nodeAt(config.root, ...keys), keys.join('.'));
  function sharedLimit(usual: number, ...keys: string[]): Limit {
    const configured = size(...keys);
    const source = defaultSource(config, `${keys.at(-1)} in ${BASE_NAME}`);
    return {
      ...(configured ? limitOf(configured) : { value: usual, unit: 'characters', source }),
      setting: settingAt(config, keys.join('.'), keys),
    };
  }
  const perFile = size('agents', 'defaults', 'bootstrapMaxChars');
  const total = sharedLimit(BASE_RULES.totalLimit, 'agents', 'defaults', 'bootstrapTotalMaxChars');

  const preset: Settings['preset'] = options.preset
    ? { value: options.preset, key: 'the preset option' }
    : (strongest((layer) => layer.preset) ?? { value: 'default' });
  const wakeGate = agentValue(context, 'heartbeat', 'wakeGate');
  return {
    preset,
    sections: SECTIONS.map((section) => withMode(section, layers, preset.value)),
    hasProgressiveSkills:
      strongest((layer) => layer.progressive)?.value ?? preset.value !== 'default',
    boundary: strongest((layer) => layer.boundary)?.value ?? 'auto',
    files: fileRules(config, layers, perFile, trialLimit(options, 'bootstrapMaxChars'), (name) =>
      fileSetting(config, agent, name),
    ),
    totalLimit: trialLimit(options, 'bootstrapTotalMaxChars') ?? total,
    skillsLimit: sharedLimit(SKILLS_LIMIT, 'skills', 'limits', 'maxSkillsPromptChars'),
    hasLightHeartbeat: agentValue(context, 'heartbeat', 'lightContext')?.value === true,
    hasWakeGate: Boolean(wakeGate?.members ?? wakeGate?.value),
    hasLanePrompts: [nodeAt(config.root, 'lanes'), agentValue(context, 'lanes')].some(
      (lanes) => nodeAt(lanes, 'isolateSystemPrompt')?.value === true,
    ),
    hasPlugins: pluginsIn(config.root).length > 0,
    findings: check.findings,
  };
}

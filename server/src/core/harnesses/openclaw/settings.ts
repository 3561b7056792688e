import { readJson } from '../../files/read-json';
import { invalidConfig, type Finding } from '../../finding';
import type { Host } from '../../host';
import type { Limit } from '../../model';
import { nodeAt, stringOf, stringsOf, type JsonNode } from '../../text/json';
import type { Agent } from './agents';
import type { ChosenConfig } from './config-choice';
import { agentSetting } from './limit-setting';
import type { Options } from './options';
import type { Rules } from './releases';

const INJECTION_MODES = ['always', 'never', 'continuation-skip'] as const;
const STATE_FILES = ['openclaw-workspace-state.json', '.openclaw/workspace-state.json'];

/** The keys that shape the prompt. No other value leaves the config, which holds API keys. */
export interface Settings {
  readonly fileLimit: Limit;
  readonly totalLimit: Limit;
  readonly skillsLimit: Limit;
  readonly injection: (typeof INJECTION_MODES)[number];
  /** Whether ordinary runs get HEARTBEAT.md. */
  readonly sendsHeartbeatFile: boolean;
  readonly hasLightHeartbeat: boolean;
  readonly warnsOfTruncation: boolean;
  readonly timeZone?: string;
  readonly delegationMode?: string;
  readonly extraFilePatterns: readonly JsonNode[];
  /** `undefined` when only the harness's database knows. */
  readonly isSetUp: boolean | undefined;
  readonly activeProjects: readonly string[];
  readonly findings: readonly Finding[];
}

export const positiveNumber = (node: JsonNode | undefined): number | undefined =>
  typeof node?.value === 'number' && node.value > 0 && Number.isFinite(node.value)
    ? Math.floor(node.value)
    : undefined;

export function extraFilePatterns(config: JsonNode | undefined): readonly JsonNode[] {
  const hooks = nodeAt(config, 'hooks', 'internal');
  const hook = nodeAt(hooks, 'entries', 'bootstrap-extra-files');
  if ([hooks, hook].some((node) => nodeAt(node, 'enabled')?.value === false)) return [];
  const lists = ['paths', 'patterns', 'files'].map((key) => nodeAt(hook, key));
  return lists.find((list) => stringsOf(list).length > 0)?.items ?? [];
}

function isSetUp(host: Host, folder: string, rules: Rules): boolean | undefined {
  if (rules.line !== '2026.7') return undefined;
  return STATE_FILES.some((name) => {
    const state = readJson(host, host.path.join(folder, name));
    return state && !('code' in state) && stringOf(nodeAt(state, 'setupCompletedAt'));
  });
}

export function readSettings(
  host: Host,
  folder: string,
  { config, agent, rules, options }: SettingsSources,
): Settings {
  const findings: Finding[] = [];
  const defaults = nodeAt(config.root, 'agents', 'defaults');
  const setting = (...keys: string[]): JsonNode | undefined =>
    nodeAt(agent.entry, ...keys) ?? nodeAt(defaults, ...keys);

  function limit(key: string, usual: number, places: Record<string, JsonNode | undefined>): Limit {
    for (const [place, parent] of Object.entries(places)) {
      const node = nodeAt(parent, key);
      if (!node) continue;
      const value = positiveNumber(node);
      // A config given in the options has no file to point at.
      const location = config.path === undefined ? undefined : node;
      if (value !== undefined) {
        return { value, unit: 'characters', source: `${key} in ${place}`, location };
      }
      if (location) findings.push(invalidConfig(node, `${key} must be a positive number.`));
    }
    return { value: usual, unit: 'characters', source: `the default of ${key}` };
  }

  function bootstrapLimit(
    key: 'bootstrapMaxChars' | 'bootstrapTotalMaxChars',
    usual: number,
  ): Limit {
    const places = { [`agent "${agent.id}"`]: agent.entry, 'agents.defaults': defaults };
    const configured = limit(key, usual, places);
    const tried = options[key];
    const setting = agentSetting(config, agent, [key], ['agents', 'defaults', key]);
    if (tried === undefined) return { ...configured, setting };
    return { value: Math.floor(tried), unit: 'characters', source: `a trial value of ${key}` };
  }

  const skillsLimit = (key: string): Limit => ({
    ...limit(key, 18_000, {
      [`the skillsLimits of agent "${agent.id}"`]: nodeAt(agent.entry, 'skillsLimits'),
      'skills.limits': nodeAt(config.root, 'skills', 'limits'),
    }),
    setting: agentSetting(config, agent, ['skillsLimits', key], ['skills', 'limits', key]),
  });

  const injectionNode = setting('contextInjection');
  const injection = INJECTION_MODES.find((mode) => mode === injectionNode?.value);
  if (injectionNode && !injection && config.path !== undefined) {
    const message = `contextInjection must be one of: ${INJECTION_MODES.join(', ')}.`;
    findings.push(invalidConfig(injectionNode, message));
  }
  const isHeartbeatOff =
    setting('heartbeat', 'includeSystemPromptSection')?.value === false ||
    /^0+(\.0+)?\s*(ms|[smhd])?$/i.test(stringOf(setting('heartbeat', 'every')) ?? '');

  return {
    fileLimit: bootstrapLimit('bootstrapMaxChars', rules.fileLimit),
    totalLimit: bootstrapLimit('bootstrapTotalMaxChars', rules.totalLimit),
    skillsLimit: skillsLimit('maxSkillsPromptChars'),
    injection: injection ?? 'always',
    sendsHeartbeatFile: !(agent.isDefault && isHeartbeatOff),
    hasLightHeartbeat: setting('heartbeat', 'lightContext')?.value === true,
    warnsOfTruncation:
      rules.line !== '2026.7' || setting('bootstrapPromptTruncationWarning')?.value !== 'off',
    timeZone: stringOf(setting('userTimezone')),
    delegationMode: stringOf(setting('subagents', 'delegationMode')),
    extraFilePatterns: extraFilePatterns(config.root),
    isSetUp: options.setupCompleted ?? isSetUp(host, folder, rules),
    activeProjects: options.activeProjects ?? [],
    findings,
  };
}

export interface SettingsSources {
  readonly config: ChosenConfig;
  readonly agent: Agent;
  readonly rules: Rules;
  readonly options: Options;
}

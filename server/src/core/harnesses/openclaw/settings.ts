import type { Host } from '../../base/files/host';
import { nodeAt, stringOf, type JsonNode } from '../../base/syntax/json';
import { readJson } from '../../config/config-file';
import type { Limit } from '../../model/assembly';
import { invalidConfig, type Finding } from '../../model/finding';
import { misplacedKeys } from '../../toolkit/misplaced-keys';
import { configVersion, hasExplicitOwnership } from './agents';
import { agentValue, defaultSource, type AgentContext, type ChosenConfig } from './config-choice';
import { PROMPT_KEYS } from './config-keys';
import { agentSetting } from './limit-setting';
import { trialLimit, type LimitOption, type Options } from './options';
import { isSince, type ReleaseRules } from './releases';
import { holdsVariable } from './variables';

const INJECTION_MODES = ['always', 'never', 'continuation-skip'] as const;
const REFUSAL = 'OpenClaw refuses to run otherwise.';
const TIME_ZONE = /^[A-Za-z_]{1,16}(?:\/[A-Za-z_-]{1,20}){0,2}[+-]?[\d:]{0,5}(?:[A-Z]{3})?$/;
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
  /** `undefined` when only the harness's database knows. */
  readonly isSetupCompleted: boolean | undefined;
  readonly activeProjects: readonly string[];
  readonly findings: readonly Finding[];
}

export const positiveNumber = (node: JsonNode | undefined): number | undefined =>
  typeof node?.value === 'number' && node.value > 0 && Number.isFinite(node.value)
    ? Math.floor(node.value)
    : undefined;

function isSetupCompleted(host: Host, folder: string, rules: ReleaseRules): boolean | undefined {
  if (rules.line !== '2026.7') return undefined;
  return STATE_FILES.some((name) => {
    const state = readJson(host, host.path.join(folder, name));
    return state && !('code' in state) && stringOf(nodeAt(state, 'setupCompletedAt'));
  });
}

/** Only for a config that 2026.9.6 or later has written, as an earlier release takes the first agent. */
function ownerless({ root, agents }: ChosenConfig): Finding[] {
  const [node, version] = [nodeAt(root, 'agents'), configVersion(root)];
  const isMarked = agents.some(({ entry }) => nodeAt(entry, 'default')?.value === true);
  if (!node || agents.length < 2 || isMarked || hasExplicitOwnership(root)) return [];
  if (!version || !isSince(version, '2026.9.6')) return [];
  const message = `With several agents, set agents.ownership to "explicit" or mark one as default. ${REFUSAL}`;
  return [invalidConfig({ ...node, span: { ...node.span, end: node.span.start + 1 } }, message)];
}

export function readSettings(
  host: Host,
  folder: string,
  context: AgentContext,
  options: Options,
): Settings {
  const { config, agent, rules } = context;
  // A config written in the options has no file to point at.
  const findings =
    config.path === undefined
      ? []
      : [...misplacedKeys(config.root, PROMPT_KEYS), ...ownerless(config)];
  const defaults = nodeAt(config.root, 'agents', 'defaults');
  const setting = (...keys: string[]): JsonNode | undefined => agentValue(context, ...keys);

  function limit(key: string, usual: number, places: Record<string, JsonNode | undefined>): Limit {
    for (const [place, parent] of Object.entries(places)) {
      const node = nodeAt(parent, key);
      if (!node) continue;
      const value = positiveNumber(node);
      const location = config.path === undefined ? undefined : node;
      if (location && value !== undefined && value !== node.value && rules.line !== '2026.7') {
        findings.push(invalidConfig(node, `${key} must be a whole number. ${REFUSAL}`));
      }
      if (value !== undefined) {
        return { value, unit: 'characters', source: `${key} in ${place}`, location };
      }
      if (location) findings.push(invalidConfig(node, `${key} must be a positive number.`));
    }
    return { value: usual, unit: 'characters', source: defaultSource(config, key) };
  }

  function bootstrapLimit(key: LimitOption, usual: number): Limit {
    const places = { [`agent "${agent.id}"`]: agent.entry, 'agents.defaults': defaults };
    const configured = limit(key, usual, places);

    const setting = agentSetting(config, agent, [key], ['agents', 'defaults', key]);
    return trialLimit(options, key) ?? { setting, ...configured };
  }

  const skillsLimit = (key: string): Limit => ({
    setting: agentSetting(config, agent, ['skillsLimits', key], ['skills', 'limits', key]),
    ...limit(key, 18_000, {
      [`the skillsLimits of agent "${agent.id}"`]: nodeAt(agent.entry, 'skillsLimits'),
      'skills.limits': nodeAt(config.root, 'skills', 'limits'),
    }),
  });

  const injectionNode = setting('contextInjection');
  const injection = INJECTION_MODES.find((mode) => mode === injectionNode?.value);
  if (injectionNode && !injection && config.path !== undefined) {
    const message = `contextInjection must be one of: ${INJECTION_MODES.join(', ')}.`;
    const unset = 'This variable is not set here, so contextInjection is assumed to be "always".';
    findings.push(
      holdsVariable(injectionNode)
        ? { ...invalidConfig(injectionNode, unset), severity: 'information' }
        : invalidConfig(injectionNode, message),
    );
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
    timeZone: stringOf(setting('userTimezone'))?.match(TIME_ZONE)?.[0],
    delegationMode: stringOf(setting('subagents', 'delegationMode')),
    isSetupCompleted: options.setupCompleted ?? isSetupCompleted(host, folder, rules),
    activeProjects: options.activeProjects ?? [],
    findings,
  };
}

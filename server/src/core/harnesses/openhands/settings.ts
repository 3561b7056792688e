import { isFolder } from '../../base/files/paths';
import { nodeAt, stringsOf, type JsonNode } from '../../base/syntax/json';
import { readJson } from '../../config/config-file';
import type { Launch } from '../../contract/launch';
import { invalidConfig } from '../../model/finding';
import { launchText, type InlineText, type LaunchText, type OptionContext } from './launch-text';
import { rootsOf, stateFolderOf } from './locations';
import { recogniseModel, type Model } from './model-family';
import { optionsOf, PLANNING_TEMPLATE, type Options } from './options';

/** The launch, with every default filled in. */
export interface Settings {
  readonly options: Options;
  readonly agent: 'default' | 'plan' | 'acp';
  /** Absent when its family is not known. */
  readonly model?: Model;
  readonly workingDir: string;
  readonly roots: readonly string[];
  readonly isProfileAssumed: boolean;
  readonly profilePath?: string;
  readonly loads: Readonly<Record<'project' | 'user' | 'public' | 'memory', boolean>>;
  readonly disabledSkills: readonly string[];
  readonly override?: LaunchText;
  readonly suffix?: LaunchText;
  /** Empty when no date is stated. */
  readonly dateTime: string;
}

const SKILL_OPTIONS = ['load_project_skills', 'load_user_skills', 'agent_profile'];

/** Picking a model, or a fix that names a suffix file, must not turn the project's files off. */
const isUnconfigured = ({ isChosen, options }: Launch): boolean =>
  !isChosen && SKILL_OPTIONS.every((name) => !(name in options));

function localMinute(now: Date): string {
  const shifted = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 'YYYY-MM-DDTHH:MM'.length);
}

function workingDirOf({ host, folder, launch, findings }: OptionContext): string {
  const written = optionsOf(launch).working_dir;
  if (written === undefined) return folder;
  const path = launch.resolveOption('working_dir', written);
  if (isFolder(host, path)) return path;
  const message = `The option working_dir names ${written}, which is not a folder, so the opened one is used.`;
  findings.push(invalidConfig(launch.locateOption('working_dir'), message));
  return folder;
}

function readProfile({ host, launch, findings }: OptionContext): JsonNode | undefined {
  const name = optionsOf(launch).agent_profile;
  if (name === undefined) return undefined;
  const path = host.path.join(stateFolderOf(host), 'agent-profiles', `${name}.json`);
  const profile = host.path.basename(name) === name ? readJson(host, path) : undefined;
  if (profile && !('code' in profile)) return profile;
  const message = `There is no profile "${name}" in ~/.openhands/agent-profiles.`;
  findings.push(profile ?? invalidConfig(launch.locateOption('agent_profile'), message));
  return undefined;
}

function suffixIn(profile: JsonNode | undefined): InlineText | undefined {
  const keys = ['system_message_suffix'];
  const node = nodeAt(profile, ...keys);
  if (typeof node?.value !== 'string') return undefined;
  const origin = { path: node.path, span: node.span };
  return { kind: 'inline', keys, text: node.value, origin, isEditable: false };
}

export function readSettings(context: OptionContext): Settings {
  const { host, launch } = context;
  const options = optionsOf(launch);
  const profile = readProfile(context);
  const workingDir = workingDirOf(context);
  const isPlanning = options.system_prompt_filename === PLANNING_TEMPLATE;
  const type = options.agent_type ?? 'default';
  const agent = type === 'default' && isPlanning ? 'plan' : type;
  const isProfileAssumed = isUnconfigured(launch);
  const hasProfile = profile !== undefined;
  const isAcpProfile = hasProfile && agent === 'acp';
  const { current_datetime: dateTime = isAcpProfile ? null : localMinute(host.now) } = options;
  return {
    options,
    agent,
    model: recogniseModel(options.model, options.model_canonical_name),
    workingDir,
    roots: rootsOf(host, workingDir),
    isProfileAssumed,
    profilePath: profile?.path,
    loads: {
      project: options.load_project_skills ?? (isProfileAssumed || hasProfile),
      user: options.load_user_skills ?? (isProfileAssumed || (hasProfile && !isAcpProfile)),
      public: options.load_public_skills ?? (hasProfile && !isAcpProfile),
      memory: options.load_memory ?? false,
    },
    disabledSkills: options.disabled_skills ?? stringsOf(nodeAt(profile, 'disabled_skills')),
    override: launchText(context, 'system_prompt'),
    suffix: launchText(context, 'system_message_suffix') ?? suffixIn(profile),
    dateTime: dateTime ?? '',
  };
}

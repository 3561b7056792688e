// One turn of `openclaw agent --local`, with a config that has only the agent that is shown.
import { gitRootOf } from '../../../base/files/paths';
import { nodeAt } from '../../../base/syntax/json';
import { listOf } from '../../../base/text/wording';
import type { Recorder, RecordingPlan, Scratch } from '../../../model/capture';
import type { CaptureInputs } from '../capture/inputs';
import { CONFIG_NAME, resolvePath } from '../locations';
import { isFileName, isSince } from '../releases';
import { AGENT_KEYS, allowed, CONFIG_KEYS, merged, type Plain } from './allowed';
import { skillsLimitIn, totalLimitIn } from './limits';
import { providerOf, type Provider } from './provider';
import { needsOtherSettings, skillSettings } from './skills';

const ARGS = ['agent', '--local', '--session-key', 'main', '--message', 'hello', '--json'];
const CAVEAT =
  'A recording lacks the text, tools and skills that come from your plugins, channels, hooks, MCP servers and other keys. Through the gateway, OpenClaw lists one more tool.';
const SYSTEM_SHELL = /^\/(?:usr\/|usr\/local\/|opt\/homebrew\/)?bin\/\w+$/;

function agentsIn(context: CaptureInputs, model: string, scratch: Scratch): Plain {
  const { config, agent, promptFolder, inputs } = context;
  const agents = nodeAt(config.root, 'agents');
  const workspace = scratch.place(promptFolder);
  // The agent becomes the default one, whose heartbeat settings alone shape the prompt.
  const keys = AGENT_KEYS.filter((key) => agent.isDefault || !key.startsWith('heartbeat.'));
  const defaults = {
    ...allowed(nodeAt(agents, 'defaults'), keys),
    workspace,
    skipBootstrap: true,
    model: { primary: model },
    bootstrapMaxChars: inputs.settings.fileLimit.value,
    bootstrapTotalMaxChars: totalLimitIn(inputs, scratch),
  };
  if (!agent.entry) return { defaults };
  const entry = { ...allowed(agent.entry, keys), workspace };
  return nodeAt(agents, 'list')?.items?.includes(agent.entry)
    ? { defaults, list: [{ id: agent.id, ...entry }] }
    : { defaults, entries: { [agent.id]: entry } };
}

function configIn(context: CaptureInputs, provider: Provider, scratch: Scratch): Plain {
  const { host, folder, config, release, inputs, skills } = context;
  // A release refuses to run on a key that it does not know.
  const isRecent = !release.isGuess && isSince(release.version, '2026.9.6');
  return merged(
    allowed(config.root, CONFIG_KEYS),
    {
      agents: agentsIn(context, provider.model, scratch),
      models: { providers: provider.at(scratch.url) },
      skills: {
        ...skillSettings(host, folder, config, skills, scratch),
        limits: { maxSkillsPromptChars: skillsLimitIn(inputs, skills, scratch) },
      },
      update: { checkOnStart: false },
      logging: { file: scratch.place(host.path.join(config.state, 'logs', 'openclaw.log')) },
    },
    isRecent ? { models: { catalogRefresh: { enabled: false } } } : {},
  );
}

function environmentIn(
  { host, config: { state } }: CaptureInputs,
  { url, place }: Scratch,
): RecordingPlan['env'] {
  const { OPENCLAW_HOME, SHELL = '', TZ } = host.env;
  return {
    OPENCLAW_CONFIG_PATH: place(host.path.join(state, CONFIG_NAME)),
    OPENCLAW_STATE_DIR: place(state),
    OPENCLAW_NO_AUTO_UPDATE: '1',
    OPENCLAW_OFFLINE: '1',
    // Otherwise it restarts itself in a process that outlives the run.
    OPENCLAW_NO_RESPAWN: '1',
    NODE_DISABLE_COMPILE_CACHE: '1',
    DO_NOT_TRACK: '1',
    // The stand-in passes nothing on, so a request for any other host ends there.
    HTTPS_PROXY: url,
    NO_PROXY: '127.0.0.1',
    ...(OPENCLAW_HOME && { OPENCLAW_HOME: place(resolvePath(host, '~')) }),
    ...(SYSTEM_SHELL.test(SHELL) && { SHELL }),
    ...(TZ && { TZ }),
  };
}

/** Also those that we say are not sent, so that the real program is the judge. */
function copiesOf({ host, folder, inputs, skills }: CaptureInputs): string[] {
  const isCandidate = (path: string): boolean =>
    host.path.dirname(path) === folder && isFileName(host.path.basename(path));
  const files = [
    ...inputs.files.filter(
      ({ name, isExtra }) =>
        !isExtra && !(name === 'BOOTSTRAP.md' && inputs.settings.isSetupCompleted),
    ),
    ...inputs.ignored.filter(({ path }) => isCandidate(path)),
    ...skills.listed,
    ...skills.unlisted.filter(({ path }) => host.path.basename(path) === 'SKILL.md'),
  ];
  return files.filter(({ source }) => source).map(({ path }) => path);
}

/** The files that the user's own run treats otherwise than a scratch run can. */
const withheldFiles = ({
  inputs,
  skills,
}: CaptureInputs): readonly { readonly path: string; readonly title: string }[] => [
  ...inputs.files.filter(
    ({ name, isExtra, refusal, source }) =>
      isExtra ||
      refusal ||
      (inputs.settings.activeProjects.length > 0 &&
        (name === 'MEMORY.md' || name === 'USER.md') &&
        source?.text.includes('project:')),
  ),
  ...skills.listed.filter(needsOtherSettings),
];

export function recorderFor(context: CaptureInputs): Recorder {
  const { host, folder, promptFolder, config, agent, inputs } = context;
  const provider = providerOf({ config, agent, rules: inputs.rules });
  const withheld = withheldFiles(context);
  const titles = withheld.map(({ title }) => title);
  return {
    program: 'openclaw',
    caveats: [
      CAVEAT,
      ...(provider.caveat ? [provider.caveat] : []),
      ...(titles.length > 0
        ? [
            `A recording cannot show ${listOf(titles, 5)} as your own run does, so verify leaves that out.`,
          ]
        : []),
    ],
    plan(scratch) {
      // The prompt names the repository.
      const repository = gitRootOf(host, folder);
      return {
        args: ARGS,
        env: environmentIn(context, scratch),
        cwd: promptFolder,
        copies: copiesOf(context),
        withheld: withheld.map(({ path }) => path),
        files: [
          {
            path: host.path.join(config.state, CONFIG_NAME),
            text: JSON.stringify(configIn(context, provider, scratch)),
          },
          ...(repository ? [{ path: host.path.join(repository, '.git') }] : []),
        ],
      };
    },
  };
}

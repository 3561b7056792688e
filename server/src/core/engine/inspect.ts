// One reader's prompt, step by step: its choices, discovery, the capture, assembly and the rules.
import { chooseCapture, withCapture, type CaptureContext } from '../analysis/captures';
import type { History, RuleContext } from '../analysis/history';
import { tokenizerOf } from '../analysis/models';
import { ignoredCuts, runRules, type Inspection } from '../analysis/rules';
import type { Host } from '../base/files/host';
import { listOf } from '../base/text/wording';
import { readProjectFile, withRejections, type ProjectFile } from '../config/project-file';
import { mergeUserConfig, type Choice, type InspectOptions } from '../config/user-config';
import type { Reader, ReaderResolution } from '../contract/harness';
import { WORKING_FOLDER_OPTION } from '../contract/launch';
import type { SessionKind } from '../model/assembly';
import { CAPTURE_AUTO, CAPTURE_OFF, type CaptureStatus } from '../model/capture';
import { choicesFor, isTrial, chosen, layersOf } from './choices';
import { honouring, launchOf, type LaunchInputs } from './launch';

/** What a question about other files holds still, so that only those files make the difference. */
export interface Held {
  readonly version?: string;
  readonly capture?: CaptureStatus;
}

/** Whether it was chosen for the folder's first workspace, and so is not about this one. */
function isInherited(host: Host, reader: Reader, project: ProjectFile, choice: Choice): boolean {
  const isOwnFile = host.path.dirname(project.path) === reader.workspace.folder;
  return !reader.isFirst && !(choice.origin === 'project' && isOwnFile);
}

/** In an editor a limit is tried for the agent that is shown, and the others keep their own. */
function isAnothersTrial({ editor = [] }: InspectOptions, reader: Reader, choice: Choice): boolean {
  const { agent } = reader.workspace;
  if (choice.origin !== 'editor' || agent === undefined || !isTrial(choice.name)) return false;
  const picked = editor.findLast((each) => each.agent)?.agent?.toLowerCase();
  return picked === undefined || reader.isView ? !reader.isFirst : agent !== picked;
}

function discover(context: LaunchInputs, reader: Reader, choices: readonly Choice[], held: Held) {
  const { host, harness, project } = context;
  const { workspace } = reader;
  const launch = launchOf(context, choices, workspace.agent);
  const session = reader.session ?? (chosen(choices, 'session')?.value as SessionKind) ?? 'main';
  const choice = chosen(choices, 'capture');
  const named = (choice?.value ?? CAPTURE_AUTO) as string;
  const isPath = named !== CAPTURE_AUTO && named !== CAPTURE_OFF;
  const captureContext: CaptureContext = {
    host,
    harness,
    session,
    choice: isPath ? launch.resolveOption('capture', named) : named,
    isInherited: choice !== undefined && isInherited(host, reader, project, choice),
    held: held.capture,
  };

  let discovery = harness.discover(host, workspace, { guessedVersion: held.version, ...launch });
  let capture = chooseCapture(captureContext, discovery);
  const guessedVersion = capture.betterGuess;
  if (guessedVersion) {
    const again = harness.discover(host, workspace, { ...launch, guessedVersion });
    discovery = { ...again, release: { ...again.release, reason: 'a guess from the capture' } };
    capture = chooseCapture(captureContext, discovery);
  }
  return { session, launch, ...withCapture(captureContext, discovery, capture) };
}

function resolve(
  host: Host,
  options: InspectOptions,
  reader: Reader,
  held: Held,
): ReaderResolution {
  const { harness, workspace, startedIn } = reader;
  const project = readProjectFile(host, startedIn ?? workspace.folder, options.root);
  const layers = layersOf(options, project);
  const offered = choicesFor(reader, layers);
  const own = offered.accepted.filter((choice) =>
    choice.name === 'agent'
      ? !isInherited(host, reader, project, choice)
      : !isAnothersTrial(options, reader, choice),
  );
  if (startedIn !== undefined && WORKING_FOLDER_OPTION in harness.options) {
    own.push({ name: WORKING_FOLDER_OPTION, value: startedIn, keys: [], origin: 'engine' });
  }
  const honoured = honouring(own, (choices) =>
    discover({ host, options, project, harness }, reader, choices, held),
  );
  const rejections = [...offered.rejections, ...honoured.rejections];
  const merged = layers.map(({ config }) => config).reduce(mergeUserConfig);
  const userConfig = { ...merged, options: honoured.result.launch.options };
  return {
    project: withRejections(project, rejections),
    userConfig,
    tokenizer: tokenizerOf({ userConfig, discovery: honoured.result.discovery }),
    choices: honoured.choices,
    rejections,
    foreignOptions: offered.foreign,
    ...honoured.result,
  };
}

export function inspect(
  host: Host,
  options: InspectOptions,
  reader: Reader,
  { history, ...held }: Held & { readonly history?: History } = {},
): Inspection {
  const resolution = resolve(host, options, reader, held);
  const { discovery, session, capture, foreignOptions } = resolution;
  const assembly = discovery.assemble(session);
  const unused = `Options of another harness are not used: ${listOf(foreignOptions)}.`;
  const { harness, workspace, startedIn } = reader;
  const prompt: RuleContext = {
    host,
    inspectOptions: options,
    reader,
    harness,
    workspace,
    startedIn,
    history,
    assembly:
      foreignOptions.length > 0
        ? { ...assembly, caveats: [...assembly.caveats, unused] }
        : assembly,
    rediscover: (other) =>
      resolve(other, options, reader, { version: discovery.release.version, capture }),
    ...resolution,
  };
  return { findings: runRules(prompt), ignoredCuts: ignoredCuts(prompt), ...prompt };
}

export function withHistory(inspection: Inspection, history: History | undefined): Inspection {
  const prompt = { ...inspection, history };
  return { ...prompt, findings: runRules(prompt) };
}

import type { SessionKind, Variable } from '../../../model/assembly';
import type { LaunchState } from '../launch';
import { formatDate } from '../locale';
import { builtInProse, DELEGATION_TOKENS } from '../stock/built-ins';

export const LAUNCH_TIME = 'SESSION_STARTED_AT';

/** With what completes "It changes …". The last three are frozen when the prompt is first made. */
export const CLOCKS: ReadonlyMap<string, string> = new Map([
  [LAUNCH_TIME, 'at every launch'],
  ['CURRENT_DATE', 'every day, but not between the turns of a chat'],
  ['CURRENT_TIME', 'at every launch and model switch, but not between turns'],
  ['CURRENT_DATETIME', 'at every launch and model switch, but not between turns'],
]);

const TOOL_IDS = {
  'GrepTool.Name': 'search_file_content',
  'GlobTool.Name': 'glob',
  'LSTool.Name': 'list_directory',
  'ReadFileTool.Name': 'read_file',
  'ReadManyFilesTool.Name': 'read_many_files',
  'EditTool.Name': 'replace',
  'WriteFileTool.Name': 'write_file',
  'ShellTool.Name': 'run_shell_command',
  'ApplyPatchTool.Name': 'apply_patch',
};

/** What differs between the kinds of session. */
export interface SessionMode {
  readonly mode: 'interactive' | 'non-interactive' | 'subagent';
  readonly delegation: LaunchState['delegation'];
}

export const sessionModeOf = (
  { isInteractive, delegation }: LaunchState,
  session: SessionKind,
): SessionMode =>
  session === 'subagent'
    ? { mode: 'subagent', delegation: 'off' }
    : { mode: isInteractive ? 'interactive' : 'non-interactive', delegation };

const changing = (changes: string, values: Record<string, string>): Variable[] =>
  Object.entries(values).map(([name, value]) => ({ name, value, changes }));

/** The variables that are the same in every file and session. */
export function launchVariables(state: LaunchState, folderStructure: string): Variable[] {
  const { host, provider, model, cwd, sandbox, env } = state;
  const styles: Record<string, 'date' | 'time'> = { CURRENT_DATE: 'date', CURRENT_TIME: 'time' };
  return [
    ...changing('when you switch model', {
      MODEL: model,
      MODEL_SAFE: model.replace(/[^a-zA-Z0-9]/g, '_'),
      PROVIDER: provider,
      PROVIDER_UPPER: provider.toUpperCase(),
    }),
    ...changing('only with the machine', { PLATFORM: host.platform }),
    ...changing('with the folder that you start in', {
      WORKING_DIRECTORY: cwd,
      WORKSPACE_ROOT: cwd,
      WORKSPACE_DIRECTORIES: cwd,
      WORKSPACE_NAME: host.path.basename(cwd),
      IS_GIT_REPO: String(state.repository !== undefined),
    }),
    ...changing('with the environment', {
      IS_SANDBOXED: String(sandbox !== 'none'),
      SANDBOX_TYPE: sandbox,
      HAS_IDE: String(state.hasIde),
    }),
    ...Array.from(CLOCKS, ([name, changes]) => ({
      name,
      value: formatDate(env, styles[name] ?? 'both', host.now),
      changes,
    })),
    ...changing('between launches as files come and go, if include-folder-structure is on', {
      FOLDER_STRUCTURE: folderStructure,
    }),
    ...changing('only with the release', TOOL_IDS),
  ];
}

export function sessionVariables({ mode, delegation }: SessionMode): Variable[] {
  const isInteractive = mode === 'interactive';
  const prose = (name: string, tokens: number): Record<string, string> => ({
    [name]: tokens > 0 ? builtInProse(name, tokens) : '',
  });
  return [
    ...changing('with the kind of session', {
      INTERACTION_MODE: mode,
      INTERACTION_MODE_LABEL: `${isInteractive ? 'an' : 'a'} ${mode}`,
      ...prose('INTERACTIVE_CONFIRM', isInteractive ? 44 : 31),
      ...prose('NON_INTERACTIVE_CONTINUE', isInteractive ? 0 : 40),
    }),
    ...changing('with your tools and subagents: it needs task, list_subagents and a subagent', {
      ...prose('SUBAGENT_DELEGATION', DELEGATION_TOKENS[delegation]),
      ...prose('ASYNC_SUBAGENT_GUIDANCE', delegation === 'async' ? 210 : 0),
    }),
  ];
}

export const toolVariable = (alias = ''): Variable => ({
  name: 'TOOL_NAME',
  value: alias,
  changes: 'only with the tool that the file is about, and is empty in other files',
});

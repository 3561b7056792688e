import * as v from 'valibot';
import { ACTIVE_FILE_OPTION, WORKING_FOLDER_OPTION } from '../../contract/launch';
import { option } from '../../toolkit/options';

const VARIABLES = 'an object of strings, such as {"COPILOT_HOME": "…"}';
const CALLS = 'a list of tool calls, such as {"tool": "view", "input": {"path": "…"}}';

const input = v.object({ path: v.optional(v.string(CALLS)) }, CALLS);

export const OPTIONS = {
  [WORKING_FOLDER_OPTION]: option.path('folder', 'The folder that Copilot CLI is started in.'),
  args: option.list("Copilot CLI's command-line arguments."),
  env: option.json(
    'Environment variables that Copilot CLI is started with.',
    v.record(v.string(), v.string(VARIABLES), VARIABLES),
  ),
  [ACTIVE_FILE_OPTION]: option.path(
    'file',
    'A file that the agent has viewed, which may load more.',
  ),
  reads: option.list('Files that the agent views, one a turn, before the active file.'),
  calls: option.json(
    'Tool calls that come after those. Only a view loads more.',
    v.array(v.object({ tool: v.string(CALLS), input: v.optional(input) }, CALLS), CALLS),
  ),
};

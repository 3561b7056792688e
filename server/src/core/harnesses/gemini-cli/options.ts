import * as v from 'valibot';
import { ACTIVE_FILE_OPTION, WORKING_FOLDER_OPTION } from '../../contract/launch';
import { option } from '../../toolkit/options';

const VARIABLES = 'an object whose values are strings';

export const OPTIONS = {
  [WORKING_FOLDER_OPTION]: option.path('folder', 'The folder that Gemini CLI is started in.'),
  env: {
    ...option.json(
      'Environment variables to set, such as GEMINI_SYSTEM_MD.',
      v.record(v.string(), v.string(VARIABLES), VARIABLES),
    ),
    suggestions: [{ GEMINI_SYSTEM_MD: '1' }],
  },
  model: option.text('The model, whose name tells how the provider caches.'),
  trusted: option.flag('Whether Gemini CLI trusts the folder.'),
  includeDirectories: option.list('More folders of the workspace.'),
  extensions: option.list('The only extensions to use, by name.', [['none']]),
  reads: option.list('Files that the agent has read, in order.'),
  [ACTIVE_FILE_OPTION]: option.path('file', 'A file that the agent has read, which may load more.'),
};

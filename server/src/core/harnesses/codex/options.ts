import * as v from 'valibot';
import { WORKING_FOLDER_OPTION } from '../../contract/launch';
import { option } from '../../toolkit/options';
import { BYTE_COUNT } from './settings';

const VARIABLES = 'an object of strings, such as {"CODEX_HOME": "…"}';

export const OPTIONS = {
  [WORKING_FOLDER_OPTION]: option.path('folder', 'The folder that Codex is started in.'),
  args: option.list("Codex's command-line arguments."),
  env: option.json(
    'Environment variables that Codex is started with.',
    v.record(v.string(), v.string(VARIABLES), VARIABLES),
  ),
  project_doc_max_bytes: {
    ...option.trialLimit("A trial value for the byte budget that a project's files share."),
    schema: BYTE_COUNT,
  },
};

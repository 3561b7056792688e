import * as v from 'valibot';
import { ACTIVE_FILE_OPTION, WORKING_FOLDER_OPTION } from '../../contract/launch';
import { option } from '../../toolkit/options';

const LISTING = 'an object that gives each folder a list of names';

export const OPTIONS = {
  [WORKING_FOLDER_OPTION]: option.path('folder', 'The folder that Claude Code is started in.'),
  args: option.list("Claude Code's command-line arguments."),
  [ACTIVE_FILE_OPTION]: option.path('file', 'A file that the agent has read, which may load more.'),
  reads: option.list('Files that the agent reads, one a turn, before the active file.'),
  listing: option.json(
    'The order in which the file system lists a rules folder, by the end of its path.',
    v.record(v.string(), v.array(v.string(LISTING), LISTING), LISTING),
  ),
};

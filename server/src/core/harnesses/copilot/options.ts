import * as v from 'valibot';
import { ACTIVE_FILE_OPTION } from '../../contract/launch';
import { option } from '../../toolkit/options';
import { SETTING_KEYS } from './settings';

const MODES = ['agent', 'ask', 'edit'] as const;

export const OPTIONS = {
  attach: option.list('The files that are attached to the request.'),
  [ACTIVE_FILE_OPTION]: option.path('file', 'One more attached file, which may bring rules.'),
  open: option.path('file', 'The file that is open in the editor. Only Ask mode attaches it.'),
  prompt: option.text('What you type. A file that it names is not attached.'),
  mode: {
    ...option.text("The chat's mode.", MODES),
    schema: v.picklist(MODES, `one of: ${MODES.join(', ')}`),
  },
  model: option.text('The model that is picked.', [
    'claude-sonnet-4.5',
    'claude-opus-4.6',
    'gpt-5.1',
  ]),
  folders: option.list('The folders that are open in the window, in order.'),
  settings: {
    ...option.settings('User settings of VS Code, or the path of a file of them.'),
    editorKeys: SETTING_KEYS,
  },
  profile: option.path('folder', "The folder of the user's settings.json and prompts."),
};

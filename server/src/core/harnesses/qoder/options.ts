import * as v from 'valibot';
import { ACTIVE_FILE_OPTION, WORKING_FOLDER_OPTION } from '../../contract/launch';
import { option } from '../../toolkit/options';
import { SETTING_SOURCES } from '../../toolkit/settings';

export const PRESET = { type: 'preset', preset: 'qodercli' } as const;

const SOURCE_LIST = 'a list with any of "user", "project" and "local"';
const PROMPT_FORMS =
  'a string, {"type": "preset", "preset": "qodercli", "append": "…"} or {"type": "file", "path": "…"}';

const systemPrompt = v.union(
  [
    v.string(),
    v.object({
      type: v.literal(PRESET.type),
      preset: v.literal(PRESET.preset),
      append: v.optional(v.string()),
    }),
    v.object({ type: v.literal('file'), path: v.pipe(v.string(), v.nonEmpty(PROMPT_FORMS)) }),
  ],
  PROMPT_FORMS,
);

export const OPTIONS = {
  [WORKING_FOLDER_OPTION]: option.path('folder', 'The folder that Qoder is started in.'),
  args: option.list("Qoder's command-line arguments."),
  systemPrompt: {
    ...option.json('Text to add to the preset, or text or a file to replace it.', systemPrompt),
    suggestions: [PRESET],
  },
  settingSources: {
    ...option.json(
      'Whose instruction files and settings are read.',
      v.array(v.picklist(SETTING_SOURCES, SOURCE_LIST), SOURCE_LIST),
    ),
    suggestions: [SETTING_SOURCES, ['project'], ['user'], []],
  },
  settings: option.settings('Settings that beat those on disk, or the path of a file of them.'),
  outputStyle: option.text('The name of an output style.', ['default']),
  [ACTIVE_FILE_OPTION]: option.path('file', 'A file that the agent has read, which may load more.'),
};

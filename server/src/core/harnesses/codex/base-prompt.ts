import { mayFollow, NOT_FOLLOWED } from '../../base/files/paths';
import { readText } from '../../base/files/read-text';
import { invalidConfig } from '../../model/finding';
import { filePart, type PromptFragment } from '../../toolkit/input-files';
import type { LaunchContext } from './launch';
import { configKey, pathIn } from './settings';
import { isEmpty, trimText } from './white-space';

const KEY = 'model_instructions_file';

/** The file that takes the built-in prompt's place, if the config names one that can. */
export function readBaseFile(context: LaunchContext): PromptFragment | undefined {
  const { host, layers, findings, shown } = context;
  const setting = configKey(layers, KEY);
  if (!setting) return undefined;
  const { value, origin, layer } = setting;
  const path = pathIn(context, layer, value);
  const failure = (cause: string): undefined =>
    void findings.push(invalidConfig(origin, `${KEY} names ${shown(path)}, but ${cause}.`));
  if (!mayFollow(host, origin.path, path)) return failure(NOT_FOLLOWED);
  const source = readText(host, path);
  if (!source) return failure('it does not exist, so Codex does not start');
  if ('error' in source) return failure(source.error);
  if (isEmpty(source.text)) return failure('it is blank, so Codex does not start');
  const notes = ['replaces the built-in prompt'];
  return filePart('stable', { path, source, notes }, trimText(source.text));
}

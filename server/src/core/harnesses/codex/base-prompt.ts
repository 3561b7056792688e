import { mayFollow, NOT_FOLLOWED, resolveUserPath } from '../../files/paths';
import { readText } from '../../files/read-text';
import { invalidConfig, type Finding } from '../../finding';
import type { Host } from '../../host';
import type { Config } from './config';
import type { Loaded } from './files';
import { settingIn } from './keys';
import { isEmpty, trimmed } from './white-space';

const KEY = 'model_instructions_file';

/** The file that takes the built-in prompt's place, if the config names one that can. */
export function readBaseFile(
  host: Host,
  { layers, shown }: Config,
): { loaded?: Loaded; findings: Finding[] } {
  const setting = settingIn(layers, KEY);
  if (!setting) return { findings: [] };
  const { value, origin, layer } = setting;
  const path = resolveUserPath(host, layer.folder, value);
  const failure = (cause: string) => ({
    findings: [invalidConfig(origin, `${KEY} names ${shown(path)}, but ${cause}.`)],
  });
  if (!mayFollow(host, origin.path, path)) return failure(NOT_FOLLOWED);
  const source = readText(host, path);
  if (!source) return failure('it does not exist, so Codex does not start');
  if ('error' in source) return failure(source.error);
  if (isEmpty(source.text)) return failure('it is blank, so Codex does not start');
  const notes = ['replaces the built-in prompt'];
  return { loaded: { path, source, body: trimmed(source.text), notes }, findings: [] };
}

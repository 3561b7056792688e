import { readObject } from '../../files/read-json';
import { invalidConfig, type Finding } from '../../finding';
import { ChoiceError } from '../../harness';
import type { Host } from '../../host';
import { nodeAt, type JsonNode } from '../../text/json';
import type { Named } from '../gemini-cli/setting-values';

/** The saved profile of that name. One with no origin was chosen by the option. */
export function readProfile(
  host: Host,
  config: string,
  { name, origin }: Named,
  findings: Finding[],
): JsonNode | undefined {
  const folder = host.path.join(config, 'profiles');
  const path = host.path.join(folder, `${name}.json`);
  if (host.path.dirname(path) === folder && host.files.stat(path)) {
    return readObject(host, path, findings);
  }
  const message = `There is no profile of that name in ${folder}.`;
  if (!origin) throw new ChoiceError(['options', 'profile'], message);
  findings.push(invalidConfig(origin, message));
  return undefined;
}

export const ephemeralIn = (profile: JsonNode | undefined, key: string): unknown =>
  nodeAt(profile, 'ephemeralSettings', key)?.value;

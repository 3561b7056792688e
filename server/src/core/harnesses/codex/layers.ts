import { readToml } from '../../files/read-json';
import type { Finding } from '../../finding';
import type { Host } from '../../host';
import type { Location } from '../../model';
import { nodeAt, type JsonNode } from '../../text/json';
import { parseToml } from '../../text/toml';
import type { Invocation } from './invocation';
import { CONFIG_NAME, systemFolderOf } from './locations';

/** One source of settings. Lists of them have the weakest first. */
export interface Layer {
  readonly scope: 'system' | 'user' | 'project' | 'arguments';
  readonly root: JsonNode;
  /** What a relative path in it starts from. */
  readonly folder: string;
}

/** A value, and where it was set. */
export interface Setting<Value> {
  readonly value: Value;
  readonly origin: Location;
  readonly layer: Layer;
}

export const isLayer = (read: Layer | Finding): read is Layer => 'root' in read;

export function fileLayer(host: Host, scope: Layer['scope'], path: string): (Layer | Finding)[] {
  const root = readToml(host, path);
  if (!root) return [];
  return ['code' in root ? root : { scope, root, folder: host.path.dirname(path) }];
}

/** The files that apply in every project. */
export function machineLayers(
  host: Host,
  { codexHome, profile }: Pick<Invocation, 'codexHome' | 'profile'>,
): (Layer | Finding)[] {
  const system = systemFolderOf(host);
  const names = profile ? [CONFIG_NAME, `${profile}.${CONFIG_NAME}`] : [CONFIG_NAME];
  return [
    ...(system ? fileLayer(host, 'system', host.path.join(system, CONFIG_NAME)) : []),
    ...names.flatMap((name) => fileLayer(host, 'user', host.path.join(codexHome, name))),
  ];
}

const placedAt = (origin: Location, { value, items, members }: JsonNode): JsonNode => ({
  ...origin,
  value,
  items: items?.map((item) => placedAt(origin, item)),
  members: members && new Map(Array.from(members, ([key, node]) => [key, placedAt(origin, node)])),
});

/** A value that is not TOML is taken as text. Every dot in a key splits it, even within quotes. */
export function argumentLayers({ overrides, origin, cwd }: Invocation): Layer[] {
  return overrides.map((override) => {
    const [key = '', text = ''] = override.split(/=(.*)/s).map((part) => part.trim());
    const parsed = parseToml(`value = ${text}`, origin.path);
    const value = 'error' in parsed ? undefined : nodeAt(parsed, 'value');
    const root = key
      .split('.')
      .reduceRight<JsonNode>(
        (inner, name) => ({ ...origin, members: new Map([[name, inner]]) }),
        placedAt(origin, value ?? { ...origin, value: text.replace(/^["']+|["']+$/g, '') }),
      );
    return { scope: 'arguments', root, folder: cwd };
  });
}

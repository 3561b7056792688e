import type { Host } from '../../host';
import type { Limit, LimitSetting } from '../../model';
import { FILE_START } from '../../text/spans';
import type { Config } from './config';
import { settingIn } from './keys';
import { CONFIG_NAME } from './locations';

export const LIMIT_KEY = 'project_doc_max_bytes';
const DEFAULT_BYTES = 32_768;

/** The project's own config if Codex reads one, so that the team gets it too; else the user's. */
function newSetting(host: Host, { layers, codexHome, findings }: Config): LimitSetting | undefined {
  const path =
    layers.find(({ scope }) => scope === 'project')?.root.path ??
    host.path.join(codexHome, CONFIG_NAME);
  // A file with a fault may well hold the key already.
  if (findings.some((finding) => finding.path === path)) return undefined;
  return { name: LIMIT_KEY, format: 'toml', path, span: FILE_START, keys: [LIMIT_KEY] };
}

export function limitOf(host: Host, config: Config, tried: number | undefined): Limit {
  const unit = 'bytes';
  if (tried !== undefined) return { value: tried, unit, source: `a trial value of ${LIMIT_KEY}` };
  const set = settingIn(config.layers, LIMIT_KEY);
  if (!set) {
    const source = `the default of ${LIMIT_KEY}`;
    return { value: DEFAULT_BYTES, unit, source, setting: newSetting(host, config) };
  }
  const { value, origin, layer } = set;
  if (layer.scope === 'arguments') return { value, unit, source: `${LIMIT_KEY} in the arguments` };
  return {
    value,
    unit,
    source: `${LIMIT_KEY} in ${config.shown(origin.path)}`,
    location: origin,
    setting:
      layer.scope === 'system'
        ? newSetting(host, config)
        : { name: LIMIT_KEY, format: 'toml', ...origin, keys: [] },
  };
}

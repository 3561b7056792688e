// The byte limit that a project's files share: its value, and where an edit can raise it.
import { FILE_START } from '../../base/text/spans';
import { formatNumber } from '../../base/text/wording';
import type { Limit, LimitSetting } from '../../model/assembly';
import type { LaunchContext } from './launch';
import { CONFIG_NAME } from './locations';
import { configKey } from './settings';

export const LIMIT_KEY = 'project_doc_max_bytes';
const DEFAULT_BYTES = 32_768;
const SHARED = 'all your projects share that config';

/** The project's own config if Codex reads one, so that the team gets it too; else the user's. */
function newSetting({
  host,
  layers,
  codexHome,
  findings,
}: LaunchContext): LimitSetting | undefined {
  const own = layers.find(({ scope }) => scope === 'project');
  const path = own?.root.path ?? host.path.join(codexHome, CONFIG_NAME);
  // A file with a fault may well hold the key already.
  if (findings.some((finding) => finding.path === path)) return undefined;
  const caveat = own ? undefined : SHARED;
  return { name: LIMIT_KEY, format: 'toml', path, span: FILE_START, keys: [LIMIT_KEY], caveat };
}

function limitInForce(context: LaunchContext, override: number | undefined): Limit {
  const unit = 'bytes';
  if (override !== undefined)
    return { value: override, unit, source: `a trial value of ${LIMIT_KEY}` };
  const set = configKey(context.layers, LIMIT_KEY);
  if (!set) {
    const source = `the default of ${LIMIT_KEY}`;
    return { value: DEFAULT_BYTES, unit, source, setting: newSetting(context) };
  }
  const { value, origin, layer } = set;
  if (layer.scope === 'arguments') return { value, unit, source: `${LIMIT_KEY} in the arguments` };
  return {
    value,
    unit,
    source: `${LIMIT_KEY} in ${context.shown(origin.path)}`,
    location: origin,
    setting:
      layer.scope === 'managed'
        ? newSetting(context)
        : {
            name: LIMIT_KEY,
            format: 'toml',
            caveat: layer.scope === 'project' ? undefined : SHARED,
            keys: [],
            ...origin,
          },
  };
}

export interface ProjectLimit extends Limit {
  /** A higher value in the project's own config, which applies once the user trusts it. */
  readonly onceTrusted?: number;
}

export function limitOf(context: LaunchContext, override: number | undefined): ProjectLimit {
  const { layers, awaitingTrust, shown } = context;
  const limit = limitInForce(context, override);
  const waiting = configKey(awaitingTrust, LIMIT_KEY);
  const isOverruled = override !== undefined || configKey(layers, LIMIT_KEY)?.layer.isInline;
  if (!waiting || isOverruled || waiting.value <= limit.value) return limit;
  const later = `${shown(waiting.origin.path)} makes it ${formatNumber(waiting.value)} once you trust the project`;
  return { ...limit, source: `${limit.source}; ${later}`, onceTrusted: waiting.value };
}

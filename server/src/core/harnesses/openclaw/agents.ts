import type { Host } from '../../base/files/host';
import { nodeAt, stringOf, type JsonNode } from '../../base/syntax/json';
import {
  defaultWorkspace,
  pathSetting,
  profileOf,
  resolvePath,
  sharedWorkspace,
  type Installation,
} from './locations';
import { isSince, VERSION_PATTERN } from './releases';
import type { Environment } from '../../toolkit/environment';

export interface ConfiguredAgent {
  readonly id: string;
  readonly isDefault: boolean;
  /** Spelt as the harness will print it. It may be a path on another machine. */
  readonly workspace: string;
  /** The agent's own keys, which beat `agents.defaults`. */
  readonly entry?: JsonNode;
}

/** Both spellings: `agents.list` up to 2026.7, `agents.entries` later. */
function entriesOf(config: JsonNode | undefined): [id: string, entry?: JsonNode][] {
  const listed = (nodeAt(config, 'agents', 'list')?.items ?? []).flatMap(
    (entry): [string, JsonNode][] => {
      const id = stringOf(nodeAt(entry, 'id'));
      return id ? [[id, entry]] : [];
    },
  );
  const entries = [...listed, ...(nodeAt(config, 'agents', 'entries')?.members ?? [])];
  return entries.length > 0 ? entries : [['main']];
}

/** In 2026.3.2 it does not follow the state folder, and a profile only renames it. */
function earlyWorkspace(host: Host, env: Environment): string {
  const profile = profileOf(env);
  return resolvePath(host, `~/.openclaw/workspace${profile ? `-${profile}` : ''}`);
}

export const hasExplicitOwnership = (config: JsonNode | undefined): boolean =>
  nodeAt(config, 'agents', 'ownership')?.value === 'explicit';

/** The default agent comes first. Several agents under explicit ownership have none. */
export function agentsOf(
  host: Host,
  config: JsonNode | undefined,
  { state, env }: Pick<Installation, 'state' | 'env'>,
  version: string | undefined,
): ConfiguredAgent[] {
  const entries = entriesOf(config);
  const marked = entries.findIndex(([, entry]) => nodeAt(entry, 'default')?.value === true);
  const shared = sharedWorkspace(host, config);
  const hasDefault = entries.length === 1 || !hasExplicitOwnership(config);
  const isEarly = version !== undefined && !isSince(version, '2026.3.3');
  const nestsWorkspaces = nestsInSharedWorkspace(config, version);

  function usualWorkspace(id: string, isDefault: boolean): string {
    if (isDefault) return shared ?? (isEarly ? earlyWorkspace : defaultWorkspace)(host, env);
    return shared && nestsWorkspaces
      ? host.path.join(shared, id)
      : host.path.join(state, `workspace-${id}`);
  }

  return entries
    .map(([name, entry], index) => {
      const id = name.toLowerCase();
      const isDefault = hasDefault && index === Math.max(marked, 0);
      const workspace = pathSetting(host, nodeAt(entry, 'workspace'));
      return { id, isDefault, entry, workspace: workspace ?? usualWorkspace(id, isDefault) };
    })
    .sort((a, b) => Number(b.isDefault) - Number(a.isDefault));
}

/** From 2026.9, which is also when `agents.entries` came in. */
function nestsInSharedWorkspace(
  config: JsonNode | undefined,
  version: string | undefined,
): boolean {
  if (hasExplicitOwnership(config)) return true;
  const known = version ?? configVersion(config);
  return known ? isSince(known, '2026.9.0') : nodeAt(config, 'agents', 'entries') !== undefined;
}

export function configVersion(config: JsonNode | undefined): string | undefined {
  const version = stringOf(nodeAt(config, 'meta', 'lastTouchedVersion'));
  return version && VERSION_PATTERN.test(version) ? version : undefined;
}

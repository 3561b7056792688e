import type { Host } from '../../host';
import { nodeAt, stringOf, type JsonNode } from '../../text/json';
import { pathVariable, resolvePath, stateFolder } from './locations';
import { isSince, VERSION_PATTERN } from './releases';

export interface Agent {
  readonly id: string;
  readonly isDefault: boolean;
  /** Spelt as the harness will print it. It may be a path on another machine. */
  readonly workspace: string;
  /** The agent's own keys, which beat `agents.defaults`. */
  readonly entry?: JsonNode;
}

/** `${NAME}` is filled from the environment, and `$${NAME}` is the escape. */
export function pathSetting(host: Host, node: JsonNode | undefined): string | undefined {
  const value = stringOf(node)?.replace(
    /\$(\$?)\{([A-Z_][A-Z\d_]*)\}/g,
    (whole, escape: string, name: string) => (escape ? whole.slice(1) : (host.env[name] ?? whole)),
  );
  return value && node && resolvePath(host, value, host.path.dirname(node.path));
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

/** The default agent comes first. */
export function agentsOf(host: Host, config: JsonNode | undefined, version?: string): Agent[] {
  const entries = entriesOf(config);
  const marked = entries.findIndex(([, entry]) => nodeAt(entry, 'default')?.value === true);
  const shared = pathSetting(host, nodeAt(config, 'agents', 'defaults', 'workspace'));
  const state = stateFolder(host);
  const nestsWorkspaces = nestsInSharedWorkspace(config, version);

  function usualWorkspace(id: string, isDefault: boolean): string {
    if (isDefault) {
      return (
        shared ?? pathVariable(host, 'OPENCLAW_WORKSPACE_DIR') ?? host.path.join(state, 'workspace')
      );
    }
    return shared && nestsWorkspaces
      ? host.path.join(shared, id)
      : host.path.join(state, `workspace-${id}`);
  }

  return entries
    .map(([name, entry], index) => {
      const id = name.toLowerCase();
      const isDefault = index === Math.max(marked, 0);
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
  const known = version ?? configVersion(config);
  return known ? isSince(known, '2026.9.0') : nodeAt(config, 'agents', 'entries') !== undefined;
}

export function configVersion(config: JsonNode | undefined): string | undefined {
  const version = stringOf(nodeAt(config, 'meta', 'lastTouchedVersion'));
  return version && VERSION_PATTERN.test(version) ? version : undefined;
}

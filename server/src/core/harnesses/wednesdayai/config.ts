import type { Launch } from '../../contract/launch';
import type { Host } from '../../base/files/host';
import { nodeAt, type JsonNode } from '../../base/syntax/json';
import type { ConfiguredAgent } from '../openclaw/agents';
import { chooseConfig, type ChosenConfig } from '../openclaw/config-choice';
import { baseLaunch } from './fork-base';

const NOT_AGENT_IDS = ['defaults', 'list', 'entries'];

/** A `systemPrompt` in the config. */
export interface Declaration {
  readonly node: JsonNode;
  /** The keys that lead to it, such as "agents.defaults.systemPrompt". */
  readonly key: string;
  /** Absent for the one that all agents share. */
  readonly agent?: string;
}

/** The documentation puts an agent's keys at `agents.<id>`, and elsewhere in `agents.list`. */
const keyedAgents = (root: JsonNode | undefined): [id: string, entry: JsonNode][] =>
  [...(nodeAt(root, 'agents')?.members ?? [])].filter(
    ([id, entry]) => !NOT_AGENT_IDS.includes(id) && nodeAt(entry, 'systemPrompt'),
  );

/** Weakest first. */
export function declarationsIn({ root, agents }: ChosenConfig): Declaration[] {
  const declared = (parent: JsonNode | undefined, key: string, agent?: string): Declaration[] => {
    const node = nodeAt(parent, 'systemPrompt');
    return node ? [{ node, key: `${key}.systemPrompt`, agent }] : [];
  };
  return [
    ...declared(nodeAt(root, 'agents', 'defaults'), 'agents.defaults'),
    ...keyedAgents(root).flatMap(([id, entry]) =>
      declared(entry, `agents.${id}`, id.toLowerCase()),
    ),
    ...agents.flatMap(({ id, entry }) => declared(entry, `agents.list[${id}]`, id)),
  ];
}

/** The config that OpenClaw would use, with the agents that only `agents.<id>` names. */
export function configFor(host: Host, folder: string, launch: Launch): ChosenConfig {
  const config = chooseConfig(host, folder, baseLaunch(launch));
  const unlisted = new Set(keyedAgents(config.root).map(([id]) => id.toLowerCase()));
  for (const { id } of config.agents) unlisted.delete(id);
  const added = [...unlisted].map((id): ConfiguredAgent => ({
    id,
    isDefault: false,
    workspace: host.path.join(config.state, `workspace-${id}`),
  }));
  return { ...config, agents: [...config.agents, ...added] };
}

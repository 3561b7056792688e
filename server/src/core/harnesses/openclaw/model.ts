import { nodeAt, stringOf, type JsonNode } from '../../base/syntax/json';
import type { Discovery } from '../../contract/harness';
import { agentValue, type AgentContext } from './config-choice';

/** As `provider/model`. */
export const modelOf = ({ config, agent }: AgentContext): string | undefined =>
  [agent.entry, nodeAt(config.root, 'agents', 'defaults')]
    .map((owner) => stringOf(nodeAt(owner, 'model', 'primary') ?? nodeAt(owner, 'model')))
    .find((name) => name && /^[\w.:/@-]{1,80}$/.test(name));

/** What the config says of a model's provider, and of the model in that provider's list. */
export function listingOf(
  root: JsonNode | undefined,
  model: string,
): { id: string; provider?: JsonNode; listed?: JsonNode } {
  const [id = '', ...rest] = model.split('/');
  const provider = nodeAt(root, 'models', 'providers', id);
  const listed = nodeAt(provider, 'models')?.items?.find(
    (item) => nodeAt(item, 'id')?.value === rest.join('/'),
  );
  return { id, provider, listed };
}

export function modelFacts(context: AgentContext): Pick<Discovery, 'model' | 'contextWindow'> {
  const model = modelOf(context);
  const { listed } = listingOf(context.config.root, model ?? '');
  const sizes = [
    nodeAt(listed, 'contextTokens') ?? nodeAt(listed, 'contextWindow'),
    agentValue(context, 'contextTokens'),
  ].flatMap((node) => (typeof node?.value === 'number' && node.value >= 1 ? node.value : []));
  return { model, contextWindow: sizes.length > 0 ? Math.min(...sizes) : undefined };
}

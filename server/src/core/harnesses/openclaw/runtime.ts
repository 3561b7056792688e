// Ways of running an agent that are not mirrored: another runtime, and the sandbox. None was run;
// this follows the manual of 2026.9.6 (concepts/agent-runtimes and concepts/system-prompt).
import { nodeAt, stringOf, type JsonNode } from '../../base/syntax/json';
import type { Location } from '../../base/text/spans';
import { listingOf, modelOf } from './model';
import { agentValue, type AgentContext } from './config-choice';

const BUILT_IN = ['openclaw', 'pi'];
const OFFICIAL_ENDPOINT = /^https:\/\/(?:api\.openai\.com|chatgpt\.com)(?:\/|$)/;

const ON_CODEX =
  'which is not mirrored, so limits and caching are not checked. There Codex reads up to 128 KiB of AGENTS.md, and MEMORY.md is read on demand.';

/** What makes the real prompt differ from the one that is shown. */
export interface Departure {
  readonly message: string;
  /** The key that brings it about. */
  readonly location?: Location;
  /** True when Codex builds the prompt. */
  readonly isCodex?: boolean;
}

/** The model's own policy, then that for all of a provider's models, then the provider's. */
function policyOf({ config, agent }: AgentContext, model: string): JsonNode | undefined {
  const { id, provider, listed } = listingOf(config.root, model);
  const owners = [agent.entry, nodeAt(config.root, 'agents', 'defaults')];
  const entries = (key: string) => owners.map((owner) => nodeAt(owner, 'models', key));
  return [...entries(model), listed, ...entries(`${id}/*`), provider]
    .map((owner) => nodeAt(owner, 'agentRuntime', 'id'))
    .find(stringOf);
}

function mayPickCodex({ config }: AgentContext, model: string): boolean {
  const setting = (key: string) =>
    stringOf(nodeAt(config.root, 'models', 'providers', 'openai', key));
  const endpoint = setting('baseUrl');
  return (
    /^(?:openai|codex)\//.test(model) &&
    setting('api') !== 'openai-completions' &&
    (endpoint === undefined || OFFICIAL_ENDPOINT.test(endpoint)) &&
    nodeAt(config.root, 'plugins', 'entries', 'codex', 'enabled')?.value !== false
  );
}

function runtimeOf(context: AgentContext, chosen: string | undefined): Departure | undefined {
  const model = modelOf(context) ?? '';
  const location = policyOf(context, model);
  const id = (chosen ?? stringOf(location) ?? 'auto').toLowerCase();
  if (BUILT_IN.includes(id)) return undefined;
  if (id === 'codex') {
    return { location, isCodex: true, message: `OpenClaw runs this agent on Codex, ${ON_CODEX}` };
  }
  if (id !== 'auto') {
    const message =
      'OpenClaw runs this agent on another runtime than its own. The files and their limits are the same there, but the text around them and its caching are not known.';
    return { location, message };
  }
  if (!mayPickCodex(context, model)) return undefined;
  return {
    location: agentValue(context, 'model'),
    isCodex: true,
    message: `With an OpenAI model OpenClaw may run this agent on Codex, ${ON_CODEX} If it uses its own runtime, say so with --set runtime=openclaw.`,
  };
}

function sandboxOf(context: AgentContext): Departure | undefined {
  const location = agentValue(context, 'sandbox', 'mode');
  if (location?.value !== 'all' && location?.value !== 'non-main') return undefined;
  const message =
    "OpenClaw's sandbox is not mirrored. A sandboxed session gets the same text from the files, but under the sandbox's paths, and one more built-in section.";
  return { location, message };
}

export const departuresOf = (context: AgentContext, runtime: string | undefined): Departure[] =>
  [runtimeOf(context, runtime), sandboxOf(context)].filter((each) => each !== undefined);

import { findProgram } from '../../../toolkit/programs';
import type { Host } from '../../../base/files/host';
import { nodeAt, stringsOf, type JsonNode } from '../../../base/syntax/json';
import type { ConfiguredAgent } from '../agents';
import { asRecord, type Metadata } from './metadata';
import type { AgentContext } from '../config-choice';

const ON_BY_DEFAULT = ['browser.enabled', 'browser.evaluateEnabled'];

function namesOf(value: unknown): string[] {
  const items: unknown[] = typeof value === 'string' ? value.split(',') : [value].flat();
  return items.flatMap((item) => (typeof item === 'string' && item.trim()) || []);
}

export const isTruthy = (node: JsonNode | undefined): boolean =>
  Boolean(node?.members ?? node?.items ?? node?.value);

/** Its key in `skills.entries`. */
export const entryKeyOf = (name: string, { gates }: Metadata): string =>
  namesOf(gates.skillKey)[0] ?? name;

export const variablesNeeded = ({ gates }: Metadata): string[] =>
  namesOf(asRecord(gates.requires)?.env);

export const configKeysNeeded = ({ gates }: Metadata): string[] =>
  namesOf(asRecord(gates.requires)?.config);

/** `undefined` when the agent may use any skill. */
export function allowedSkills(
  config: JsonNode | undefined,
  agent: ConfiguredAgent,
): string[] | undefined {
  const list = nodeAt(agent.entry, 'skills') ?? nodeAt(config, 'agents', 'defaults', 'skills');
  return list?.items && stringsOf(list);
}

/** Why a well-formed skill is kept out of the catalogue; `undefined` when it is listed. */
export function whyNotListed(
  host: Host,
  name: string,
  metadata: Metadata,
  { config: { root: config, env }, agent }: AgentContext,
): string | undefined {
  const { gates, isHiddenFromModel } = metadata;
  const entry = nodeAt(config, 'skills', 'entries', entryKeyOf(name, metadata));
  if (nodeAt(entry, 'enabled')?.value === false) return 'it is disabled in skills.entries';
  if (allowedSkills(config, agent)?.includes(name) === false) {
    return "it is not in the agent's skills list";
  }
  if (isHiddenFromModel) return 'it sets disable-model-invocation';
  const systems = namesOf(gates.os);
  if (systems.length > 0 && !systems.includes(host.platform)) {
    return `it is only for ${systems.join(', ')}`;
  }
  if (gates.always === true) return undefined;

  const requires = asRecord(gates.requires) ?? {};
  const program = namesOf(requires.bins).find((bin) => !findProgram(host, bin));
  if (program) return `it needs ${program}, which is not on the PATH here`;
  const anyOf = namesOf(requires.anyBins);
  if (anyOf.length > 0 && !anyOf.some((bin) => findProgram(host, bin))) {
    return `it needs one of ${anyOf.join(', ')} on the PATH`;
  }

  const isProvided = (variable: string): boolean =>
    Boolean(env(variable)?.value) ||
    isTruthy(nodeAt(entry, 'env', variable)) ||
    (gates.primaryEnv === variable && isTruthy(nodeAt(entry, 'apiKey')));
  const variable = variablesNeeded(metadata).find((each) => !isProvided(each));
  if (variable) return `it needs the variable ${variable}, which is not set here`;

  const key = configKeysNeeded(metadata).find((path) => {
    const node = nodeAt(config, ...path.split('.'));
    return node ? !isTruthy(node) : !ON_BY_DEFAULT.includes(path);
  });
  return key && `it needs ${key} to be set in the config`;
}

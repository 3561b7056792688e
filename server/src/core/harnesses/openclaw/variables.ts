// `${NAME}` in the config's strings.
import { memoize } from '../../base/memoize';
import { nodeAt, stringOf, type JsonNode } from '../../base/syntax/json';
import { redact } from '../../base/syntax/secrets';
import type { Environment } from '../../toolkit/environment';

/** `$${NAME}` is the escape. */
const VARIABLE = /\$(\$?)\{([A-Z_][A-Z\d_]*)\}/g;
const CREDENTIAL_NAME =
  /(?:KEY|TOKEN|SECRET|PASS(?:WORD|WD|PHRASE)?|CREDENTIAL|COOKIE)S?(?:_|\d*$)|(?:^|_)(?:AUTH|PAT|DSN)(?:_|$)/;

/** After filling, it is one that is not set here. The gateway may still have it. */
export const holdsVariable: (node: JsonNode) => boolean = memoize(({ value, items, members }) =>
  typeof value === 'string'
    ? value.search(VARIABLE) !== -1
    : [...(items ?? members?.values() ?? [])].some(holdsVariable),
);

/** The config's `env` fills the gaps. */
export const withConfigVariables =
  (env: Environment, config: JsonNode | undefined): Environment =>
  (name) => {
    const value = stringOf(nodeAt(config, 'env', name) ?? nodeAt(config, 'env', 'vars', name));
    if (env(name)?.value) return env(name);
    return value === undefined ? undefined : { value };
  };

/** A credential stays as written: no key that shapes the prompt needs one, and some are shown. */
function fill(text: string, env: Environment): string {
  return text.replace(VARIABLE, (whole, escape: string, name: string) => {
    if (escape) return whole.slice(1);
    const value = env(name)?.value;
    return value && !CREDENTIAL_NAME.test(name) && redact(value) === value ? value : whole;
  });
}

export function withVariablesFilled(node: JsonNode, env: Environment): JsonNode {
  if (!holdsVariable(node)) return node;
  const { value, items, members } = node;
  const filled = (child: JsonNode): JsonNode => withVariablesFilled(child, env);
  return {
    ...node,
    value: typeof value === 'string' ? fill(value, env) : value,
    items: items?.map(filled),
    members: members && new Map(Array.from(members, ([key, child]) => [key, filled(child)])),
  };
}

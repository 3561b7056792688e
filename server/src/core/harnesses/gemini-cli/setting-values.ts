// How values are taken from layers of settings.json, here and in forks.
import { mayFollow } from '../../files/paths';
import { invalidConfig, type Finding } from '../../finding';
import type { Host } from '../../host';
import type { Location } from '../../model';
import { nodeAt, type JsonNode } from '../../text/json';

/** A value that names a file or a folder, with where it was set. */
export interface Named {
  readonly name: string;
  readonly origin?: Location;
}

const isText = (node: JsonNode): boolean => typeof node.value === 'string';

const KINDS = {
  'true or false': (node) => typeof node.value === 'boolean',
  'a number': (node) => typeof node.value === 'number',
  'a string': isText,
  'a string or a list of strings': (node) => node.items?.every(isText) ?? isText(node),
  'a list of strings': (node) => node.items?.every(isText) ?? false,
  '"tree" or "flat"': ({ value }) => value === 'tree' || value === 'flat',
} satisfies Record<string, (node: JsonNode) => boolean>;

export type Kind = keyof typeof KINDS;

/** The valid values, in the order of the layers. A key may have several spellings. */
export const settingsOf = (
  layers: readonly JsonNode[],
  kind: Kind,
  keys: readonly string[],
  findings: Finding[],
): JsonNode[] =>
  layers.flatMap((layer) =>
    keys.flatMap((key) => {
      const node = nodeAt(layer, ...key.split('.'));
      if (!node || node.value === null) return [];
      if (KINDS[kind](node)) return [node];
      findings.push(invalidConfig(node, `${key} must be ${kind}.`));
      return [];
    }),
  );

/** Each name is also tried in the user's own folders, which an untrusted workspace must not open. */
export function safeNames(host: Host, names: readonly Named[], findings: Finding[]): string[] {
  const isSafe = ({ name, origin }: Named): boolean => {
    if (!origin || /^[^\\/]+\.md$/i.test(name) || mayFollow(host, origin.path, host.home)) {
      return true;
    }
    const message =
      'This name is not used: a workspace that is not trusted may name only a Markdown file, with no folder.';
    findings.push(invalidConfig(origin, message));
    return false;
  };
  return names.filter(isSafe).map(({ name }) => name);
}

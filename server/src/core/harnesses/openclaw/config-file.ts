import { isReallyWithin, isSamePlace, isWithin, mayFollow } from '../../base/files/paths';
import { readJson } from '../../config/config-file';
import { invalidConfig, type Finding } from '../../model/finding';
import type { Host } from '../../base/files/host';
import type { JsonNode } from '../../base/syntax/json';
import { memoize } from '../../base/memoize';
import type { Environment } from '../../toolkit/environment';

const INCLUDE_KEY = '$include';
const MAX_INCLUDE_DEPTH = 10;
const MAX_INCLUDE_BYTES = 2 * 1024 * 1024;
/** Ours: ten levels of files that each include many would otherwise never finish. */
const MAX_INCLUDES = 1000;

export interface ConfigFile {
  readonly path: string;
  /** With includes resolved. `undefined` when the file itself is broken. */
  readonly root?: JsonNode;
  readonly findings: readonly Finding[];
}

/** Objects merge key by key, lists are joined, and otherwise the later value wins. */
function deepMerge(earlier: JsonNode | undefined, later: JsonNode): JsonNode {
  if (earlier?.items && later.items) return { ...later, items: [...earlier.items, ...later.items] };
  if (!earlier?.members || !later.members) return later;
  const members = new Map(earlier.members);
  for (const [key, value] of later.members) members.set(key, deepMerge(members.get(key), value));
  return { ...later, members };
}

const holdsInclude: (node: JsonNode) => boolean = memoize(
  ({ items, members }) =>
    members?.has(INCLUDE_KEY) || [...(items ?? members?.values() ?? [])].some(holdsInclude),
);

/** Resolves `$include`. A faulty one is reported and skipped, so the rest still applies. */
export function withIncludes(
  host: Host,
  env: Environment,
  path: string,
  top: JsonNode,
): ConfigFile {
  const folders = [
    host.path.dirname(path),
    ...(env('OPENCLAW_INCLUDE_ROOTS')?.value.split(host.path.delimiter).filter(Boolean) ?? []),
  ];
  const findings = new Map<string, Finding>();
  const report = (finding: Finding): undefined =>
    void findings.set(`${finding.path}:${finding.span.start}`, finding);
  let includesLeft = MAX_INCLUDES;

  function include(reference: JsonNode, chain: readonly string[]): JsonNode | undefined {
    const fail = (cause: string): undefined =>
      report(invalidConfig(reference, `This ${INCLUDE_KEY} is skipped: ${cause}.`));
    if (typeof reference.value !== 'string') return fail('it takes a path or a list of paths');
    const target = host.path.resolve(host.path.dirname(reference.path), reference.value);
    const isInside = (folder: string): boolean =>
      isWithin(host, folder, target) && isReallyWithin(host, folder, target);
    if (!folders.some(isInside) || !mayFollow(host, path, target)) {
      return fail("the file is outside the config's folder");
    }
    if (chain.some((link) => isSamePlace(host, link, target))) {
      return fail('the files include each other in a cycle');
    }
    if (chain.length > MAX_INCLUDE_DEPTH)
      return fail(`it is over ${MAX_INCLUDE_DEPTH} levels deep`);
    if (includesLeft-- <= 0) return fail(`there are over ${MAX_INCLUDES} includes`);
    const included = readJson(host, target, MAX_INCLUDE_BYTES);
    if (!included) return fail(`${host.path.basename(target)} does not exist`);
    return 'code' in included ? report(included) : resolve(included, [...chain, target]);
  }

  function resolve(node: JsonNode, chain: readonly string[]): JsonNode {
    if (!holdsInclude(node)) return node;
    if (node.items) return { ...node, items: node.items.map((item) => resolve(item, chain)) };
    if (!node.members) return node;
    const members = new Map<string, JsonNode>();
    for (const [key, value] of node.members) {
      if (key !== INCLUDE_KEY) members.set(key, resolve(value, chain));
    }
    const own = { ...node, members };
    const reference = node.members.get(INCLUDE_KEY);
    if (!reference) return own;
    const included = (reference.items ?? [reference])
      .flatMap((item) => include(item, chain) ?? [])
      .reduce<JsonNode | undefined>(deepMerge, undefined);
    return included && members.size === 0 ? included : deepMerge(included, own);
  }

  const root = resolve(top, [path]);
  if (!root.members) report(invalidConfig(top, 'The config must be an object: { … }.'));
  return { path, root: root.members && root, findings: [...findings.values()] };
}

/** `undefined` when there is no such file. */
export function readConfigFile(host: Host, env: Environment, path: string): ConfigFile | undefined {
  const top = readJson(host, path);
  if (!top) return undefined;
  return 'code' in top ? { path, findings: [top] } : withIncludes(host, env, path, top);
}

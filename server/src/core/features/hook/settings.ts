// Puts our hook into a harness's settings, or takes it out, and changes nothing else there.
import { append, inline, prepend, removeEntry } from '../../analysis/fixes/json-edits';
import {
  holdsNoValue,
  jsonFileOf,
  nodeAt,
  parseJson,
  plainValue,
  type JsonNode,
} from '../../base/syntax/json';
import { isBlank, lineEndOf, linesOf } from '../../base/text/lines';
import { asSource } from '../../base/text/source';
import { UserConfigError } from '../../config/user-config-error';
import type { SettingsHooks } from '../../contract/hooks';
import { textAfter, type TextEdit } from '../../model/fix';

/** Wherever the state folder was when it was installed. */
const OUR_COMMAND = /prompt-inspector[\\/]hook[\\/]run(\.cmd)?['"]?$/;

const edit = (text: string, edits: readonly TextEdit[]): string =>
  textAfter({ path: '', source: asSource(text), edits });

function parse(text: string, path: string): JsonNode {
  const root = parseJson(text, path);
  const hooks = 'error' in root ? undefined : nodeAt(root, 'hooks');
  const fault =
    'error' in root
      ? `at line ${linesOf(asSource(text)).lineAt(root.span.start) + 1}, ${root.error}`
      : (!root.members || (hooks && !hooks.members)) && 'it and its "hooks" must be objects';
  if (fault) throw new UserConfigError([], `${path} was not changed: ${fault}.`);
  return root as JsonNode;
}

/** One of our entries, and the nodes that hold it. */
type OwnEntry = Record<'root' | 'hooks' | 'groups' | 'group' | 'list' | 'entry', JsonNode>;

const ownEntries = (root: JsonNode): OwnEntry[] => {
  const hooks = nodeAt(root, 'hooks');
  if (!hooks?.members) return [];
  return [...hooks.members.values()].flatMap((groups) =>
    (groups.items ?? []).flatMap((group) => {
      const list = nodeAt(group, 'hooks');
      if (!list?.items) return [];
      return list.items
        .filter((entry) => OUR_COMMAND.test(String(nodeAt(entry, 'command')?.value)))
        .map((entry) => ({ root, hooks, groups, group, list, entry }));
    }),
  );
};

export function withoutHook(text: string, path: string): string {
  const [own] = holdsNoValue(text) ? [] : ownEntries(parse(text, path));
  if (!own) return text;
  const { root, hooks, groups, group, list, entry } = own;
  const holdsMore = (node: JsonNode): boolean =>
    (node.items?.length ?? node.members?.size ?? 0) > 1 ||
    /^\s*\/[/*]|\s\/[/*] /m.test(text.slice(node.span.start, node.span.end));
  // What would be left empty goes with it.
  const pairs = [
    [list, entry],
    [groups, group],
    [hooks, groups],
  ] as const;
  const [parent, child] = pairs.find(([each]) => holdsMore(each)) ?? [root, hooks];
  return withoutHook(edit(text, removeEntry(asSource(text), parent, child)), path);
}

/** As the file lays out its other values, for a place that many levels in. */
function laidOut(text: string, value: unknown, depth: number): string {
  const indent = /^[ \t]+(?=["'\w])/m.exec(text)?.[0];
  if (indent === undefined && text.includes(':')) return inline(value);
  const unit = indent ?? '  ';
  return JSON.stringify(value, undefined, unit).replaceAll(
    '\n',
    lineEndOf(text) + unit.repeat(depth),
  );
}

/** It goes last, since Codex remembers the hooks that it trusts by their places. */
export function withHook(
  given: string,
  path: string,
  { events, matcher, timeout }: SettingsHooks,
  command: string,
): string {
  const entry = { type: 'command', command, timeout };
  const group = { matcher, hooks: [entry] };
  const all = Object.fromEntries(events.map((event) => [event, [group]]));
  if (holdsNoValue(given)) {
    const comments = isBlank(given) ? '' : given.trimEnd() + lineEndOf(given);
    return comments + jsonFileOf({ hooks: all }).replaceAll('\n', lineEndOf(given));
  }
  const present = ownEntries(parse(given, path));
  const isCurrent = (own: OwnEntry): boolean => inline(plainValue(own.group)) === inline(group);
  if (present.length === events.length && present.every(isCurrent)) return given;

  return events.reduce(
    (text, event) => {
      const [root, source] = [parse(text, path), asSource(text)];
      const [hooks, groups] = [nodeAt(root, 'hooks'), nodeAt(root, 'hooks', event)];
      if (groups && !groups.items)
        throw new UserConfigError([], `${path} was not changed: "${event}" must be a list.`);
      if (groups) return edit(text, [append(source, groups, laidOut(text, group, 3))]);
      const member = hooks
        ? `"${event}": ${laidOut(text, [group], 2)}`
        : `"hooks": ${laidOut(text, { [event]: [group] }, 1)}`;
      return edit(text, [prepend(source, hooks ?? root, [member])]);
    },
    withoutHook(given, path),
  );
}

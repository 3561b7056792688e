import { isUtf8 } from 'node:buffer';
import nodePath from 'node:path';
import { sourceOf } from '../../server/src/core';
import { nodeHost } from '../../server/src/node/host';

/**
 * A machine with nothing on it but `files`: by absolute path, each a string, a Buffer,
 * `{ symlink }` or `{ hardlink }`. `access` gives some of them, by path, a mode, owner or group.
 */
export function memoryHost(
  files,
  { path = nodePath.posix, home = '/home/ada', access, ...rest } = {},
) {
  const ignoresCase = path === nodePath.win32;
  const keyOf = (name) => (ignoresCase ? name.toLowerCase() : name);
  const nodes = new Map();
  for (const [name, content] of Object.entries(files)) {
    nodes.set(keyOf(name), { name, content });
    for (let at = name; at !== path.dirname(at); at = path.dirname(at)) {
      nodes.set(keyOf(path.dirname(at)), { name: path.dirname(at) });
    }
  }

  function nodeAt(name) {
    const parent = name === path.dirname(name) ? undefined : follow(nodeAt(path.dirname(name)));
    return nodes.get(keyOf(parent ? path.join(parent.name, path.basename(name)) : name));
  }
  const follow = (node) =>
    node?.content?.symlink
      ? follow(nodeAt(path.resolve(path.dirname(node.name), node.content.symlink)))
      : node;
  const originOf = (node) => (node.content?.hardlink ? nodeAt(node.content.hardlink) : node);
  const bytesOf = (node) => Buffer.from(originOf(node).content ?? '');
  const kindOf = ({ content }) => (content === undefined ? 'folder' : 'file');
  const hardLinks = [...nodes.values()].filter(({ content }) => content?.hardlink).map(originOf);

  function stat(name) {
    const own = nodeAt(name);
    if (!own) return undefined;
    const node = follow(own);
    const isLink = node !== own;
    if (!node) return { kind: 'broken-link', isLink, hardLinks: 1, bytes: 0, realPath: name };
    return {
      kind: kindOf(node),
      isLink,
      hardLinks: 1 + hardLinks.filter((origin) => origin === originOf(node)).length,
      bytes: bytesOf(node).length,
      realPath: node.name,
      access: access && { mode: 0o644, owner: 1, group: 1, ...access[node.name] },
    };
  }

  function list(folder) {
    const real = follow(nodeAt(folder))?.name;
    return [...nodes.values()]
      .filter(({ name }) => name !== real && path.dirname(name) === real)
      .map((node) => ({
        name: path.basename(node.name),
        kind: node.content?.symlink ? 'link' : kindOf(node),
      }))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  function read(name) {
    const node = follow(nodeAt(name));
    const bytes = bytesOf(node);
    return (node.source ??= sourceOf(bytes, isUtf8(bytes)));
  }

  function open(name) {
    const node = follow(nodeAt(name));
    const bytes = bytesOf(node);
    return (node.opened ??= {
      bytes: bytes.length,
      slice: (start, end) => bytes.subarray(start, end),
    });
  }

  const platform = ignoresCase ? 'win32' : 'linux';
  return { ...nodeHost({ stat, list, read, open }), path, platform, home, env: {}, ...rest };
}

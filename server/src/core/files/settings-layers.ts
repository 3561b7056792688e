import { invalidConfig, type Finding } from '../finding';
import type { Given, TextOrFile } from '../given';
import type { Host } from '../host';
import type { Location } from '../model';
import { parseJson, type JsonNode } from '../text/json';
import { readJson } from './read-json';

/** One of several sets of settings that are laid over each other. */
export interface Layer {
  readonly root: JsonNode;
  /** Set for settings that are written in an option, and so have no file of their own. */
  readonly origin?: Location;
}

export function fileLayer(host: Host, path: string): Layer | Finding | undefined {
  const root = readJson(host, path);
  if (!root || 'code' in root) return root;
  const message = `${host.path.basename(path)} must hold an object: { … }.`;
  return root.members ? { root } : invalidConfig(root, message);
}

export function launchLayer(host: Host, { value, origin }: Given<TextOrFile>): Layer | Finding {
  if ('path' in value) {
    const message = `The settings file ${value.path} does not exist.`;
    return fileLayer(host, value.path) ?? invalidConfig(origin, message);
  }
  const root = parseJson(value.text, origin.path);
  return 'error' in root
    ? invalidConfig(origin, `The settings given at launch cannot be read: ${root.error}.`)
    : { root, origin };
}

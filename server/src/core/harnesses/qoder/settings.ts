import { isSamePlace } from '../../files/paths';
import { fileLayer, launchLayer, type Layer } from '../../files/settings-layers';
import { invalidConfig, type Finding } from '../../finding';
import type { Given } from '../../given';
import type { Host } from '../../host';
import { nodeAt, plainValue } from '../../text/json';
import type { Invocation } from './invocation';

const DEFAULT_MAX_FOLDERS = 200;

/** The keys that shape the prompt. Nothing else in a settings file is kept. */
export interface Settings {
  /** These two are absent when they have their defaults. */
  readonly fileNames?: Given<readonly string[]>;
  readonly markers?: Given<readonly string[]>;
  readonly excludes: readonly string[];
  readonly maxFolders: number;
  readonly allowsExternalImports: boolean;
  readonly outputStyle?: Given<string>;
  /** The files that were read, weakest first. */
  readonly paths: readonly string[];
  readonly findings: readonly Finding[];
}

interface Kind<Value> {
  readonly expected: string;
  /** `undefined` for a value of another kind. */
  read(value: unknown): Value | undefined;
}

const STRING: Kind<string> = {
  expected: 'a string',
  read: (value) => (typeof value === 'string' ? value : undefined),
};
const STRINGS: Kind<string[]> = {
  expected: 'a string or a list of strings',
  read(value) {
    const items = [value].flat();
    return items.every((item) => typeof item === 'string') ? items.filter(Boolean) : undefined;
  },
};
const BOOLEAN: Kind<boolean> = {
  expected: 'true or false',
  read: (value) => (typeof value === 'boolean' ? value : undefined),
};
const COUNT: Kind<number> = {
  expected: 'a number',
  read: (value) => (typeof value === 'number' && value >= 0 ? value : undefined),
};

/** Weakest first. A project's settings come from the working folder, not from the git root. */
function layersOf(host: Host, invocation: Invocation): (Layer | Finding)[] {
  const { userRoot, cwd, folderName, sources, settings } = invocation;
  const paths = Object.entries({
    user: host.path.join(userRoot, 'settings.json'),
    project: host.path.join(cwd, folderName, 'settings.json'),
    local: host.path.join(cwd, folderName, 'settings.local.json'),
  }).flatMap(([name, path]) => (sources.some((source) => source === name) ? path : []));
  return [
    ...paths
      .filter((path, index) => paths.findIndex((each) => isSamePlace(host, each, path)) === index)
      .flatMap((path) => fileLayer(host, path) ?? []),
    ...(settings ? [launchLayer(host, settings)] : []),
  ];
}

export function readSettings(host: Host, invocation: Invocation): Settings {
  const read = layersOf(host, invocation);
  const layers = read.filter((each) => 'root' in each);
  const findings = read.filter((each) => 'code' in each);

  /** From the strongest layer that has a sound value. */
  function setting<Value>(key: string, kind: Kind<Value>): Given<Value> | undefined {
    for (const layer of layers.toReversed()) {
      const node = nodeAt(layer.root, ...key.split('.'));
      if (!node || node.value === null) continue;
      const origin = layer.origin ?? { path: node.path, span: node.span };
      const value = kind.read(plainValue(node));
      if (value !== undefined) return { value, origin };
      findings.push(invalidConfig(origin, `${key} must be ${kind.expected}.`));
    }
    return undefined;
  }

  const fileNames = setting('context.fileName', STRINGS);
  return {
    fileNames: fileNames?.value.length ? fileNames : undefined,
    excludes: setting('agentsMdExcludes', STRINGS)?.value ?? [],
    markers: setting('context.memoryBoundaryMarkers', STRINGS),
    maxFolders: setting('context.discoveryMaxDirs', COUNT)?.value ?? DEFAULT_MAX_FOLDERS,
    allowsExternalImports: setting('security.enableAllExternalImports', BOOLEAN)?.value ?? false,
    outputStyle: setting('outputStyle', STRING) ?? setting('general.outputStyle', STRING),
    paths: layers.flatMap(({ root, origin }) => (origin ? [] : root.path)),
    findings,
  };
}

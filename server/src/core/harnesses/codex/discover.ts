import { displayPath } from '../../files/paths';
import type { Caching, Discovery, Launch, Workspace } from '../../harness';
import type { Host } from '../../host';
import { mergedConfig, soleRelease } from '../../provenance';
import { secretsInOptions } from '../../rules/secret-in-prompt';
import { readPrompt } from './assemble';
import { readConfig } from './config';
import { RELEASE } from './identity';
import { invocationOf } from './invocation';
import { settingIn } from './keys';
import { LIMIT_KEY, limitOf } from './limit';
import { FOLDER_NAME, SHARED_FOLDER_NAME } from './locations';
import { DEFAULT_MODEL } from './models';
import { optionsOf } from './options';

const CACHING: Caching = {
  cost: 'Codex reads its files once, as a conversation starts, so a change costs only the next conversation some of its cached start.',
  isMild: true,
  zones: {
    stable: 'The same from one conversation to the next in this folder, so it can be cached.',
    volatile: 'It holds the date, and comes after your files, so a new day leaves them cached.',
  },
};

export function discover(host: Host, { folder }: Workspace, launch: Launch): Discovery {
  const config = readConfig(host, invocationOf(host, folder, launch));
  const { cwd, root, trust, names, layers } = config;
  const limit = limitOf(host, config, optionsOf(launch)[LIMIT_KEY]);
  const model = settingIn(layers, 'model')?.value ?? DEFAULT_MODEL;
  const { assembly, findings } = readPrompt(host, { folder, config, limit, model });
  const files = layers.flatMap((layer) => (layer.scope === 'arguments' ? [] : layer.root.path));
  const named = (path: string): string => displayPath(host, host.path.dirname(root), path);
  return {
    release: soleRelease(RELEASE, launch),
    config: mergedConfig(files, config.shown),
    facts: [
      { label: 'Working folder', value: named(cwd) },
      { label: 'Project root', value: named(root) },
      { label: 'Trust', value: trust?.value ?? 'not set' },
      { label: 'Model', value: model },
    ],
    findings: [...config.findings, ...findings],
    caching: { ...CACHING, model },
    adjustableLimits: [
      { label: 'Limit for project files', option: LIMIT_KEY, value: limit.value, unit: limit.unit },
    ],
    chain: { workingFolder: cwd, names: [...names, FOLDER_NAME, SHARED_FOLDER_NAME] },
    // The user's own file is private, so its text is not offered a place in the repository.
    onDemandFolder: ({ path, notes }) =>
      notes?.includes('Project') ? host.path.join(path, '..', 'docs') : undefined,
    pointerBase: root,
    assemble: () => assembly,
    check: secretsInOptions,
  };
}

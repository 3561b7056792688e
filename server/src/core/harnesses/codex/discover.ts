import type { Host } from '../../base/files/host';
import { displayPath } from '../../base/files/paths';
import type { Caching } from '../../contract/caching';
import type { Discovery, Workspace } from '../../contract/harness';
import type { Launch } from '../../contract/launch';
import { secretsInOptions } from '../../analysis/rules/secret-in-prompt';
import { discoveryContext } from '../../toolkit/context';
import { valuesOf } from '../../toolkit/options';
import { filesOfLayers } from '../../toolkit/settings';
import { mergedConfig, soleRelease } from '../../toolkit/summaries';
import { unfollowedImports } from '../../toolkit/unfollowed-imports';
import { predict } from './assemble';
import { contextWindowOf } from './builtins';
import { capturesOf } from './capture';
import { resolveLaunch } from './launch';
import { configKey } from './settings';
import { LIMIT_KEY, limitOf } from './limit';
import { FOLDER_NAME, RELEASE, SHARED_FOLDER_NAME } from './locations';
import { OPTIONS } from './options';

const CACHING: Caching = {
  cost: 'Codex reads its files once, as a conversation starts, so a change costs only the next conversation some of its cached start.',
  isMild: true,
  zones: {
    stable: 'The same from one conversation to the next in this folder, so it can be cached.',
    volatile: 'It holds the date, and comes after your files, so a new day leaves them cached.',
  },
};

export function discover(host: Host, { folder }: Workspace, launch: Launch): Discovery {
  const context = resolveLaunch(discoveryContext(host, folder, launch), launch);
  const { cwd, root, trust, names, layers, model, findings, shown } = context;
  const limit = limitOf(context, valuesOf(OPTIONS, launch)[LIMIT_KEY]);
  const today = predict(context, limit);
  const named = (path: string): string => displayPath(host, host.path.dirname(root), path);
  return {
    release: soleRelease(RELEASE, launch),
    config: mergedConfig(filesOfLayers(layers), shown),
    facts: [
      { label: 'Working folder', value: named(cwd) },
      { label: 'Project root', value: named(root) },
      { label: 'Trust', value: trust?.value ?? 'not set' },
      { label: 'Model', value: model },
    ],
    findings,
    model,
    contextWindow: configKey(layers, 'model_context_window')?.value ?? contextWindowOf(model),
    caching: CACHING,
    adjustableLimits: [
      { label: 'Limit for project files', option: LIMIT_KEY, value: limit.value, unit: limit.unit },
    ],
    chain: { workingFolder: cwd, names: [...names, FOLDER_NAME, SHARED_FOLDER_NAME] },
    // The user's own file is private, so its text is not offered a place in the repository.
    onDemandFolder: ({ path, scope }) =>
      scope === 'project' ? host.path.join(path, '..', 'docs') : undefined,
    pointerBase: root,
    assemble: () => today.assembly,
    captures: capturesOf(context, today),
    check: (prompt) => [...secretsInOptions(prompt), ...unfollowedImports(prompt)],
  };
}

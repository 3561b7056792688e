// Where OpenClaw leaves its prompts.
import type { CaptureFile, Selector, Unusable } from '../../../model/capture';
import { searchTrace } from '../../../analysis/captures/read';
import { listInside, mayFollow } from '../../../base/files/paths';
import type { FolderItem, Host } from '../../../base/files/host';
import { nodeAt } from '../../../base/syntax/json';
import { memoize } from '../../../base/memoize';
import { launchEnvironment } from '../../../toolkit/environment';
import type { ChosenConfig } from '../config-choice';
import { pathSetting, pathVariable } from '../locations';
import { selectorFor, type Wanted } from './records';

const TRAJECTORY_SUFFIX = '.trajectory.jsonl';
const MAX_TRAJECTORIES = 200;

type Found = CaptureFile | Unusable | undefined;

export interface Search {
  readonly host: Host;
  readonly config: ChosenConfig;
  readonly wanted: Wanted;
  readonly hasTrajectories: boolean;
}

/** A config that was found beside the workspace may lie in a state folder of its own. */
const stateFolders = ({ host, config }: Search): string[] => [
  ...new Set([config.state, ...(config.path ? [host.path.dirname(config.path)] : [])]),
];

function tracePaths(search: Search): string[] {
  const { host, config } = search;
  const set = pathSetting(host, nodeAt(config.root, 'diagnostics', 'cacheTrace', 'filePath'));
  return [
    set && mayFollow(host, config.path ?? host.untrustedRoot ?? set, set) ? set : undefined,
    pathVariable(host, launchEnvironment(host), 'OPENCLAW_CACHE_TRACE_FILE'),
    ...stateFolders(search).map((folder) => host.path.join(folder, 'logs', 'cache-trace.jsonl')),
  ].filter((path) => path !== undefined);
}

function searchFile(host: Host, path: string, selector: Selector): Found {
  const result = searchTrace(host, path, selector);
  return result && ('error' in result ? { ...result, path } : { path, captured: result });
}

/** A listing lasts until the disk changes, so a keystroke looks at none of its files. */
const searchesOf = memoize<readonly FolderItem[], Map<string, Found>>(() => new Map());

/** There is a file for each session, so one line of another run rules a file out. */
function newestTrajectory({ host, wanted }: Search, folder: string): Found {
  const listing = listInside(host, folder);
  const selector = selectorFor(wanted, 'stop');
  const searches = searchesOf(listing);
  if (searches.has(selector.key)) return searches.get(selector.key);
  const modified = (path: string): number => host.files.stat(path)?.modified ?? 0;
  const found = listing
    .filter(({ name }) => name.endsWith(TRAJECTORY_SUFFIX))
    .map(({ name }) => host.path.join(folder, name))
    .sort((a, b) => modified(b) - modified(a))
    .slice(0, MAX_TRAJECTORIES)
    .reduce<Found>(
      (best, path) =>
        best && 'captured' in best ? best : (searchFile(host, path, selector) ?? best),
      undefined,
    );
  searches.set(selector.key, found);
  return found;
}

export function findCapture(search: Search): Found {
  const { host, wanted, hasTrajectories } = search;
  const results = [
    ...tracePaths(search).map((path) => searchFile(host, path, selectorFor(wanted))),
    ...(hasTrajectories ? stateFolders(search) : []).map((state) =>
      newestTrajectory(search, host.path.join(state, 'agents', wanted.agent, 'sessions')),
    ),
  ];
  const [newest] = results
    .filter((result): result is CaptureFile => result !== undefined && 'captured' in result)
    .sort((a, b) => (b.captured.time ?? 0) - (a.captured.time ?? 0));
  return newest ?? results.find(Boolean);
}

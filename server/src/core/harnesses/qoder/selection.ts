import { displayPath, isWithin, realPathOf } from '../../base/files/paths';
import { readText } from '../../base/files/read-text';
import type { SourceText } from '../../base/text/source';
import type { Exclusion } from '../../model/assembly';
import { byDesign, commonFault, fault } from '../../model/input-file';
import { excludingPattern } from '../../toolkit/patterns';
import type { Candidate } from './candidates';
import type { LaunchContext } from './launch';
import { coversFile, pathsOf, triggerOf, whyWaiting, type Trigger } from './triggers';

/** The hook's `load_reason`, for a file that is not imported. */
type LoadReason = 'session_start' | 'path_glob_match' | 'nested_traversal';

interface Chosen extends Candidate {
  readonly source: SourceText;
  readonly loadReason: LoadReason;
}

interface PassedOver extends Candidate {
  readonly source?: SourceText;
  readonly exclusion: Exclusion;
  /** What the hook will report, for a file that loads later. */
  readonly loadReason?: LoadReason;
}

export interface Selection {
  /** Those that load at the start, then those that the active file brings. */
  readonly chosen: readonly Chosen[];
  readonly passedOver: readonly PassedOver[];
}

function whySwitchedOff(
  { host, sources, settings }: LaunchContext,
  { scope, path }: Candidate,
): Exclusion | undefined {
  const needed = scope === 'user' ? 'user' : 'project';
  if (!sources.includes(needed)) {
    return scope === 'local' && sources.includes('local')
      ? commonFault('local files need the setting source "project", not "local"')
      : byDesign(`the setting source "${needed}" is off`);
  }
  const pattern = scope === 'user' ? undefined : excludingPattern(host, settings.excludes, path);
  return pattern === undefined ? undefined : byDesign(`it matches ${pattern} in agentsMdExcludes`);
}

function isTriggered(
  { host, activeFile }: LaunchContext,
  { base }: Candidate,
  trigger: Trigger,
): boolean {
  if (activeFile === undefined) return false;
  return trigger.kind === 'paths'
    ? coversFile(host, trigger.patterns, base, activeFile)
    : trigger.kind === 'always' && isWithin(host, base, activeFile);
}

function judge(
  context: LaunchContext,
  candidate: Candidate,
): (Chosen & { readonly isLate: boolean }) | PassedOver {
  const { host, cwd } = context;
  const read = readText(host, candidate.path) ?? { error: 'it no longer exists' };
  const switchedOff = whySwitchedOff(context, candidate);
  if ('error' in read) return { ...candidate, exclusion: switchedOff ?? fault(read.error) };
  const file = { ...candidate, source: read };
  if (switchedOff) return { ...file, exclusion: switchedOff };

  const trigger: Trigger = file.isRule ? triggerOf(read) : { kind: 'always' };
  // The `paths` of an AGENTS.md change what the hook reports, but not when the file loads.
  const hasPaths = file.isRule ? trigger.kind === 'paths' : pathsOf(read).length > 0;
  const plainReason = file.isNested ? 'nested_traversal' : 'session_start';
  const loadReason = hasPaths ? 'path_glob_match' : plainReason;
  const isLate = Boolean(file.isNested) || trigger.kind !== 'always';
  if (!isLate || isTriggered(context, file, trigger)) return { ...file, loadReason, isLate };

  const below = file.isNested ? displayPath(host, cwd, file.base) : undefined;
  return {
    ...file,
    exclusion: whyWaiting(trigger, below),
    loadReason: trigger.kind === 'manual' || trigger.kind === 'model' ? undefined : loadReason,
  };
}

/** Decides which of the candidates load, and why the others do not. */
export function select(context: LaunchContext, candidates: readonly Candidate[]): Selection {
  const { host, cwd } = context;
  const judged = candidates.map((candidate) => judge(context, candidate));
  const passedOver = judged.filter((file) => 'exclusion' in file);
  const wanted = judged.filter((file) => 'isLate' in file);

  const byRealPath = new Map<string, Chosen>();
  for (const file of wanted.toSorted((a, b) => Number(a.isLate) - Number(b.isLate))) {
    const realPath = realPathOf(host, file.path);
    const first = byRealPath.get(realPath);
    if (first) {
      const reason = `it is the same file as ${displayPath(host, cwd, first.path)}`;
      passedOver.push({ ...file, loadReason: undefined, exclusion: byDesign(reason) });
    } else byRealPath.set(realPath, file);
  }
  return { chosen: [...byRealPath.values()], passedOver };
}

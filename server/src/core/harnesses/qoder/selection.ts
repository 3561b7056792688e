import { displayPath, isWithin, realPathOf } from '../../files/paths';
import { excludingPattern } from '../../files/patterns';
import { readText } from '../../files/read-text';
import type { Host, SourceText } from '../../host';
import type { Exclusion } from '../../model';
import type { Candidate } from './candidates';
import type { Invocation } from './invocation';
import { coversFile } from './patterns';
import type { Settings } from './settings';
import { describeTrigger, pathsOf, triggerOf, type Trigger } from './triggers';

/** The hook's `load_reason`, for a file that is not imported. */
export type LoadReason = 'session_start' | 'path_glob_match' | 'nested_traversal';

export interface Chosen extends Candidate {
  readonly source: SourceText;
  readonly loadReason: LoadReason;
}

export interface PassedOver extends Candidate {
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

interface Context {
  readonly host: Host;
  readonly invocation: Invocation;
  readonly settings: Settings;
}

function whySwitchedOff(
  { host, invocation: { sources }, settings }: Context,
  { scope, path }: Candidate,
): Exclusion | undefined {
  const needed = scope === 'User' ? 'user' : 'project';
  if (!sources.includes(needed)) {
    return scope === 'Local' && sources.includes('local')
      ? { reason: 'local files need the setting source "project", not "local"', isFault: true }
      : { reason: `the setting source "${needed}" is off`, isFault: false };
  }
  const pattern = scope === 'User' ? undefined : excludingPattern(host, settings.excludes, path);
  return pattern === undefined
    ? undefined
    : { reason: `it matches ${pattern} in agentsMdExcludes`, isFault: false };
}

function isTriggered(
  { host, invocation }: Context,
  { base }: Candidate,
  trigger: Trigger,
): boolean {
  const { activeFile } = invocation;
  if (activeFile === undefined) return false;
  return trigger.kind === 'paths'
    ? coversFile(host, trigger.patterns, base, activeFile)
    : trigger.kind === 'always' && isWithin(host, base, activeFile);
}

function judge(
  context: Context,
  candidate: Candidate,
): (Chosen & { readonly isLate: boolean }) | PassedOver {
  const { host, invocation } = context;
  const read = readText(host, candidate.path) ?? { error: 'it no longer exists' };
  const switchedOff = whySwitchedOff(context, candidate);
  if ('error' in read)
    return { ...candidate, exclusion: switchedOff ?? { reason: read.error, isFault: true } };
  const file = { ...candidate, source: read };
  if (switchedOff) return { ...file, exclusion: switchedOff };

  const trigger: Trigger = file.isRule ? triggerOf(read) : { kind: 'always' };
  // The `paths` of an AGENTS.md change what the hook reports, but not when the file loads.
  const hasPaths = file.isRule ? trigger.kind === 'paths' : pathsOf(read).length > 0;
  const plainReason = file.isNested ? 'nested_traversal' : 'session_start';
  const loadReason = hasPaths ? 'path_glob_match' : plainReason;
  const isLate = Boolean(file.isNested) || trigger.kind !== 'always';
  if (!isLate || isTriggered(context, file, trigger)) return { ...file, loadReason, isLate };

  const below = file.isNested ? displayPath(host, invocation.cwd, file.base) : undefined;
  return {
    ...file,
    exclusion: { reason: describeTrigger(trigger, below), isFault: false, isDeferred: true },
    loadReason: trigger.kind === 'manual' || trigger.kind === 'model' ? undefined : loadReason,
  };
}

/** Decides which of the candidates load, and why the others do not. */
export function select(context: Context, candidates: readonly Candidate[]): Selection {
  const { host, invocation } = context;
  const judged = candidates.map((candidate) => judge(context, candidate));
  const passedOver = judged.filter((file) => 'exclusion' in file);
  const wanted = judged.filter((file) => 'isLate' in file);

  const byRealPath = new Map<string, Chosen>();
  for (const file of wanted.toSorted((a, b) => Number(a.isLate) - Number(b.isLate))) {
    const realPath = realPathOf(host, file.path);
    const first = byRealPath.get(realPath);
    if (first) {
      const reason = `it is the same file as ${displayPath(host, invocation.cwd, first.path)}`;
      passedOver.push({ ...file, loadReason: undefined, exclusion: { reason, isFault: false } });
    } else byRealPath.set(realPath, file);
  }
  return { chosen: [...byRealPath.values()], passedOver };
}

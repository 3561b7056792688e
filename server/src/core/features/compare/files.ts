import { sentTokensOf, whyNotSent, zonesOf } from '../sizes';
import { realPathOf } from '../../base/files/paths';
import { omitted } from '../../model/input-file';
import type { ResolvedPrompt } from '../../contract/harness';
import type { Assembly, FileStatus, InputFile, Zone } from '../../model/assembly';
import { fileAt, contributionsOf } from '../../model/queries';
import { linesOf } from '../../base/text/lines';
import { totalLength } from '../../base/text/spans';
import { textOf } from '../../base/text/traced';
import { areOtherZones, headingChanges, type Change, type HeadingChange } from './headings';

/** What one side makes of a file. */
export interface FileState {
  readonly status: FileStatus;
  /** Empty when none of its text is sent. */
  readonly zones: readonly Zone[];
  readonly tokens: number;
  /** How much a limit takes, in UTF-16 units. */
  readonly cut: number;
  /** The line that the cut starts on, from 1. */
  readonly cutLine?: number;
  /** Why it is not sent, as a clause. */
  readonly reason?: string;
}

export interface FileChange {
  readonly path: string;
  readonly title: string;
  readonly change: Change;
  /** Null when that side has no such file, or never looks at it. */
  readonly before: FileState | null;
  readonly after: FileState | null;
  readonly headings: readonly HeadingChange[];
}

/** Losses first. */
export const CHANGES: readonly Change[] = ['lost', 'cut', 'gained', 'restored', 'moved', 'changed'];

/** What the model gets of the file, without its wrapper. A marker in its place is not the file. */
export function sentText(assembly: Assembly, path: string): string | undefined {
  const status = fileAt(assembly, path)?.status;
  const shares =
    status === 'whole' || status === 'truncated' ? contributionsOf(assembly, path) : [];
  return shares.length > 0 ? shares.map(({ pieces }) => textOf(pieces)).join('\n') : undefined;
}

function stateOf(prompt: ResolvedPrompt, file: InputFile | undefined): FileState | null {
  if (!file) return null;
  const cut = omitted(file, 'limit');
  const isSent = sentText(prompt.assembly, file.path) !== undefined;
  return {
    status: file.status,
    zones: isSent ? zonesOf(prompt, file) : [],
    tokens: isSent ? sentTokensOf(prompt, file) : 0,
    cut: totalLength(cut),
    cutLine: cut[0] && file.source && linesOf(file.source).lineAt(cut[0].start) + 1,
    reason: whyNotSent(file),
  };
}

function changeOf(before: FileState | null, after: FileState | null): Change | undefined {
  if (!after?.zones.length) return before?.zones.length ? 'lost' : undefined;
  if (!before?.zones.length) return 'gained';
  if (before.status !== after.status) return after.status === 'truncated' ? 'cut' : 'restored';
  const isMoved = [0, -1].some((end) => areOtherZones(before.zones.at(end), after.zones.at(end)));
  return isMoved ? 'moved' : undefined;
}

const sentOnlyIn = ({ assembly }: ResolvedPrompt, other: ResolvedPrompt): string[] =>
  assembly.files
    .map(({ path }) => path)
    .filter((path) => sentText(assembly, path) && !sentText(other.assembly, path));

/** Earlier paths by later ones, for a file that the sides reach by two names through a link. */
function earlierNames(before: ResolvedPrompt, after: ResolvedPrompt): Map<string, string> {
  const gone = new Map(
    sentOnlyIn(before, after).map((path) => [realPathOf(before.host, path), path]),
  );
  const names = new Map<string, string>();
  for (const path of sentOnlyIn(after, before)) {
    const realPath = realPathOf(after.host, path);
    const earlier = gone.get(realPath);
    if (earlier) names.set(path, earlier);
    gone.delete(realPath);
  }
  return names;
}

/** The files that the model gets differently. */
export function fileChanges(before: ResolvedPrompt, after: ResolvedPrompt): FileChange[] {
  const names = earlierNames(before, after);
  const replaced = new Set(names.values());
  const files = [...before.assembly.files, ...after.assembly.files];
  return [...new Map(files.map(({ path, title }) => [path, title]))]
    .filter(([path]) => !replaced.has(path))
    .flatMap(([path, title]): FileChange[] => {
      const oldPath = names.get(path) ?? path;
      const [earlier, later] = [fileAt(before.assembly, oldPath), fileAt(after.assembly, path)];
      const states = { before: stateOf(before, earlier), after: stateOf(after, later) };
      const isEdited = sentText(before.assembly, oldPath) !== sentText(after.assembly, path);
      const change = changeOf(states.before, states.after) ?? (isEdited ? 'changed' : undefined);
      if (!change) return [];
      const headings = headingChanges([before.assembly, earlier], [after.assembly, later]);
      return [{ path, title, change, ...states, headings }];
    })
    .sort((a, b) => CHANGES.indexOf(a.change) - CHANGES.indexOf(b.change));
}

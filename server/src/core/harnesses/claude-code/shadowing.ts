// AGENTS.md is only a fallback, which any CLAUDE.md switches off.
import { readIfPossible } from '../../base/files/read-text';
import type { SourceText } from '../../base/text/source';
import type { Exclusion } from '../../model/assembly';
import { byDesign, commonFault } from '../../model/input-file';
import { open, whySwitchedOff } from './admission';
import type { Candidate } from './candidates';
import type { LaunchContext } from './launch';

/**
 * For each AGENTS.md, the files that switch it off: any CLAUDE.md or CLAUDE.local.md with text, from
 * the working folder up or in its own folder. One counts even when its setting source is off.
 */
export function shadowingFiles(
  context: LaunchContext,
  files: readonly Candidate[],
): (agents: Candidate) => Candidate[] {
  if (context.settings.mode !== 'claude-md-or-agents-md') return () => [];
  // The walk passes the home folder, where the user's own file would pass for a project's.
  const own = files.find(
    (file) => file.scope === 'user' && file.kind === 'main' && !whySwitchedOff(context, file),
  );
  const mains = files
    .filter(({ kind, scope }) => kind === 'main' && (scope === 'project' || scope === 'local'))
    .filter((file) => file.path !== own?.path && !('exclusion' in open(context, file)));
  return ({ base }) => mains.filter((file) => !file.isNested || file.base === base);
}

export function shadowedBy(
  { host, shown }: LaunchContext,
  shadowing: readonly Candidate[],
  { text }: SourceText,
): Exclusion {
  const copy = shadowing.find(
    ({ path }) => readIfPossible(host, path)?.text.trim() === text.trim(),
  );
  if (copy) return byDesign(`${shown(copy.path)} takes its place, with the same text`);
  // The outermost is enough, and is the same for all the files below it.
  const [first = ''] = shadowing.map(({ path }) => shown(path));
  return commonFault(
    `${first} switches off AGENTS.md, which Claude Code reads only when it finds no CLAUDE.md or CLAUDE.local.md`,
  );
}

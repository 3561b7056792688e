import { readIfPossible } from '../../files/read-text';
import type { SourceText } from '../../host';
import type { Exclusion } from '../../model';
import { listOf } from '../../text/wording';
import { open, whySwitchedOff } from './admission';
import type { Candidate } from './candidates';
import type { Context } from './context';

const CULPRITS_NAMED = 3;

/**
 * For each AGENTS.md, the files that switch it off: any CLAUDE.md or CLAUDE.local.md with text, from
 * the working folder up or in its own folder. One counts even when its setting source is off.
 */
export function culpritsAmong(
  context: Context,
  files: readonly Candidate[],
): (agents: Candidate) => Candidate[] {
  if (context.settings.mode !== 'claude-md-or-agents-md') return () => [];
  // The walk passes the home folder, where the user's own file would pass for a project's.
  const own = files.find(
    (file) => file.scope === 'User' && file.kind === 'main' && !whySwitchedOff(context, file),
  );
  const mains = files
    .filter(({ kind, scope }) => kind === 'main' && (scope === 'Project' || scope === 'Local'))
    .filter((file) => file.path !== own?.path && !('exclusion' in open(context, file)));
  return ({ base }) => mains.filter((file) => !file.isNested || file.base === base);
}

export function shadowedBy(
  { host, shown }: Context,
  culprits: readonly Candidate[],
  { text }: SourceText,
): Exclusion {
  const copy = culprits.find(({ path }) => readIfPossible(host, path)?.text.trim() === text.trim());
  if (copy)
    return { reason: `${shown(copy.path)} takes its place, with the same text`, isFault: false };
  const names = culprits.map(({ path }) => shown(path));
  const verb = names.length > 1 ? 'switch' : 'switches';
  return {
    reason: `${listOf(names, CULPRITS_NAMED)} ${verb} it off, as Claude Code reads AGENTS.md only when it finds no CLAUDE.md or CLAUDE.local.md`,
    isFault: true,
  };
}

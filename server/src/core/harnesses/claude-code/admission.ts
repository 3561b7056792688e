import { byDesign, fault } from '../../exclusion';
import { gitRootOf, isReallyWithin, realPathOf, samePath } from '../../files/paths';
import { excludingPattern } from '../../files/patterns';
import { readJson } from '../../files/read-json';
import { readIfPossible, readText } from '../../files/read-text';
import type { Host, SourceText } from '../../host';
import type { Exclusion } from '../../model';
import { nodeAt } from '../../text/json';
import { remember } from '../../text/remember';
import type { Candidate, Scope } from './candidates';
import type { Context } from './context';
import { isEmpty } from './document';

/** A larger file is skipped without a word. */
export const MAX_BYTES = 4 * 1024 * 1024;

const SOURCE_OF = { User: 'user', Project: 'project', Local: 'local' } as const;

export type Opened = { source: SourceText } | { source?: SourceText; exclusion: Exclusion };

/** Whether the user has answered yes to Claude Code's question about this project's imports. */
const allowsExternal = remember(({ host, invocation: { cwd, userRoot } }: Context): boolean => {
  const folder = host.env.CLAUDE_CONFIG_DIR ? userRoot : host.home;
  const state = readJson(host, host.path.join(folder, '.claude.json'));
  if (!state || 'code' in state) return false;
  const project = realPathOf(host, gitRootOf(host, cwd) ?? cwd).replaceAll(host.path.sep, '/');
  return nodeAt(state, 'projects', project, 'hasClaudeMdExternalIncludesApproved')?.value === true;
});

export const isBlocked = (context: Context, scope: Scope, path: string): boolean =>
  scope !== 'User' &&
  !isReallyWithin(context.host, context.invocation.cwd, path) &&
  !allowsExternal(context);

export const OUTSIDE =
  'outside the working folder, which needs your approval in an interactive session';

/** Where a link at the path, or between it and `folder`, leads. */
export function linkTarget(host: Host, folder: string, path: string): string | undefined {
  const direct = host.path.resolve(realPathOf(host, folder), host.path.relative(folder, path));
  const real = realPathOf(host, path);
  return samePath(host, direct, real) || samePath(host, path, real) ? undefined : real;
}

export function whyExcluded(context: Context, scope: Scope, path: string): Exclusion | undefined {
  const { host, settings } = context;
  const pattern = scope === 'Managed' ? undefined : excludingPattern(host, settings.excludes, path);
  return pattern === undefined ? undefined : byDesign(`it matches ${pattern} in claudeMdExcludes`);
}

export function whySwitchedOff(
  context: Context,
  { scope, kind }: Candidate,
): Exclusion | undefined {
  const { disabledBy, sources } = context.invocation;
  const { mode } = context.settings;
  if (disabledBy) return byDesign(`${disabledBy} turns instruction files off`);
  if (scope === 'Managed') return undefined;
  if (mode === 'managed-only' || (mode === 'claude-md' && kind === 'agents'))
    return byDesign(`instructionFiles is "${mode}"`);
  const needed = SOURCE_OF[scope];
  return sources.includes(needed) ? undefined : byDesign(`the setting source "${needed}" is off`);
}

/** The file's text, or why it gives none, whichever setting sources are on. */
export function open(context: Context, { path, scope, kind, base }: Candidate): Opened {
  const { host } = context;
  const excluded = whyExcluded(context, scope, path);
  if (excluded) return { source: readIfPossible(host, path), exclusion: excluded };
  const source = readText(host, path, MAX_BYTES) ?? { error: 'it no longer exists' };
  if ('error' in source)
    return { source: readIfPossible(host, path), exclusion: fault(source.error) };
  const isProjectRule = kind === 'rule' && scope === 'Project';
  if (isProjectRule && linkTarget(host, base, path) && isBlocked(context, scope, path))
    return { source, exclusion: fault(`it is linked to a file ${OUTSIDE}`) };
  return isEmpty(source) ? { source, exclusion: byDesign('it has no text to send') } : { source };
}

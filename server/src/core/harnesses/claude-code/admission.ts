// Whether one file may load: setting sources, exclusions, size, and approval for outside files.
import type { Host } from '../../base/files/host';
import { isReallyWithin, realPathOf, samePath } from '../../base/files/paths';
import { readIfPossible, readText } from '../../base/files/read-text';
import { memoize } from '../../base/memoize';
import { nodeAt, type JsonNode } from '../../base/syntax/json';
import type { SourceText } from '../../base/text/source';
import type { Exclusion } from '../../model/assembly';
import { byDesign, commonFault, fault } from '../../model/input-file';
import { readJson } from '../../config/config-file';
import { excludingPattern } from '../../toolkit/patterns';
import type { Candidate, Scope } from './candidates';
import { isEmpty } from './document';
import type { LaunchContext } from './launch';
import { whyOfMainCheckout } from './repository';

/** A larger file is skipped without a word. */
export const MAX_BYTES = 4 * 1024 * 1024;

/** The extensions that were seen to be imported. A file with none is imported too. */
const TEXT_EXTENSIONS = new Set(
  `adoc asciidoc astro bash bat c cc cfg cjs clj cljc cljs cmake cmd conf config cpp cs css csv cts
  cxx dart diff edn ejs elm env erb erl ex exs f f90 f95 fish for go gql gradle graphql h hbs hpp
  hrl hs htm html hxx ini jade java js json jsx kt kts latex less lhs lock log lua make makefile md
  mjs ml mli mts org patch php pl pm properties proto ps1 pug py pyi pyw r rake rb rs rst sass sbt
  scala scss sh sql svelte swift tex text toml ts tsx txt vue xml yaml yml zsh`.split(/\s+/),
);

type Opened = { source: SourceText } | { source?: SourceText; exclusion: Exclusion };

/** What Claude Code has recorded of the user's answers and habits. */
export const stateOf = memoize(({ host, userRoot }: LaunchContext): JsonNode | undefined => {
  const folder = host.env.CLAUDE_CONFIG_DIR ? userRoot : host.home;
  const state = readJson(host, host.path.join(folder, '.claude.json'));
  return state && !('code' in state) ? state : undefined;
});

/** Whether the user has answered yes to Claude Code's question about this project's imports. */
const allowsExternal = memoize((context: LaunchContext): boolean => {
  const { host, repository } = context;
  const state = stateOf(context);
  const project = repository.main.replaceAll(host.path.sep, '/');
  return nodeAt(state, 'projects', project, 'hasClaudeMdExternalIncludesApproved')?.value === true;
});

export const isBlocked = (context: LaunchContext, scope: Scope, path: string): boolean =>
  scope !== 'user' && !isReallyWithin(context.host, context.cwd, path) && !allowsExternal(context);

export const OUTSIDE =
  'outside the working folder, which needs your approval in an interactive session';

/** Where a link at the path, or between it and `folder`, leads. */
export function linkTarget(host: Host, folder: string, path: string): string | undefined {
  const direct = host.path.resolve(realPathOf(host, folder), host.path.relative(folder, path));
  const real = realPathOf(host, path);
  return samePath(host, direct, real) || samePath(host, path, real) ? undefined : real;
}

export function whyNotText(host: Host, path: string): string | undefined {
  const extension = host.path.extname(path);
  const isText = !extension || TEXT_EXTENSIONS.has(extension.slice(1).toLowerCase());
  return isText ? undefined : `Claude Code does not take ${extension} files for text`;
}

export function whyExcluded(
  context: LaunchContext,
  scope: Scope,
  path: string,
): Exclusion | undefined {
  const { host, settings } = context;
  const pattern = scope === 'managed' ? undefined : excludingPattern(host, settings.excludes, path);
  return pattern === undefined ? undefined : byDesign(`it matches ${pattern} in claudeMdExcludes`);
}

export function whySwitchedOff(
  context: LaunchContext,
  { scope, kind }: Candidate,
): Exclusion | undefined {
  const { disabledBy, sources } = context;
  const { mode } = context.settings;
  if (disabledBy) return byDesign(`${disabledBy} turns instruction files off`);
  if (scope === 'managed') return undefined;
  if (mode === 'managed-only' || (mode === 'claude-md' && kind === 'agents'))
    return byDesign(`instructionFiles is "${mode}"`);
  return sources.includes(scope) ? undefined : byDesign(`the setting source "${scope}" is off`);
}

/** The file's text, or why it gives none, whichever setting sources are on. */
export function open(context: LaunchContext, file: Candidate): Opened {
  const { host, repository } = context;
  const { path, scope, kind, base } = file;
  const excluded =
    whyExcluded(context, scope, path) ??
    (scope === 'project' ? whyOfMainCheckout(host, repository, file) : undefined);
  if (excluded) return { source: readIfPossible(host, path), exclusion: excluded };
  const source = readText(host, path, MAX_BYTES) ?? { error: 'it no longer exists' };
  if ('error' in source)
    return { source: readIfPossible(host, path), exclusion: fault(source.error) };
  const target = kind === 'rule' ? linkTarget(host, base, path) : undefined;
  const notText = target && whyNotText(host, target);
  if (notText)
    return {
      source,
      exclusion: commonFault(`a linked rule goes by its target's name, and ${notText}`),
    };
  if (target && scope === 'project' && isBlocked(context, scope, path)) {
    const exclusion = { ...commonFault(`the link leads ${OUTSIDE}`), awaitsTrust: true };
    return { source, exclusion };
  }
  return isEmpty(source) ? { source, exclusion: byDesign('it has no text to send') } : { source };
}

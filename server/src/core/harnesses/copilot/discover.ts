import type { Host } from '../../base/files/host';
import { listOf } from '../../base/text/wording';
import type { Caching } from '../../contract/caching';
import type { Discovery, Workspace } from '../../contract/harness';
import type { Launch } from '../../contract/launch';
import { discoveryContext } from '../../toolkit/context';
import { docsFolderFor, factsOf, mergedConfig, soleRelease } from '../../toolkit/summaries';
import { assemble } from './assemble';
import { check, quickFixes } from './check';
import { resolveLaunch } from './launch';
import { NAME, RELEASE } from './locations';
import { findRules } from './rules';

/** The files are read on each turn, but a repository's history does not show edits made in a chat. */
const CACHING: Caching = {
  cost: `${NAME} reads its files for every request, so a change costs a chat that is under way its cache.`,
  isMild: true,
  zones: {
    stable:
      'The same while the files and what is attached stay the same. Matching rules come first, so attaching another kind of file loses the cache for the whole chat. The next cache mark follows the id of the session, so a new chat does not reuse it.',
    volatile: 'Differs between chats. Within one, it is cached like the rest.',
  },
};

export function discover(host: Host, { folder }: Workspace, launch: Launch): Discovery {
  const context = resolveLaunch(discoveryContext(host, folder, launch), launch);
  const { rules, unread } = findRules(context);
  const assembly = assemble(context, rules, unread);

  const { options, settings, roots, attached, findings, shown } = context;
  return {
    release: soleRelease(RELEASE, launch),
    config: settings.isLive
      ? { path: settings.paths.at(-1), reason: "the editor's settings, as they are now" }
      : mergedConfig(settings.paths, shown),
    model: options.model,
    facts: factsOf({
      Model: options.model,
      Mode: options.mode,
      Folders: roots.length > 1 ? listOf(roots.map(shown), 3) : undefined,
      Attached: listOf(attached.map(shown), 3) || 'no file',
    }),
    findings,
    caching: CACHING,
    adjustableLimits: [],
    onDemandFolder: (file) => docsFolderFor(context, file),
    assemble: () => assembly,
    check: (prompt) => check(context, rules, prompt),
    quickFixes: (prompt, finding) => quickFixes(context, prompt, finding),
  };
}

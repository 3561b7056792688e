// The files that are attached whatever the request, and the AGENTS.md files that are only listed.
import { ignoreTestBelow } from '../../base/files/git-ignore';
import { filesInAnyCase, isSamePlace } from '../../base/files/paths';
import { REACHES, searchOnce } from '../../base/files/project-folders';
import { readText } from '../../base/files/read-text';
import { walkFolders } from '../../base/files/walk';
import type { Exclusion } from '../../model/assembly';
import { byDesign, fault } from '../../model/input-file';
import type { FileUse } from '../../toolkit/input-files';
import { whyAbove, type LaunchContext } from './launch';
import { AGENTS_FILE, OWN_FILE } from './locations';

/** With its text, or else with the reason why it is not read. */
export function useOf({ host, scopeOf }: LaunchContext, path: string, off?: Exclusion): FileUse {
  const [source, scope] = [readText(host, path) ?? { error: 'it does not exist' }, scopeOf(path)];
  if ('error' in source) return { path, scope, exclusion: off ?? fault(source.error) };
  return {
    path,
    source,
    scope,
    exclusion: off && !source.text.trim() ? byDesign(off.reason) : off,
  };
}

/** `own` are the copilot-instructions.md files, which come before the `shared` ones. */
export function findMainFiles(context: LaunchContext): { own: FileUse[]; shared: FileUse[] } {
  const { host, roots, passedOver, whyOff, shown } = context;
  const filesAt = (bases: readonly string[], inner: string, name: string, off?: Exclusion) =>
    bases.flatMap((base) =>
      filesInAnyCase(host, host.path.join(base, inner, name)).map((path) =>
        useOf(context, path, off ?? (passedOver.includes(base) ? whyAbove(context) : undefined)),
      ),
    );
  const asUri = ({ path }: FileUse): string => encodeURI(path.replaceAll(host.path.sep, '/'));
  const sorted = (files: FileUse[]) => files.sort((a, b) => asUri(a).localeCompare(asUri(b), 'en'));
  const bases = [...roots, ...passedOver];
  const ownOff = whyOff('github.copilot.chat.codeGeneration.useInstructionFiles');
  const claudeOff = whyOff('chat.useClaudeMdFile');
  // No other agent reads this one, so it is hardly meant to be off.
  const own = sorted(
    filesAt(bases, '.github', OWN_FILE, ownOff && { ...ownOff, mayBeMeant: false }),
  );
  const shared = sorted([
    ...filesAt(bases, '', AGENTS_FILE, whyOff('chat.useAgentsMdFile')),
    ...filesAt(bases, '', 'CLAUDE.md', claudeOff),
    ...filesAt(bases, '', 'CLAUDE.local.md', claudeOff),
    ...filesAt([...new Set([...bases, host.home])], '.claude', 'CLAUDE.md', claudeOff),
  ]);

  const isLink = ({ path }: FileUse): boolean => host.files.stat(path)?.isLink === true;
  const targets = [...own, ...shared].filter((file) => !file.exclusion && !isLink(file));
  function unlessLinked(file: FileUse): FileUse {
    const target = isLink(file) && targets.find(({ path }) => isSamePlace(host, path, file.path));
    if (!target) return file;
    return { ...file, exclusion: byDesign(`it is a link to ${shown(target.path)}, which is sent`) };
  }
  return { own: own.map(unlessLinked), shared: shared.map(unlessLinked) };
}

/** Every AGENTS.md that the editor's file search finds, those at the top last. */
export function findNestedFiles(context: LaunchContext): FileUse[] {
  const { host, folders, whyOff } = context;
  if (whyOff('chat.useAgentsMdFile') ?? whyOff('chat.useNestedAgentsMdFiles')) return [];
  const search = (root: string): string[] => {
    const ignores = ignoreTestBelow(host, root, []);
    const { paths } = walkFolders(host, root, {
      maxFolders: REACHES.deep.folders,
      skips: (name, parent) =>
        ['.git', 'node_modules'].includes(name) || ignores(parent, name, true),
    });
    return [...paths.slice(1), root]
      .flatMap((folder) => filesInAnyCase(host, host.path.join(folder, AGENTS_FILE)))
      .filter((path) => !ignores(host.path.dirname(path), host.path.basename(path), false));
  };
  const paths = folders.flatMap((root) =>
    searchOnce(host, [AGENTS_FILE, root], () => search(root)),
  );
  return [...new Set(paths)].map((path) => useOf(context, path));
}

// Which instruction files load at the start, which once a file is read, and why the rest do not.
import { isWithin, realPathOf } from '../../base/files/paths';
import type { SourceText } from '../../base/text/source';
import { capitalise } from '../../base/text/wording';
import type { Exclusion } from '../../model/assembly';
import type { Finding } from '../../model/finding';
import { byDesign } from '../../model/input-file';
import type { FileUse } from '../../toolkit/input-files';
import { withMissedImports } from '../../toolkit/missed-imports';
import { loadsOnRead } from '../../toolkit/rule-folders';
import { open, OUTSIDE, whySwitchedOff } from './admission';
import type { Candidate } from './candidates';
import { headerOf } from './header';
import { IMPORT_SYNTAX, importerFor, type LoadedFile } from './imports';
import type { LaunchContext } from './launch';
import { coversFile, globsOf } from './scoping';
import { shadowedBy, shadowingFiles } from './shadowing';

export interface Instructions {
  readonly atStart: readonly LoadedFile[];
  /** For each file that the agent reads, what follows the tool's result. */
  readonly onRead: readonly { readonly read: string; readonly files: readonly LoadedFile[] }[];
  readonly unsent: readonly FileUse[];
  /** The paths of the AGENTS.md files that another file switches off. */
  readonly shadowed: ReadonlySet<string>;
}

/** Each file that a rule leads to is scoped by its own `paths`, not by its importer's. */
const isScoped = ({ top, source }: LoadedFile): boolean =>
  top.kind === 'rule' && globsOf(source).length > 0;

/** The hook's `memory_type` and `load_reason`, then the importer. */
function notesOf({ shown }: LaunchContext, loaded: LoadedFile): string[] {
  const { top, importer } = loaded;
  const imported = importer === undefined ? [] : [`imported by ${shown(importer)}`];
  const type = capitalise(top.scope);
  if (isScoped(loaded)) return [type, 'path_glob_match', ...imported];
  if (importer !== undefined) return [type, 'include', ...imported];
  return [type, top.isNested ? 'nested_traversal' : 'session_start'];
}

export function useOf(context: LaunchContext, loaded: LoadedFile): FileUse {
  const { path, source, links, top } = loaded;
  return { path, source, links, scope: top.scope, notes: notesOf(context, loaded) };
}

/** The user's rules; each nested folder, with its scoped rules last; the project's; AGENTS.md. */
function inOrderOfArrival(waiting: readonly LoadedFile[]): LoadedFile[] {
  const stage = ({ top }: LoadedFile): number => {
    if (top.scope === 'managed' || top.scope === 'user') return 0;
    return top.kind === 'agents' ? 3 : top.isNested ? 1 : 2;
  };
  const depth = ({ top }: LoadedFile): number => (top.isNested ? top.base.length : 0);
  return waiting.toSorted(
    (a, b) =>
      stage(a) - stage(b) || depth(a) - depth(b) || Number(isScoped(a)) - Number(isScoped(b)),
  );
}

function unreadableScope({ path, source, top }: LoadedFile): Finding[] {
  const { fault, bodyStart } = headerOf(source);
  if (top.kind !== 'rule' || !fault || !/^paths:/m.test(source.text.slice(0, bodyStart))) return [];
  const message = `The front matter cannot be read, so this rule loads whatever its paths: ${fault.error}. Put each pattern in quotes.`;
  return [{ code: 'invalid-config', severity: 'warning', path, span: fault.span, message }];
}

/** Files that load later are expanded too, so that their imports are linked and checked. */
export function loadInstructions(
  context: LaunchContext,
  files: readonly Candidate[],
): Instructions {
  const { host, reads, findings, shown } = context;
  const importer = importerFor(context);
  const shadowingOf = shadowingFiles(context, files);
  const passedOver: FileUse[] = [];
  const shadowed = new Set<string>();

  function load(file: Candidate, seen: Set<string>): LoadedFile[] {
    const { path, scope, kind } = file;
    const skip = (exclusion: Exclusion, source?: SourceText): LoadedFile[] => {
      passedOver.push({ path, source, exclusion, scope, notes: [capitalise(scope)] });
      return [];
    };
    const opened = open(context, file);
    const switchedOff = whySwitchedOff(context, file);
    if ('exclusion' in opened) return skip(switchedOff ?? opened.exclusion, opened.source);
    if (switchedOff) return skip(switchedOff, opened.source);
    const shadowing = kind === 'agents' ? shadowingOf(file) : [];
    if (shadowing.length > 0) {
      shadowed.add(path);
      return skip(shadowedBy(context, shadowing, opened.source), opened.source);
    }
    if (seen.has(realPathOf(host, path)))
      return skip(byDesign('it is read already'), opened.source);
    return importer.expand(file, opened.source, seen);
  }

  const seen = new Set<string>();
  const early = files.filter(({ isNested }) => !isNested).flatMap((file) => load(file, seen));
  // Any nested folder may be the first to be entered, so none counts on another's imports.
  const nested = files
    .filter(({ isNested }) => isNested)
    .flatMap((file) => load(file, new Set(seen)));
  const atStart = early.filter((loaded) => !isScoped(loaded));
  const waiting = inOrderOfArrival([...early.filter(isScoped), ...nested]);

  const sent = new Set(atStart.map(({ realPath }) => realPath));
  const onRead = reads.map((read) => ({
    read,
    files: waiting.filter((loaded) => {
      const { top, source, realPath } = loaded;
      const isDue = isScoped(loaded)
        ? coversFile(host, source, top.base, read)
        : isWithin(host, top.base, read);
      return isDue && !sent.has(realPath) && sent.add(realPath);
    }),
  }));

  const all = [...atStart, ...waiting];
  const byRealPath = new Map(all.toReversed().map((loaded) => [loaded.realPath, loaded]));
  /** A file that is imported or linked loses nothing by being passed over. */
  function unlessItArrives(file: FileUse): FileUse {
    const realPath = realPathOf(host, file.path);
    const same = byRealPath.get(realPath);
    if (same) return { ...file, exclusion: byDesign(`it is the same file as ${shown(same.path)}`) };
    // The import has the finding.
    return importer.blocked.has(realPath)
      ? { ...file, exclusion: byDesign(`it is ${OUTSIDE}`) }
      : file;
  }
  const failures = importer.findingsBeside(new Set(atStart.map(({ realPath }) => realPath)));
  findings.push(
    ...withMissedImports(context, all, failures, IMPORT_SYNTAX),
    ...[...byRealPath.values()].flatMap(unreadableScope),
  );
  return {
    atStart,
    onRead,
    shadowed,
    unsent: [
      ...waiting.map((loaded) => {
        const { top, source } = loaded;
        const folder = top.isNested ? shown(top.base) : undefined;
        const exclusion = loadsOnRead(folder, isScoped(loaded) ? globsOf(source) : []);
        const file = { ...useOf(context, loaded), exclusion };
        return sent.has(loaded.realPath) ? unlessItArrives(file) : file;
      }),
      ...[...passedOver, ...importer.unsent].map(unlessItArrives),
    ],
  };
}

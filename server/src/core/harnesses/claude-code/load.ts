import { byDesign } from '../../exclusion';
import { isWithin, realPathOf } from '../../files/paths';
import type { Finding } from '../../finding';
import type { SourceText } from '../../host';
import type { Exclusion } from '../../model';
import { abbreviate, listOf } from '../../text/wording';
import { open, OUTSIDE, whySwitchedOff } from './admission';
import type { Candidate } from './candidates';
import type { Context, Unsent } from './context';
import { headerOf } from './header';
import { importerFor, type Entry } from './imports';
import { coversFile, globsOf } from './scoping';
import { culpritsAmong, shadowedBy } from './shadowing';

const PATTERNS_NAMED = 4;
const LONGEST_PATTERN = 80;

export interface Instructions {
  readonly atStart: readonly Entry[];
  /** For each file that the agent reads, what follows the tool's result. */
  readonly onRead: readonly { readonly read: string; readonly entries: readonly Entry[] }[];
  readonly unsent: readonly Unsent[];
  /** The paths of the AGENTS.md files that another file switches off. */
  readonly shadowed: ReadonlySet<string>;
  readonly findings: readonly Finding[];
}

/** Each file that a rule leads to is scoped by its own `paths`, not by its importer's. */
const isScoped = ({ top, source }: Entry): boolean =>
  top.kind === 'rule' && globsOf(source).length > 0;

/** The hook's `memory_type` and `load_reason`, then the importer. */
export function notesOf({ shown }: Context, entry: Entry): string[] {
  const { top, importer } = entry;
  const imported = importer === undefined ? [] : [`imported by ${shown(importer)}`];
  if (isScoped(entry)) return [top.scope, 'path_glob_match', ...imported];
  if (importer !== undefined) return [top.scope, 'include', ...imported];
  return [top.scope, top.isNested ? 'nested_traversal' : 'session_start'];
}

function deferral({ shown }: Context, entry: Entry): Exclusion {
  const { top, source } = entry;
  const globs = isScoped(entry) ? globsOf(source) : [];
  const named = globs.map((glob) => abbreviate(glob, LONGEST_PATTERN));
  const place = top.isNested ? ` in ${shown(top.base)}/` : '';
  const matching =
    named.length > 0
      ? ` that matches ${named.length > 1 ? 'one of ' : ''}${listOf(named, PATTERNS_NAMED)}`
      : '';
  const reason = `it loads when the agent reads a file${place}${matching}`;
  return { reason, isFault: false, isDeferred: true };
}

/** The user's rules; each nested folder, with its scoped rules last; the project's; AGENTS.md. */
function inOrderOfArrival(waiting: readonly Entry[]): Entry[] {
  const stage = ({ top }: Entry): number => {
    if (top.scope === 'Managed' || top.scope === 'User') return 0;
    return top.kind === 'agents' ? 3 : top.isNested ? 1 : 2;
  };
  const depth = ({ top }: Entry): number => (top.isNested ? top.base.length : 0);
  return waiting.toSorted(
    (a, b) =>
      stage(a) - stage(b) || depth(a) - depth(b) || Number(isScoped(a)) - Number(isScoped(b)),
  );
}

function unreadableScope({ path, source, top }: Entry): Finding[] {
  const { fault, bodyStart } = headerOf(source);
  if (top.kind !== 'rule' || !fault || !/^paths:/m.test(source.text.slice(0, bodyStart))) return [];
  const message = `The front matter cannot be read, so this rule loads whatever its paths: ${fault.error}. Put each pattern in quotes.`;
  return [{ code: 'invalid-config', severity: 'warning', path, span: fault.span, message }];
}

/** Files that load later are expanded too, so that their imports are linked and checked. */
export function loadInstructions(context: Context, files: readonly Candidate[]): Instructions {
  const { host, invocation, shown } = context;
  const importer = importerFor(context);
  const culpritsOf = culpritsAmong(context, files);
  const passedOver: Unsent[] = [];
  const shadowed = new Set<string>();

  function load(file: Candidate, seen: Set<string>): Entry[] {
    const { path, scope, kind } = file;
    const skip = (exclusion: Exclusion, source?: SourceText): Entry[] => {
      passedOver.push({ path, source, exclusion, notes: [scope] });
      return [];
    };
    const opened = open(context, file);
    const switchedOff = whySwitchedOff(context, file);
    if ('exclusion' in opened) return skip(switchedOff ?? opened.exclusion, opened.source);
    if (switchedOff) return skip(switchedOff, opened.source);
    const culprits = kind === 'agents' ? culpritsOf(file) : [];
    if (culprits.length > 0) {
      shadowed.add(path);
      return skip(shadowedBy(context, culprits, opened.source), opened.source);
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
  const atStart = early.filter((entry) => !isScoped(entry));
  const waiting = inOrderOfArrival([...early.filter(isScoped), ...nested]);

  const sent = new Set(atStart.map(({ realPath }) => realPath));
  const onRead = invocation.reads.map((read) => ({
    read,
    entries: waiting.filter((entry) => {
      const { top, source, realPath } = entry;
      const isDue = isScoped(entry)
        ? coversFile(host, source, top.base, read)
        : isWithin(host, top.base, read);
      return isDue && !sent.has(realPath) && sent.add(realPath);
    }),
  }));

  const all = [...atStart, ...waiting];
  const byRealPath = new Map(all.toReversed().map((entry) => [entry.realPath, entry]));
  /** A file that is imported or linked loses nothing by being passed over. */
  function unlessItArrives(file: Unsent): Unsent {
    const realPath = realPathOf(host, file.path);
    const same = byRealPath.get(realPath);
    if (same) return { ...file, exclusion: byDesign(`it is the same file as ${shown(same.path)}`) };
    // The import has the finding.
    return importer.blocked.has(realPath)
      ? { ...file, exclusion: byDesign(`it is ${OUTSIDE}`) }
      : file;
  }
  return {
    atStart,
    onRead,
    shadowed,
    unsent: [
      ...waiting.map((entry) => {
        const { path, source, links } = entry;
        const notes = notesOf(context, entry);
        const file = { path, source, links, notes, exclusion: deferral(context, entry) };
        return sent.has(entry.realPath) ? unlessItArrives(file) : file;
      }),
      ...[...passedOver, ...importer.unsent].map(unlessItArrives),
    ],
    findings: [
      ...importer.findingsBeside(new Set(atStart.map(({ realPath }) => realPath))),
      ...[...byRealPath.values()].flatMap(unreadableScope),
    ],
  };
}

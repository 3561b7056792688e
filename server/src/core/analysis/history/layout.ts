import { omitted } from '../../model/input-file';
import type { Assembly, InputFile } from '../../model/assembly';
import { bodyText } from '../../model/render';
import { boundaryIn, sentSpans, contributionsOf } from '../../model/queries';
import { partsOf, type FilePart } from './parts';

/** What one part keeps through edits, new titles and moves. */
export type SectionId = symbol;

export interface LayoutEntry {
  readonly path: string;
  readonly part: FilePart;
  readonly sectionId: SectionId;
}

export interface FileLayout {
  readonly file: InputFile;
  /** A change before this offset changes the cached part of the prompt. */
  readonly cachedEnd: number;
  readonly entries: readonly LayoutEntry[];
}

/** The files that are in one prompt, by path. */
export type PromptLayout = ReadonlyMap<string, FileLayout>;

/** A part that came, went, changed, or moved to another file. */
export interface Edit {
  readonly sectionId: SectionId;
  readonly before?: LayoutEntry;
  readonly after?: LayoutEntry;
}

type Unfollowed = Omit<LayoutEntry, 'sectionId'>;

const MAX_PAIRS = 2500;

/** From the surest sign that two parts are one to the least. An empty key matches nothing. */
const KEYS: readonly ((entry: Unfollowed) => string)[] = [
  ({ path, part }) => `${path}\n${part.text}`,
  ({ part }) => part.text,
  ({ path, part }) => `${path}\n${part.title}`,
  ({ path, part }) => `${path}\n${part.key}`,
  ({ part }) => part.title,
];

const bodyLines = ({ part }: Unfollowed): string[] =>
  part.text
    .split('\n')
    .slice(part.title ? 1 : 0)
    .filter((line) => line.trim());

/** Whether half the lines are the same, as under a heading that was reworded. */
function areAlike(a: Unfollowed, b: Unfollowed): boolean {
  const [earlier, later] = [new Set(bodyLines(a)), bodyLines(b)];
  const shared = later.filter((line) => earlier.has(line)).length;
  return shared > 0 && 2 * shared >= Math.max(earlier.size, later.length);
}

/** Takes from `old` the entry that each of `fresh` continues. */
function match(old: Set<LayoutEntry>, fresh: readonly Unfollowed[]): Map<Unfollowed, LayoutEntry> {
  const found = new Map<Unfollowed, LayoutEntry>();
  function pairBy(pick: (entry: Unfollowed) => LayoutEntry | undefined): void {
    for (const entry of fresh) {
      const earlier = found.has(entry) ? undefined : pick(entry);
      if (earlier && old.delete(earlier)) found.set(entry, earlier);
    }
  }
  for (const keyOf of KEYS) {
    const waiting = new Map<string, LayoutEntry[]>();
    for (const entry of [...old].reverse()) {
      const key = keyOf(entry);
      if (key && !waiting.get(key)?.push(entry)) waiting.set(key, [entry]);
    }
    pairBy((entry) => waiting.get(keyOf(entry))?.pop());
  }
  if (old.size * (fresh.length - found.size) <= MAX_PAIRS) {
    pairBy((entry) => [...old].find((earlier) => areAlike(earlier, entry)));
  }
  return found;
}

/** A cut's marker may state the file's length, so a boundary line below a cut protects nothing. */
function cachedEndOf(assembly: Assembly, file: InputFile): number {
  if (sentSpans(assembly, file.path, 'stable').length === 0) return 0;
  const boundary = boundaryIn(assembly, file.path)?.span.start ?? Infinity;
  return omitted(file, 'limit').some(({ start }) => start < boundary) ? Infinity : boundary;
}

/** Any file but instructions is one part: the little that the model gets of it. */
function partsIn(assembly: Assembly, { path, role, source }: InputFile): readonly FilePart[] {
  if (source && role === 'instructions') return partsOf(source);
  const text = contributionsOf(assembly, path)
    .map(({ section }) => bodyText(section))
    .join();
  const end = source?.text.length ?? 0;
  return [{ title: '', key: '', start: 0, end, movableFrom: end, isLog: false, text }];
}

/** The layout of a prompt, with each part under the id that it had in an earlier one. */
export function follow(
  earlier: PromptLayout,
  assembly: Assembly,
): { layout: PromptLayout; edits: Edit[] } {
  const files = assembly.files.filter(
    ({ path, source }) => source && contributionsOf(assembly, path).length > 0,
  );
  const isSame = ({ path, source }: InputFile): boolean =>
    earlier.get(path)?.file.source?.text === source?.text;
  const unchanged = new Set(files.filter(isSame).map(({ path }) => path));
  const old = new Set(
    [...earlier].flatMap(([path, { entries }]) => (unchanged.has(path) ? [] : entries)),
  );
  const fresh = new Map(
    files
      .filter(({ path }) => !unchanged.has(path))
      .map((file) => [file, partsIn(assembly, file).map((part) => ({ path: file.path, part }))]),
  );
  const found = match(old, [...fresh.values()].flat());

  const edits: Edit[] = [...old].map((before) => ({ sectionId: before.sectionId, before }));
  function withId(entry: Unfollowed): LayoutEntry {
    const before = found.get(entry);
    const after = { ...entry, sectionId: before?.sectionId ?? Symbol() };
    const isEdited = before?.path !== after.path || before.part.text !== after.part.text;
    if (isEdited) edits.push({ sectionId: after.sectionId, before, after });
    return after;
  }
  const fileLayouts = files.map((file): [string, FileLayout] => {
    const entries = fresh.get(file)?.map(withId) ?? earlier.get(file.path)?.entries ?? [];
    return [file.path, { file, cachedEnd: cachedEndOf(assembly, file), entries }];
  });
  return { layout: new Map(fileLayouts), edits };
}

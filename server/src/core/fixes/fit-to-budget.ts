import type { Finding } from '../finding';
import type { Subject } from '../inspect';
import type { InputFile } from '../model';
import { runRules } from '../rules';
import { fileAt, markerOf } from '../sent';
import { redact } from '../secrets';
import { lineEndOf } from '../text/lines';
import { outlineOf } from '../text/markdown';
import { measure } from '../text/measure';
import { indexAfter, textAt } from '../text/spans';
import { abbreviate, countOf, listOf } from '../text/wording';
import { sum, tokensOf } from '../tokens';
import { inOrder, isMovable, labelled, type Excerpt } from './excerpt';
import { clashes, fewestSections, gainOf, type Candidate } from './fewest-sections';
import { disabledFix, insertion, type FileEdit, type Fix } from './fix';
import { importsFile, pointerFor, whyFolderUnusable } from './out-of-prompt';
import {
  afterwards,
  subjectAfter,
  tryOut,
  whatRemainsCut,
  whyNewlyCut,
  whyStillCached,
} from './proof';
import { ruleLinesOf } from './rule-lines';
import { boundaryLines, isFileTitle, tidyUnits } from './units';

const FIT = 'Fit to budget';
const MOST_SECTIONS = 12;
/** A harness may keep room in reserve, and a pointer's length is known only once its file is named. */
const MARGINS = [0, 80, 400];

/** Files that together are over a limit. */
type Overrun = NonNullable<Finding['overrun']>;

interface Section extends Candidate {
  readonly title: string;
  readonly folder: string;
  readonly excerpt: Excerpt;
}

function sectionsOf(subject: Subject, path: string, unit: Overrun['unit']): Section[] {
  const file = fileAt(subject.assembly, path);
  const folder = file && isMovable(file) ? subject.discovery.onDemandFolder?.(file) : undefined;
  if (!file?.source || folder === undefined) return [];
  const { source } = file;
  const outline = outlineOf(source);
  const rules = ruleLinesOf(source);
  const boundaries = boundaryLines(source, markerOf(subject.assembly));
  const size = (text: string): number =>
    unit === 'tokens' ? tokensOf(subject).count(text) : measure(text, unit);
  return outline.headings.flatMap((heading) => {
    const { title, start, end } = heading;
    const excerpt = { file, source, units: tidyUnits(source, [heading], undefined) };
    const [text = ''] = excerpt.units.map((span) => textAt(source.text, span));
    const isSplit = boundaries.some((line) => start < line.start && line.start < end);
    if (isFileTitle(outline, heading) || isSplit || importsFile(excerpt)) return [];
    const gain = size(text) - size(pointerFor(subject, folder, title).text + lineEndOf(text));
    const ruleCount = indexAfter(rules, end) - indexAfter(rules, start);
    return { path, start, end, title, folder, excerpt, gain, rules: ruleCount };
  });
}

/** A file's own limit comes first, since what that cuts anyway frees nothing of a shared one. */
function overrunsOf({ assembly }: Subject, file: InputFile): Overrun[] {
  const pool = file.cutBy;
  const sharers = assembly.files.filter(
    ({ path, cutBy }) =>
      path === file.path ||
      (pool && (cutBy === pool || pool.spenders.some((each) => each.path === path))),
  );
  const own = sharers.flatMap(({ path, budget }): Overrun[] =>
    budget && budget.used > budget.limit.value && budget.limit !== pool?.limit
      ? [{ paths: [path], excess: budget.used - budget.limit.value, unit: budget.limit.unit }]
      : [],
  );
  if (!pool) return own;
  const excess = pool.used - pool.limit.value + sum(own.map((each) => each.excess));
  return [...own, { paths: sharers.map(({ path }) => path), excess, unit: pool.limit.unit }];
}

function choose(
  subject: Subject,
  overruns: readonly Overrun[],
  margin: number,
): Section[] | undefined {
  const chosen: Section[] = [];
  for (const { paths, excess, unit } of overruns) {
    const free = paths
      .flatMap((path) => sectionsOf(subject, path, unit))
      .filter((section) => !clashes(section, chosen));
    const freed = gainOf(chosen.filter(({ path }) => paths.includes(path)));
    const more = fewestSections(free, excess + margin - freed, MOST_SECTIONS);
    if (!more) return undefined;
    chosen.push(...more);
  }
  return chosen.sort((a, b) => a.path.localeCompare(b.path, 'en') || a.start - b.start);
}

/** Each section gets a file of its own, so that the agent reads only what it needs. */
function changesFor(subject: Subject, sections: readonly Section[]): FileEdit[] {
  const created: FileEdit[] = [];
  const shortened = new Map<string, FileEdit>();
  const isTaken = (path: string): boolean =>
    created.some((each) => each.path === path) || subject.host.files.stat(path) !== undefined;
  for (const { path, title, folder, excerpt } of sections) {
    const { source, units } = excerpt;
    const lineEnd = lineEndOf(source.text);
    const pointer = pointerFor(subject, folder, title, isTaken);
    created.push({ path: pointer.path, edits: [insertion(0, labelled(excerpt, lineEnd))] });
    const own = units.map((span) => ({ span, text: pointer.text + lineEnd }));
    const edits = inOrder([...(shortened.get(path)?.edits ?? []), ...own]);
    shortened.set(path, { path, source, edits });
  }
  return [...created, ...shortened.values()];
}

function isCured(after: Subject, { code, path, match, overrun }: Finding): boolean {
  if (!overrun) return fileAt(after.assembly, path)?.status === 'whole';
  const isShared = overrun.paths.length > 1;
  return !runRules(after).some(
    (left) => left.code === code && left.match === match && (isShared || left.path === path),
  );
}

function proved(subject: Subject, sections: readonly Section[], changes: FileEdit[]): Fix {
  const trial = tryOut(subject, changes);
  const fault =
    sections.map(({ folder }) => whyFolderUnusable(subject, folder)).find(Boolean) ??
    whyNewlyCut(trial) ??
    whyStillCached(trial);
  if (fault) return disabledFix(FIT, fault);
  const names = sections.map(({ title }) => `"${abbreviate(redact(title), 30)}"`);
  const files = [...new Set(sections.map(({ excerpt }) => excerpt.file.title))];
  const rules = sum(sections.map((section) => section.rules));
  const price =
    rules > 0 ? `takes ${countOf(rules, 'rules')} along, as the rest is too little; ` : '';
  const outcome = price + whatRemainsCut(afterwards(trial));
  return {
    title: `${FIT}: move ${listOf(names, 4)} out of ${listOf(files)} (${outcome})`,
    changes,
  };
}

/** Moves few whole sections out of the prompt, sparing those with rules, so that the rest fits. */
export function fitToBudget(subject: Subject, finding: Finding, file: InputFile): Fix[] {
  if (!isMovable(file) || subject.discovery.onDemandFolder?.(file) === undefined) return [];
  const overruns = finding.overrun ? [finding.overrun] : overrunsOf(subject, file);
  if (overruns.length === 0) return [];
  for (const margin of MARGINS) {
    const sections = choose(subject, overruns, margin);
    if (!sections) break;
    const changes = changesFor(subject, sections);
    if (isCured(subjectAfter(subject, changes), finding))
      return [proved(subject, sections, changes)];
  }
  return [
    disabledFix(
      FIT,
      `Moving whole sections, up to ${MOST_SECTIONS} of them, would not free enough.`,
    ),
  ];
}

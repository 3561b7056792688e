import { encodingFault } from '../files/encoding';
import { readText } from '../files/read-text';
import type { SourceText } from '../host';
import { omitted } from '../input-file';
import type { Subject } from '../inspect';
import { SESSION_NAMES } from '../model';
import { pathInProject } from '../project-file';
import { fileAt, markerOf, sentSpans } from '../sent';
import { isBlank, lineEndOf, linesOf } from '../text/lines';
import { overlaps, textAt, type Span } from '../text/spans';
import { sizeOf, textOf } from '../text/traced';
import { countOf, listOf } from '../text/wording';
import { sum } from '../tokens';
import { inOrder, labelled, removal, type Excerpt } from './excerpt';
import { atAPrice, disabledFix, edited, insertion, type FileEdit, type Fix } from './fix';
import {
  isAnySent,
  isRead,
  tryOut,
  whyExposed,
  whyNewlyCut,
  whyStillCached,
  type Trial,
} from './proof';
import { BROKEN_PROJECT_FILE, setOptions } from './project-edits';
import { boundaryLines } from './units';

const MOVE = 'Move below the cache boundary';
const MOVE_FILE = 'Move the whole file below the cache boundary';

/** The line ends that leave one blank line after the text. */
function gapAfter(text: string, lineEnd: string): string {
  if (isBlank(text)) return text === '' || text.endsWith('\n') ? '' : lineEnd;
  const present = text.slice(text.trimEnd().length).split('\n').length - 1;
  return lineEnd.repeat(Math.max(text.endsWith('\n') ? 0 : 1, 2 - present));
}

/** Why the text that landed at the end of `path` does not all reach the model. */
function whyNotDelivered({ outcomes }: Trial, path: string, landed: Span): string | undefined {
  const files = outcomes.flatMap(({ after }) => fileAt(after, path) ?? []);
  const [first] = files;
  if (first && !files.some(isRead))
    return `${first.title} is not sent: ${first.exclusion?.reason}.`;
  const short = files.find((file) =>
    omitted(file, 'limit', 'filtered').some((span) => overlaps(span, landed)),
  );
  return short && `The text would not reach the model from the end of ${short.title}.`;
}

function attempt(
  subject: Subject,
  excerpt: Excerpt,
  place: FileEdit,
  lead: string,
  setUp: readonly FileEdit[] = [],
): Fix {
  const { file, source, units } = excerpt;
  const { path } = place;
  const removals = inOrder(units.map((unit) => removal(source, unit)));
  const isOwnFile = file.path === path;
  const rest = isOwnFile ? { ...place, edits: removals } : place;
  const restText = textOf(edited(rest));
  const lineEnd = lineEndOf(place.source?.text || source.text);
  const moved = labelled(excerpt, lineEnd, lead ? undefined : restText.match(/^#+ .*/gm)?.at(-1));
  const added = gapAfter(restText, lineEnd) + lead.replaceAll('\n', lineEnd) + moved;
  const destination = {
    ...rest,
    edits: [...rest.edits, insertion(place.source?.text.length ?? 0, added)],
  };
  const changes = isOwnFile
    ? [destination]
    : [destination, ...setUp, { path: file.path, source, edits: removals }];

  const trial = tryOut(subject, changes);
  const end = sizeOf(edited(destination));
  const landed = { start: end - moved.length, end };
  const fault =
    whyExposed(trial, file, path) ??
    whyStillCached(trial) ??
    whyNotDelivered(trial, path, landed) ??
    whyNewlyCut(trial, (markerOf(subject.assembly)?.length ?? 0) + lineEnd.length);
  if (fault) return disabledFix(MOVE, fault);

  const losers = trial.outcomes
    .filter(
      ({ before, after }) =>
        isAnySent(before, file.path, units) && !isAnySent(after, path, [landed]),
    )
    .map(({ session }) => SESSION_NAMES[session]);
  const lineCount = sum(units.map((unit) => textAt(source.text, unit).trim().split('\n').length));
  const what = lineCount > 1 ? `: ${countOf(lineCount, 'lines')}` : '';
  const where = isOwnFile ? '' : `, in ${subject.host.path.basename(path)}`;
  const loss = losers.length > 0 ? ` (${listOf(losers)} will no longer get it)` : '';
  const fix = { title: MOVE + what + where + loss, changes, isPreferred: true };
  return atAPrice(fix, subject.discovery.volatilePlace?.priceFor?.(file));
}

/** Whether text added to the end of the file would be volatile with no new boundary line. */
function endsVolatile({ discovery }: Subject, path: string): boolean {
  const assembly = discovery.assemble('main');
  const origin = assembly.boundary?.origin;
  return (
    origin !== undefined &&
    (origin.path === path || sentSpans(assembly, path, 'stable').length === 0)
  );
}

/** Moves the text to the end of the harness's volatile place. Nothing where it has none. */
export function moveBelowBoundary(subject: Subject, excerpt: Excerpt): Fix[] {
  const { path, option } = subject.discovery.volatilePlace ?? {};
  if (path === undefined) return [];
  const name = subject.host.path.basename(path);
  const source = readText(subject.host, path);
  const unusable = (cause: string): Fix[] => [
    disabledFix(MOVE, `${name} cannot take it: ${cause}.`),
  ];
  if (source && 'error' in source) return unusable(source.error);
  const fault = source && encodingFault(source);
  if (fault) return unusable(fault);

  const place = { path, source, edits: [] };
  if (option !== undefined) {
    const setUp = setOptions(subject, {
      [option]: pathInProject(subject.host, subject.project, path),
    });
    return [
      setUp
        ? attempt(subject, excerpt, place, '', [setUp])
        : disabledFix(MOVE, BROKEN_PROJECT_FILE),
    ];
  }
  const line = markerOf(subject.assembly);
  if (line === undefined || endsVolatile(subject, path))
    return [attempt(subject, excerpt, place, '')];
  const plain = attempt(subject, excerpt, place, `${line}\n\n`);
  if (!plain.disabled) return [plain];
  // A harness that filters out the file's last entry takes the line with it, unless a heading ends it.
  const headed = attempt(subject, excerpt, place, `## Changes often\n${line}\n\n`);
  return [headed.disabled ? plain : headed];
}

/** One boundary line at the top of the volatile place, instead of any that it has. */
export function moveWholeFile(subject: Subject, path: string, source: SourceText): Fix[] {
  const marker = markerOf(subject.assembly);
  if (marker === undefined || path !== subject.discovery.volatilePlace?.path) return [];
  const top = linesOf(source).startOf(0);
  const lineEnd = lineEndOf(source.text);
  // A byte order mark stays first, and the line must be alone.
  const line = (top > 0 ? lineEnd : '') + marker + lineEnd;
  const others = boundaryLines(source, marker).map((span) => removal(source, span));
  const changes = [{ path, source, edits: inOrder([insertion(top, line), ...others]) }];
  const trial = tryOut(subject, changes);
  const fault = whyStillCached(trial) ?? whyNewlyCut(trial, line.length);
  return [fault ? disabledFix(MOVE_FILE, fault) : { title: MOVE_FILE, changes }];
}

import { encodingFault } from '../../base/files/encoding';
import { readText } from '../../base/files/read-text';
import { asSource, type SourceText } from '../../base/text/source';
import { omitted } from '../../model/input-file';
import type { ResolvedPrompt } from '../../contract/harness';
import { pathInProject } from '../../config/project-file';
import { fileAt, markerOf, sentSpans } from '../../model/queries';
import { lineEndOf, linesOf } from '../../base/text/lines';
import { overlaps, textAt, type Span } from '../../base/text/spans';
import { sizeOf, textOf } from '../../base/text/traced';
import { countOf } from '../../base/text/wording';
import { sum } from '../../base/sum';
import { departure, gapAfter, importsFile, inOrder, labelled, removal } from './excerpt';
import {
  type Excerpt,
  withTradeOff,
  disabledFix,
  edited,
  insertion,
  type FileEdit,
  type Fix,
} from '../../model/fix';
import {
  isRead,
  simulate,
  whyExposed,
  whyNewlyCut,
  whyStillCached,
  type Simulation,
} from './proof';
import { BROKEN_PROJECT_FILE, setOptions } from './project-edits';
import { relinked, withLinksFromElsewhere } from './links';
import { boundaryLines } from './units';

const MOVE = 'Move below the cache boundary';
const MOVE_FILE = 'Move the whole file below the cache boundary';

/** Why the text that landed at the end of `path` does not all reach the model. */
function whyNotDelivered({ outcomes }: Simulation, path: string, landed: Span): string | undefined {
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
  prompt: ResolvedPrompt,
  excerpt: Excerpt,
  place: FileEdit,
  lead: string,
  setUp: readonly FileEdit[] = [],
): Fix {
  const { file, source, units } = excerpt;
  const { path } = place;
  const to = { host: prompt.host, path };
  const removals = departure(excerpt, to);
  const isOwnFile = file.path === path;
  if (!isOwnFile && importsFile(excerpt)) {
    return disabledFix(MOVE, 'It imports a file, which may not be loaded from there.');
  }
  const links = place.source ? relinked(excerpt, to, { path, source: place.source }) : [];
  const rest = { ...place, edits: isOwnFile ? removals : links };
  const restText = textOf(edited(rest));
  const lineEnd = lineEndOf(place.source?.text || source.text);
  const moved = labelled(
    excerpt,
    lineEnd,
    to,
    lead ? undefined : restText.match(/^#+ .*/gm)?.at(-1),
  );
  const added = gapAfter(asSource(restText), lineEnd) + lead.replaceAll('\n', lineEnd) + moved;
  const destination = {
    ...rest,
    edits: [...rest.edits, insertion(place.source?.text.length ?? 0, added)],
  };
  const changes = isOwnFile
    ? [destination]
    : [destination, ...setUp, { path: file.path, source, edits: removals }];

  const simulation = simulate(prompt, withLinksFromElsewhere(prompt, excerpt, path, changes));
  const end = sizeOf(edited(destination));
  const landed = { start: end - moved.length, end };
  const fault =
    whyExposed(simulation, file, path) ??
    whyStillCached(simulation) ??
    whyNotDelivered(simulation, path, landed) ??
    whyNewlyCut(simulation, (markerOf(prompt.assembly)?.length ?? 0) + lineEnd.length);
  if (fault) return disabledFix(MOVE, fault);

  const lineCount = sum(units.map((unit) => textAt(source.text, unit).trim().split('\n').length));
  const what = lineCount > 1 ? `: ${countOf(lineCount, 'lines')}` : '';
  const where = isOwnFile ? '' : `, in ${prompt.host.path.basename(path)}`;
  const fix: Fix = {
    title: MOVE + what + where,
    changes: simulation.changes,
    grade: 'unsafe',
  };
  return withTradeOff(fix, prompt.discovery.volatilePlace?.priceFor?.(file));
}

/** Whether text added to the end of the file would be volatile with no new boundary line. */
function endsVolatile({ discovery }: ResolvedPrompt, path: string): boolean {
  const assembly = discovery.assemble('main');
  const origin = assembly.boundary?.origin;
  return (
    origin !== undefined &&
    (origin.path === path || sentSpans(assembly, path, 'stable').length === 0)
  );
}

/** Moves the text to the end of the harness's volatile place. Nothing where it has none. */
export function moveBelowBoundary(prompt: ResolvedPrompt, excerpt: Excerpt): Fix[] {
  const { path, option } = prompt.discovery.volatilePlace ?? {};
  if (path === undefined) return [];
  const name = prompt.host.path.basename(path);
  const source = readText(prompt.host, path);
  const unusable = (cause: string): Fix[] => [
    disabledFix(MOVE, `${name} cannot take it: ${cause}.`),
  ];
  if (source && 'error' in source) return unusable(source.error);
  const fault = source && encodingFault(source);
  if (fault) return unusable(fault);

  const place = { path, source, edits: [] };
  if (option !== undefined) {
    const setUp = setOptions(prompt, {
      [option]: pathInProject(prompt.host, prompt.project, path),
    });
    return [
      setUp ? attempt(prompt, excerpt, place, '', [setUp]) : disabledFix(MOVE, BROKEN_PROJECT_FILE),
    ];
  }
  const line = markerOf(prompt.assembly);
  if (line === undefined || endsVolatile(prompt, path))
    return [attempt(prompt, excerpt, place, '')];
  const plain = attempt(prompt, excerpt, place, `${line}\n\n`);
  if (!plain.disabled) return [plain];
  // A harness that filters out the file's last entry takes the line with it, unless a heading ends it.
  const headed = attempt(prompt, excerpt, place, `## Changes often\n${line}\n\n`);
  return [headed.disabled ? plain : headed];
}

/** One boundary line at the top of the volatile place, instead of any that it has. */
export function moveWholeFile(prompt: ResolvedPrompt, path: string, source: SourceText): Fix[] {
  const marker = markerOf(prompt.assembly);
  if (marker === undefined || path !== prompt.discovery.volatilePlace?.path) return [];
  const top = linesOf(source).startOf(0);
  const lineEnd = lineEndOf(source.text);
  // A byte order mark stays first, and the line must be alone.
  const line = (top > 0 ? lineEnd : '') + marker + lineEnd;
  const others = boundaryLines(source, marker).map((span) => removal(source, span));
  const changes = [{ path, source, edits: inOrder([insertion(top, line), ...others]) }];
  const simulation = simulate(prompt, changes);
  const fault = whyStillCached(simulation) ?? whyNewlyCut(simulation, line.length);
  return [fault ? disabledFix(MOVE_FILE, fault) : { title: MOVE_FILE, changes }];
}

// The files as they were in a captured prompt.
import { formerFile } from '../../../analysis/captures/sections';
import type { Host } from '../../../base/files/host';
import type { Assembly, FileSection, FileStatus, Zone } from '../../../model/assembly';
import { contributionsOf } from '../../../model/queries';
import { textOf } from '../../../base/text/traced';
import { BOUNDARY_LINE } from '../boundary';
import { FILE_NAMES, type FileName } from '../releases';
import { FILE_HEADING } from './head';

/** Past this many lines that look like a file's heading, the rest are taken for text. */
const MAX_HEADINGS = 500;

const CUT_MARKER = /^…\(truncated .+ chars of \d+\)…$|\[…truncated \d+\+\d+\/\d+\]/m;

interface Heading {
  readonly start: number;
  readonly end: number;
  readonly path: string;
  readonly folder: string;
  readonly rank: number;
}

function headingsIn(text: string): Heading[] {
  return Array.from(text.matchAll(FILE_HEADING), (match) => {
    const [line, path = '', folder = '', name] = match;
    const rank = FILE_NAMES.indexOf(name as FileName);
    return { start: match.index, end: match.index + line.length, path, folder, rank };
  }).slice(0, MAX_HEADINGS);
}

/** A file that a hook adds from a subfolder can sort ahead of the workspace's own. */
export function workspaceOf(files: string): string | undefined {
  const [first, ...others] = headingsIn(files);
  const own = others.findLast(
    ({ rank, folder }) => rank === first?.rank && folder && first.folder.startsWith(folder),
  );
  return (own ?? first)?.folder || undefined;
}

const follows = (later: Heading, earlier: Heading): boolean =>
  (later.rank - earlier.rank || later.path.localeCompare(earlier.path, 'en')) > 0;

/** What is known of a file today, by its path below the workspace. */
export type Today = (name: string) => { readonly path: string; readonly text?: string };

export const todayIn =
  (host: Host, folder: string, today: Assembly): Today =>
  (name) => {
    const path = host.path.join(folder, ...name.split(/[\\/]/));
    const texts = contributionsOf(today, path).map(({ pieces }) => textOf(pieces));
    return { path, text: texts.length > 0 ? texts.join(`\n${BOUNDARY_LINE}\n`) : undefined };
  };

/**
 * A file may quote another's heading. Real ones come in prompt order and after no blank line, so
 * the best such chain wins, and a file that is still the same today decides a tie.
 */
export function formerSections(text: string, zone: Zone, today: Today): FileSection[] {
  const workspace = workspaceOf(text) ?? '';
  const headings = headingsIn(text).filter(({ folder }) => folder.startsWith(workspace));
  const fileOf = ({ path }: Heading) => today(path.slice(workspace ? workspace.length + 1 : 0));
  const bodyOf = ({ end }: Heading, next?: Heading): string =>
    text.slice(end + 1, next && Math.max(end + 1, next.start - 1));

  const chains = new Map<Heading, { score: number; next?: Heading }>();
  for (const heading of headings.toReversed()) {
    const known = fileOf(heading).text;
    const own = text.endsWith('\n\n', heading.start) ? 0.25 : 1;
    const scoreWith = (next?: Heading): number =>
      own + (bodyOf(heading, next) === known ? 2 : 0) + ((next && chains.get(next)?.score) ?? 0);
    let best: Heading | undefined;
    for (const next of chains.keys()) {
      if (follows(next, heading) && scoreWith(next) > scoreWith(best)) best = next;
    }
    chains.set(heading, { score: scoreWith(best), next: best });
  }

  const sections: FileSection[] = [];
  for (let heading = headings[0]; heading; heading = chains.get(heading)?.next) {
    const next = chains.get(heading)?.next;
    const body = bodyOf(heading, next);
    const end = next ? next.start - 1 : text.length;
    const opening = text.slice(heading.start, end - body.length);
    sections.push(formerFile({ zone, path: fileOf(heading).path, opening, closing: '' }, body));
  }
  return sections;
}

export function formerStatus(text: string): FileStatus {
  if (/^\[(MISSING\]|UNREADABLE:) /.test(text)) return 'missing';
  return CUT_MARKER.test(text) ? 'truncated' : 'whole';
}

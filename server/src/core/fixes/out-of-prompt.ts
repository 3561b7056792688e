import { displayPath, mayFollow, NOT_FOLLOWED } from '../files/paths';
import type { Subject } from '../inspect';
import type { Assembly } from '../model';
import { fileAt } from '../sent';
import { redact } from '../secrets';
import { lineEndOf } from '../text/lines';
import { outlineOf } from '../text/markdown';
import { contains, overlaps, textAt } from '../text/spans';
import { abbreviate, listOf } from '../text/wording';
import { inOrder, labelled, parentOf, removal, type Excerpt } from './excerpt';
import { disabledFix, insertion, type Fix } from './fix';
import {
  describeText,
  sizeAgainstLimit,
  totalOmitted,
  tryOut,
  whatRemainsCut,
  whyNewlyCut,
  whyStillCached,
  type Outcome,
  type Trial,
} from './proof';

const MOVE = 'Move out of the prompt';
const TOPICS_NAMED = 3;
const LONGEST_TOPIC = 40;

/** More than any pointer takes, for callers who must free that much too. */
export const POINTER_ROOM = 250;

/** A heading's words up to its first number or aside, since those are what changes. */
const topicOf = (title: string): string =>
  abbreviate(
    (/\p{L}[\p{L}\p{M} '&/-]*/u.exec(redact(title))?.[0] ?? '').replace(/[ '&/-]+$/, ''),
    LONGEST_TOPIC,
  );

/** The headings that move, or else those that the text stood under. */
function topicsOf({ source, units }: Excerpt): string[] {
  const moved = outlineOf(source).headings.filter(({ start, bodyStart }) =>
    units.some((unit) => contains(unit, { start, end: bodyStart })),
  );
  const topicsIn = (headings: readonly ({ title: string } | undefined)[]): string[] =>
    [...new Set(headings.map((heading) => topicOf(heading?.title ?? '')))].filter(Boolean);
  const own = topicsIn(moved);
  return own.length > 0 ? own : topicsIn(units.map((unit) => parentOf(source, unit)));
}

function freePath(
  { host, harness }: Subject,
  folder: string,
  topic: string,
  isTaken = (path: string): boolean => host.files.stat(path) !== undefined,
): string {
  const words =
    topic
      .toLowerCase()
      .match(/[\p{L}\p{M}]+/gu)
      ?.join('-') ?? '';
  // Windows keeps four names for devices, and "soul.md" would pass for an instruction file.
  const isReserved = /^(con|prn|aux|nul)$/.test(words) || harness.isInstructionFile(`${words}.md`);
  const stem = isReserved ? `${words}-notes` : words;
  for (let count = 1; ; count++) {
    const path = host.path.join(folder, `${stem}${count > 1 ? `-${count}` : ''}.md`);
    if (!isTaken(path)) return path;
  }
}

/** The second is for a file so full that a pointer longer than the text would cut something. */
function pointersTo(shownPath: string, topics: readonly string[], replaced: string): string[] {
  const bullet = /^[ \t]*(?:[-*+]|\d+[.)]) /.exec(replaced)?.[0] ?? '';
  const about = topics.length > 0 ? ` on ${listOf(topics, TOPICS_NAMED)}` : '';
  return [`${bullet}For more${about}, read \`${shownPath}\`.`, `${bullet}See ${shownPath}`];
}

const pointedPath = ({ host, workspace, discovery }: Subject, path: string): string =>
  displayPath(host, discovery.pointerBase ?? workspace.folder, path);

/** A file for the section of that title, and the line that stands in for it. */
export function pointerFor(
  subject: Subject,
  folder: string,
  title: string,
  isTaken: (path: string) => boolean = () => false,
): { path: string; text: string } {
  const topic = topicOf(title);
  const path = freePath(subject, folder, topic || 'notes', isTaken);
  const shown = pointedPath(subject, path);
  const [text = ''] = pointersTo(shown, topic ? [topic] : [], '');
  return { path, text };
}

export function whyFolderUnusable(
  { host, workspace }: Subject,
  folder: string,
): string | undefined {
  const shown = displayPath(host, workspace.folder, folder);
  if ((host.files.stat(folder)?.kind ?? 'folder') !== 'folder') return `${shown} is not a folder.`;
  return mayFollow(host, folder, folder) ? undefined : `${shown} cannot take it: ${NOT_FOLLOWED}.`;
}

export const importsFile = ({ file, units }: Excerpt): boolean =>
  file.links?.some(({ span }) => units.some((unit) => overlaps(unit, span))) ?? false;

function whatRemains(
  { subject, outcomes }: Trial,
  { file }: Excerpt,
): { note: string; helps: boolean } {
  const { before, after } = outcomes.find(({ session }) => session === subject.session) as Outcome;
  const cut = totalOmitted(after, 'limit');
  // Text that is no longer cut, only to be filtered out instead, is no gain.
  const lost = (assembly: Assembly): number => totalOmitted(assembly, 'limit', 'filtered');
  const helps = cut < totalOmitted(before, 'limit') && lost(after) < lost(before);
  const left = fileAt(after, file.path);
  const size =
    left?.budget && left.status === 'whole' && `${file.title} then has ${sizeAgainstLimit(left)}`;
  const loss = whatRemainsCut(after) + (cut > 0 && size ? ' elsewhere' : '');
  return { note: [size, loss].filter(Boolean).join('; '), helps };
}

/** Moves the text to a new file that the agent reads on demand, and leaves a one-line pointer. */
export function moveOutOfPrompt(
  subject: Subject,
  excerpt: Excerpt,
  { mustCutLess = false, section = '' } = {},
): Fix[] {
  const { host, discovery } = subject;
  const { file, source, units } = excerpt;
  const folder = discovery.onDemandFolder?.(file);
  const [first, ...others] = units;
  if (folder === undefined || !first) return [];
  const shown = (path: string): string => pointedPath(subject, path);
  const unusable = whyFolderUnusable(subject, folder);
  if (unusable) return [disabledFix(MOVE, unusable)];
  if (importsFile(excerpt)) {
    return [disabledFix(MOVE, 'It imports a file, which nothing would load from there.')];
  }

  const topics = topicsOf(excerpt);
  const path = freePath(subject, folder, topics[0] ?? `${host.path.parse(file.path).name} notes`);
  const lineEnd = lineEndOf(source.text);
  const created = { path, edits: [insertion(0, labelled(excerpt, lineEnd))] };
  const removals = others.map((unit) => removal(source, unit));
  const tryWith = (pointer = ''): Trial => {
    const edits = inOrder([{ span: first, text: pointer + lineEnd }, ...removals]);
    return tryOut(subject, [created, { path: file.path, source, edits }]);
  };
  const [full, brief] = pointersTo(shown(path), topics, textAt(source.text, first));
  let trial = tryWith(full);
  if (whyNewlyCut(trial)) trial = tryWith(brief);

  const { note, helps } = whatRemains(trial, excerpt);
  const fault =
    whyNewlyCut(trial) ?? (mustCutLess && !helps ? 'No less would be cut.' : whyStillCached(trial));
  if (fault) return [disabledFix(MOVE, fault)];
  const size = describeText([file], () => units);
  const named = section && `the section "${abbreviate(redact(section), LONGEST_TOPIC)}"`;
  const title = helps
    ? `${MOVE}: ${named || `${size} of ${file.title}`} to ${shown(path)} (${note})`
    : `${MOVE},${named && ` ${named}`} to ${shown(path)} (every session then reads it only on demand)`;
  return [{ title, changes: trial.changes, isPreferred: mustCutLess }];
}

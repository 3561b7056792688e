import { displayPath, mayFollow, NOT_FOLLOWED } from '../../base/files/paths';
import type { ResolvedPrompt } from '../../contract/harness';
import { lineEndOf } from '../../base/text/lines';
import { outlineOf } from '../../base/syntax/markdown/outline';
import { FILE_START, overlapsAny, textAt } from '../../base/text/spans';
import { abbreviate } from '../../base/syntax/abbreviate';
import { listOf } from '../../base/text/wording';
import { departure, importsFile, labelled } from './excerpt';
import { parentOf, topicOf } from './labels';
import { withLinksFromElsewhere } from './links';
import {
  type Excerpt,
  disabledFix,
  withNotes,
  insertion,
  type FileEdit,
  type Fix,
} from '../../model/fix';
import {
  assemblyAfter,
  describeText,
  totalOmitted,
  simulate,
  whatRemainsCut,
  whyNewlyCut,
  whyStillCached,
  type Simulation,
} from './proof';

const MOVE = 'Move out of the prompt';
const TOPICS_NAMED = 3;

/** The headings that move, or else those that the text stood under. */
function topicsOf({ source, units }: Excerpt): string[] {
  const moved = outlineOf(source).headings.filter(({ start, bodyStart }) =>
    overlapsAny(units, { start, end: bodyStart }),
  );
  const topicsIn = (headings: readonly ({ title: string } | undefined)[]): string[] =>
    [...new Set(headings.map((heading) => topicOf(heading?.title ?? '')))].filter(Boolean);
  const own = topicsIn(moved);
  return own.length > 0 ? own : topicsIn(units.map((unit) => parentOf(source, unit)));
}

/** The first file named after the topic that is not taken. */
export function freePath(
  { host, harness }: ResolvedPrompt,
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

export const pointedPath = ({ host, workspace, discovery }: ResolvedPrompt, path: string): string =>
  displayPath(host, discovery.pointerBase ?? workspace.folder, path);

export function whyFolderUnusable(
  { host, workspace }: ResolvedPrompt,
  folder: string,
): string | undefined {
  const shown = displayPath(host, workspace.folder, folder);
  if ((host.files.stat(folder)?.kind ?? 'folder') !== 'folder') return `${shown} is not a folder.`;
  return mayFollow(host, folder, folder) ? undefined : `${shown} cannot take it: ${NOT_FOLLOWED}.`;
}

/** Text that is no longer cut, only to be filtered out instead, is no gain. */
function cutsLess(simulation: Simulation): boolean {
  const [before, after] = [simulation.prompt.assembly, assemblyAfter(simulation)];
  return (
    totalOmitted(after, 'limit') < totalOmitted(before, 'limit') &&
    totalOmitted(after, 'limit', 'filtered') < totalOmitted(before, 'limit', 'filtered')
  );
}

/** The new file in that folder, and then the file that the text leaves. */
export function changesToMoveOut(
  prompt: ResolvedPrompt,
  excerpt: Excerpt,
  folder: string,
  isBrief = false,
): [FileEdit, FileEdit] {
  const { host } = prompt;
  const {
    file,
    source,
    units: [first = FILE_START],
  } = excerpt;
  const topics = topicsOf(excerpt);
  const path = freePath(prompt, folder, topics[0] ?? `${host.path.parse(file.path).name} notes`);
  const to = { host, path };
  const pointers = pointersTo(pointedPath(prompt, path), topics, textAt(source.text, first));
  return [
    { path, edits: [insertion(0, labelled(excerpt, lineEndOf(source.text), to))] },
    { path: file.path, source, edits: departure(excerpt, to, pointers[Number(isBrief)]) },
  ];
}

/** Moves the text to a new file that the agent reads on demand, and leaves a one-line pointer. */
export function moveOutOfPrompt(
  prompt: ResolvedPrompt,
  excerpt: Excerpt,
  { mustCutLess = false, section = '' } = {},
): Fix[] {
  const { file, units } = excerpt;
  const folder = prompt.discovery.onDemandFolder?.(file);
  if (folder === undefined || units.length === 0) return [];
  const unusable = whyFolderUnusable(prompt, folder);
  if (unusable) return [disabledFix(MOVE, unusable)];
  if (importsFile(excerpt)) {
    return [disabledFix(MOVE, 'It imports a file, which nothing would load from there.')];
  }

  const tryWith = (isBrief: boolean): Simulation => {
    const changes = changesToMoveOut(prompt, excerpt, folder, isBrief);
    return simulate(prompt, withLinksFromElsewhere(prompt, excerpt, changes[0].path, changes));
  };
  let simulation = tryWith(false);
  if (whyNewlyCut(simulation)) simulation = tryWith(true);
  const helps = cutsLess(simulation);
  const fault =
    whyNewlyCut(simulation) ??
    (mustCutLess && !helps ? 'No less would be cut.' : whyStillCached(simulation));
  if (fault) return [disabledFix(MOVE, fault)];

  const { changes } = simulation;
  const place = pointedPath(prompt, changes[0]?.path ?? '');
  const named = section && `the section "${abbreviate(section, 40)}"`;
  const size = `${describeText([file], () => units)} of ${file.title}`;
  const after = assemblyAfter(simulation);
  const title = withNotes(
    `${MOVE}${helps ? `: ${named || size}` : `,${named && ` ${named}`}`} to ${place}`,
    helps && totalOmitted(after, 'limit') > 0 ? [whatRemainsCut(after)] : [],
  );
  return [{ title, changes, grade: mustCutLess ? 'unsafe' : 'manual' }];
}

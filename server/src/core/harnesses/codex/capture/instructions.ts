// Shares the text inside the wrapper out among files. Codex names none, so a wrong cut is possible:
// it mislabels text, and loses none.
import { textOf } from '../../../base/text/traced';
import { isSamePlace, isSavedSince } from '../../../base/files/paths';
import { sum } from '../../../base/sum';
import type { Assembly, Section } from '../../../model/assembly';
import { fileAt } from '../../../model/queries';
import { sentFile } from '../../../toolkit/captured-parts';
import { textSection } from '../../../toolkit/sections';
import type { Prediction } from '../assemble';
import { USER_MESSAGE } from '../builtins';
import type { LaunchContext } from '../launch';
import { FILE_NAME } from '../locations';
import { CLOSING, FILE_JOINER, OPENING, PROJECT_JOINER } from '../wrapper';

/** A folder from which Codex takes one file. */
interface Slot {
  /** What is sent of it today. */
  readonly sent?: { readonly path: string; readonly text: string };
  /** Which file a text came from, if the folder may have given another then. */
  ownerOf(text: string): string | undefined;
}

interface Cut {
  readonly start: number;
  readonly path?: string;
}

/** A file that has changed is taken to start at its first line, if that is still the same. */
function cutsInGap(gap: string, offset: number, slots: readonly Slot[]): Cut[] {
  if (!gap.trim()) return [];
  const [first, ...later] = slots.flatMap(({ sent }) => sent ?? []);
  const path = first?.path ?? slots.map((slot) => slot.ownerOf(gap)).find(Boolean);
  if (path === undefined) return [];
  const cuts = [{ start: offset, path }];
  let from = 0;
  for (const file of later) {
    const at = gap.indexOf(`${FILE_JOINER}${file.text.split('\n', 1)[0]}\n`, from);
    if (at === -1) continue;
    from = at + FILE_JOINER.length;
    cuts.push({ start: offset + from, path: file.path });
  }
  return cuts;
}

/** Text that no folder accounts for goes with the file beside it. */
function shareOut(text: string, slots: readonly Slot[]): { path?: string; text: string }[] {
  const padded = FILE_JOINER + text + FILE_JOINER;
  const cuts: Cut[] = [];
  let passed: Slot[] = [];
  let from = 0;
  for (const slot of slots) {
    const { sent } = slot;
    const start = sent ? padded.indexOf(FILE_JOINER + sent.text + FILE_JOINER, from) : -1;
    if (!sent || start === -1) {
      passed.push(slot);
      continue;
    }
    cuts.push(...cutsInGap(text.slice(from, start), from, passed), { start, path: sent.path });
    from = start + sent.text.length + FILE_JOINER.length;
    passed = [];
  }
  cuts.push(...cutsInGap(text.slice(from), from, passed));
  if (cuts.length === 0) return [{ text }];
  return cuts.map(({ start, path }, index) => {
    const next = cuts[index + 1];
    return {
      path,
      text: text.slice(index === 0 ? 0 : start, next && next.start - FILE_JOINER.length),
    };
  });
}

/** The user's slot, then the project's. */
function slotsOf(context: LaunchContext, today: Prediction, time: number): [Slot, ...Slot[]] {
  const { host, codexHome, chain } = context;
  const isNewer = (path: string): boolean => isSavedSince(host, path, time);
  function slot(folder: string, sentFiles: Prediction['userFiles']): Slot {
    const isHere = ({ path }: { path: string }): boolean =>
      isSamePlace(host, host.path.dirname(path), folder);
    const sent = sentFiles.find(isHere);
    const usual = host.path.join(folder, FILE_NAME);
    return {
      sent: sent && { path: sent.path, text: textOf(sent.body) },
      ownerOf: (text) =>
        today.assembly.files
          .filter(isHere)
          .find(({ path, source }) => isNewer(path) || source?.text.includes(text.trim()))?.path ??
        // Deleting a file leaves its mark on the folder.
        (isNewer(folder) && !host.files.stat(usual) ? usual : undefined),
    };
  }
  return [
    slot(codexHome, today.userFiles),
    ...chain.map((folder) => slot(folder, today.projectFiles)),
  ];
}

/** Where the user's text ends, or -1. A file may hold the joiner too, so today's files are tried first. */
function userEnd(body: string, user: Slot, project: readonly Slot[]): number {
  if (user.sent && body.startsWith(user.sent.text + PROJECT_JOINER)) return user.sent.text.length;
  const first = project.find(({ sent }) => sent)?.sent;
  return first && !user.sent && body.startsWith(first.text) ? -1 : body.indexOf(PROJECT_JOINER);
}

export function instructionsAsSent(
  context: LaunchContext,
  today: Prediction,
  block: string,
  time = Infinity,
): Section[] {
  const [opening = '', folder] = OPENING.exec(block) ?? [];
  const body = block.slice(opening.length, -CLOSING.length);
  const [user, ...project] = slotsOf(context, today, time);
  const end = folder === undefined ? body.length : userEnd(body, user, project);
  const ofUser = end === -1 ? [] : shareOut(body.slice(0, end), [user]);
  const rest = end === -1 ? body : body.slice(end + PROJECT_JOINER.length);
  const ofProject = folder === undefined ? [] : shareOut(rest, project);
  return [...ofUser, ...ofProject].map(({ path, text }, index, all) => {
    const details = {
      joiner: index > 0 && index === ofUser.length ? PROJECT_JOINER : undefined,
      opening: index === 0 ? opening : '',
      closing: index === all.length - 1 ? CLOSING : '',
    };
    return path === undefined
      ? textSection(USER_MESSAGE, 'Instructions from another file', text, details)
      : sentFile(USER_MESSAGE, path, text, details);
  });
}

/** Codex leaves no mark where it cuts, so project text that fills the budget is taken to end in a cut. */
export function withCut(then: Assembly, { assembly: today, userFiles }: Prediction): Assembly {
  const block = then.sections.filter(({ message }) => message === USER_MESSAGE.message);
  const start = block.findIndex(({ joiner }) => joiner === PROJECT_JOINER);
  const project = block
    .slice(Math.max(0, start))
    .filter((section) => section.kind === 'file')
    .filter(({ path }) => path !== userFiles[0]?.path);
  const last = project.at(-1);
  const bytes = sum(project.map(({ body }) => Buffer.byteLength(textOf(body))));
  if (!last || bytes < (today.pools[0]?.limit.value ?? Infinity)) return then;
  if (textOf(last.body) === fileAt(today, last.path)?.source?.text) return then;
  const files = then.files.map((file) =>
    file.path === last.path ? { ...file, status: 'truncated' as const } : file,
  );
  return { ...then, files };
}

// The block of instruction files in a real prompt, and the one for auto-memory.
import { realPathOf, resolveUserPath } from '../../../base/files/paths';
import { memoize } from '../../../base/memoize';
import { generated, textOf } from '../../../base/text/traced';
import type { FileScope, FileSection, Section } from '../../../model/assembly';
import { bodyText, PLACEHOLDER } from '../../../model/render';
import { capturedSection, sentFile } from '../../../toolkit/captured-parts';
import { textSection } from '../../../toolkit/sections';
import type { AutoMemory } from '../auto-memory';
import { HEADING_NOTE, LIKE_A_HEADING, startBlock } from '../blocks';
import { closingTag, REMINDER_OPENING } from '../builtins';
import { documentOf } from '../document';
import type { LaunchContext } from '../launch';
import type { Instructions } from '../load';
import { marksOf, placeOf, type Reminder } from './parts';

const BLANK_LINE = '\n\n';
const HEADING = /\n\n(Contents of ((?:\/|\\\\|[A-Za-z]:).*) \(([^()\n]+)\):\n\n)/g;
const SENT_NOTE = /^\[[^\]\n]*\bheading\b[^\]\n]*\] /m;
const SCOPES: readonly (readonly [RegExp, FileScope])[] = [
  [/\bglobal\b/, 'user'],
  [/\bprivate\b/, 'local'],
  [/\bproject\b/, 'project'],
  [/\bmanaged\b/, 'managed'],
];

interface SentText {
  readonly path: string;
  readonly label: string;
  readonly opening: string;
  readonly text: string;
}

/** A heading inside a file is that file's text, where a transcript says so. */
const parseBlock = memoize(({ kind, text, files = [] }: Reminder) => {
  const heads: { start: number; opening: string; path: string; label: string }[] = [];
  let from = 0;
  for (const { index, 1: opening = '', 2: path = '', 3: label = '' } of text.matchAll(HEADING)) {
    if (index < from) continue;
    const start = index + BLANK_LINE.length;
    heads.push({ start, opening, path, label });
    const content = files.find((file) => file.path === path)?.content.trim() ?? '';
    if (text.startsWith(content, start + opening.length))
      from = start + opening.length + content.length;
    if (kind === 'memory') break;
  }
  const endBefore = (index: number): number =>
    (heads[index]?.start ?? text.length + BLANK_LINE.length) - BLANK_LINE.length;
  const [lead = '', ...managed] = text.slice(0, endBefore(0)).split(BLANK_LINE);
  const sent = heads.map(({ start, ...head }, index): SentText => ({
    ...head,
    text: text.slice(start + head.opening.length, endBefore(index + 1)),
  }));
  // A release that sent such a line as it is has no note.
  const hasBareLine = [
    ...sent.map((each) => each.text),
    ...files.map(({ content }) => content),
  ].some((each) => each.search(LIKE_A_HEADING) !== -1);
  const note = SENT_NOTE.exec(text)?.[0] ?? (hasBareLine ? '' : HEADING_NOTE);
  return { lead, managed: managed.join(BLANK_LINE), sent, note };
});

const leadOf = (part: Reminder): Section =>
  capturedSection(placeOf(part), marksOf(part.kind).title, parseBlock(part).lead, {
    opening: REMINDER_OPENING,
  });

const byRealPath = <Item extends { readonly path: string }>(
  { host }: LaunchContext,
  items: readonly Item[],
): ((path: string) => Item | undefined) => {
  const map = new Map(items.toReversed().map((item) => [realPathOf(host, item.path), item]));
  return (path) => map.get(realPathOf(host, path));
};

/** The rules of a folder come in the file system's order, which a real prompt shows. */
export function inSentOrder(
  context: LaunchContext,
  instructions: Instructions,
  part: Reminder | undefined,
): Instructions {
  if (!part || Object.keys(context.listing).length > 0) return instructions;
  const { atStart } = instructions;
  const sentAs = byRealPath(
    context,
    parseBlock(part).sent.map(({ path }, rank) => ({ path, rank })),
  );
  const ranked = atStart.map((file) => {
    const { kind, base, scope, path } = file.top;
    const group = atStart.findIndex(({ top }) =>
      kind === 'rule'
        ? top.kind === kind && top.base === base && top.scope === scope
        : top === file.top,
    );
    return { file, group, rank: sentAs(path)?.rank ?? Number.MAX_SAFE_INTEGER };
  });
  ranked.sort((a, b) => a.group - b.group || a.rank - b.rank);
  return { ...instructions, atStart: ranked.map(({ file }) => file) };
}

export function instructionsToday(
  context: LaunchContext,
  instructions: Instructions,
  part: Reminder | undefined,
): readonly Section[] {
  const sections = startBlock(context, instructions)?.sections ?? [];
  if (!part) return sections;
  const { sent } = parseBlock(part);
  const sentAs = byRealPath(context, sent);
  const scopes = new Map(instructions.atStart.map(({ path, top }) => [path, top.scope]));
  const scopeOf = ({ label }: SentText) => SCOPES.find(([mark]) => mark.test(label))?.[1];
  const { note } = parseBlock(part);
  return sections.map((each) => {
    if (each.kind !== 'file') return each.kind === 'builtin' ? leadOf(part) : each;
    const body = each.body.flatMap((piece) =>
      piece.kind === 'generated' && piece.text === HEADING_NOTE ? generated(note) : piece,
    );
    const section = { ...each, body };
    const scope = scopes.get(section.path);
    const same = sentAs(section.path);
    if (same && (scopeOf(same) ?? scope) === scope) return { ...section, opening: same.opening };
    const label = sent.find((each) => scopeOf(each) === scope)?.label;
    return { ...section, opening: section.opening.replace(PLACEHOLDER, (mark) => label ?? mark) };
  });
}

/** Puts back together a file of today's that has a heading of its own. */
function sentFiles(context: LaunchContext, { atStart }: Instructions, part: Reminder): SentText[] {
  const loadedAs = byRealPath(context, atStart);
  const files: SentText[] = [];
  for (const each of parseBlock(part).sent) {
    const last = files.at(-1);
    const source = last && loadedAs(last.path)?.source;
    const joined = `${last?.text}${BLANK_LINE}${each.opening}${each.text}`;
    if (last && source && textOf(documentOf(source).trimmed).startsWith(joined))
      files[files.length - 1] = { ...last, text: joined };
    else files.push({ ...each, path: loadedAs(each.path)?.path ?? each.path });
  }
  return files;
}

export function instructionsAsSent(
  context: LaunchContext,
  instructions: Instructions,
  part: Reminder,
): Section[] {
  const [place, { managed }] = [placeOf(part), parseBlock(part)];
  const { origin } = context.settings.managedText ?? {};
  return [
    leadOf(part),
    ...(managed ? [textSection(place, 'claudeMd', managed, { origin })] : []),
    ...sentFiles(context, instructions, part).map(({ path, text, opening }) =>
      sentFile(place, path, text, { opening }),
    ),
    closingTag(place),
  ];
}

/** What a file that reads otherwise today imported then, at any depth. */
export function formerImports(
  context: LaunchContext,
  instructions: Instructions,
  part: Reminder,
): string[] {
  const { host } = context;
  const files = sentFiles(context, instructions, part);
  const sentAs = byRealPath(context, files);
  const today = new Map(instructions.atStart.map(({ path, source }) => [path, source]));
  const changed = new Set(
    files.filter(({ path, text }) => {
      const source = today.get(path);
      return !source || textOf(documentOf(source).trimmed) !== text;
    }),
  );
  const imported: string[] = [];
  for (const { path, text } of changed) {
    for (const { written } of documentOf({ text, isUtf8: true }).mentions) {
      const file = sentAs(resolveUserPath(host, host.path.dirname(path), written));
      if (!file || today.has(file.path)) continue;
      changed.add(file);
      imported.push(file.path);
    }
  }
  return imported;
}

/** A note on the quoting comes between the heading and the text. */
function memoryIn(part: Reminder): SentText | undefined {
  const [file] = parseBlock(part).sent;
  const start = Math.max(0, file?.text.search(/^>/m) ?? 0);
  return (
    file && {
      ...file,
      opening: file.opening + file.text.slice(0, start),
      text: file.text.slice(start),
    }
  );
}

/** The notice of a cut counts the file's lines, so it holds only while the file is the same. */
function withNotice(section: FileSection, sent: string): FileSection {
  const [kept = '', rest] = bodyText(section).split(PLACEHOLDER);
  if (rest !== '' || !sent.startsWith(kept)) return section;
  const body = section.body.flatMap((piece) =>
    piece.kind === 'generated'
      ? generated(piece.text.replace(PLACEHOLDER, () => sent.slice(kept.length)))
      : piece,
  );
  return { ...section, body };
}

export function memoryToday(
  { host }: LaunchContext,
  memory: AutoMemory,
  part: Reminder | undefined,
  time = Infinity,
): readonly Section[] {
  const sent = part && memoryIn(part);
  return (memory.part?.sections ?? []).map((section) => {
    if (!sent || section.kind === 'text') return section;
    if (section.kind === 'builtin') return leadOf(part);
    const isSaved = (host.files.stat(section.path)?.modified ?? 0) > time;
    const opening = sent.opening.replace(sent.path, () => section.path);
    return { ...(isSaved ? section : withNotice(section, sent.text)), opening };
  });
}

export function memoryAsSent(part: Reminder): Section[] {
  const [place, sent] = [placeOf(part), memoryIn(part)];
  const files = sent ? [sentFile(place, sent.path, sent.text, { opening: sent.opening })] : [];
  return [leadOf(part), ...files, closingTag(place)];
}

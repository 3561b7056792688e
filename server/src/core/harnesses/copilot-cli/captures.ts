// A request of Copilot CLI's as a capture. Its logs lack the prompt.
import { byAlignment } from '../../analysis/captures/align';
import { formerPrompt } from '../../analysis/captures/former';
import { inEnvelopes, openingParts, REQUESTS, stringAt } from '../../analysis/captures/requests';
import { isSavedSince } from '../../base/files/paths';
import { memoize, once } from '../../base/memoize';
import type { Assembly, Section, SessionKind } from '../../model/assembly';
import type { Captured, CaptureSupport, RequestPart } from '../../model/capture';
import { PLACEHOLDER } from '../../model/render';
import { capturedSection } from '../../toolkit/captured-parts';
import { TOOL_SCHEMA } from './agents';
import { ruleFoldersOf } from './candidates';
import { parseSystemPrompt, type CapturedText } from './captured-text';
import type { LaunchContext } from './launch';
import { NAME, TITLES } from './locations';

/** It starts the first message, and the user's words follow it. */
const DATE = /^<current_datetime>[\d:.TZ+-]+<\/current_datetime>/;
const VERSION = /<version_information>[^<\d]*([\w.-]+)</;
/** They end the description of the task tool. */
const OWN_AGENTS = /custom agents:\n(- \*\*[^]*)/;
const INLINE_PLACEHOLDER = new RegExp(PLACEHOLDER, 'g');

const parsedOf = memoize(({ blocks }: Captured) => parseSystemPrompt(blocks.join('\n')));

function readRequest(record: unknown): Captured | undefined {
  const captured = REQUESTS.read(record);
  const system = captured?.blocks.join('\n') ?? '';
  if (!captured || !parseSystemPrompt(system)) return undefined;
  const first = inEnvelopes(record, (body) =>
    openingParts(body).find(({ role }) => role === 'user'),
  );
  const date = DATE.exec(first?.text ?? '')?.[0];
  const parts: RequestPart[] = [
    { role: 'system', text: system },
    ...(first && date ? [{ ...first, text: date }] : []),
  ];
  // A later request of a session has the files as they were at its start.
  const time = Date.parse(date?.replace(/<.*?>/g, '') ?? '') || undefined;
  return { ...captured, parts, time, version: VERSION.exec(system)?.[1] };
}

const agentsOf = memoize(({ toolSchemas = '[]' }: Captured): string | undefined =>
  (JSON.parse(toolSchemas) as unknown[])
    .map((tool) => {
      const field = (key: string) => stringAt(tool, key) ?? stringAt(tool, 'function', key);
      return field('name') === 'task' && OWN_AGENTS.exec(field('description') ?? '')?.[1];
    })
    .find((list) => typeof list === 'string'),
);

/** Each placeholder that the capture has the text for gives way to it. */
function filled(section: Section, builtins: CapturedText['builtins']): Section {
  const inline = (text: string): string =>
    text.replace(INLINE_PLACEHOLDER, (all) => builtins.get(/: (.*?),/.exec(all)?.[1] ?? '') ?? all);
  if (section.kind === 'builtin') {
    const { title, opening = '', closing = '', joiner } = section;
    const text = builtins.get(title);
    return text ? capturedSection(section, title, text, { opening, closing, joiner }) : section;
  }
  const opening = inline(section.opening);
  if (section.kind === 'text') return { ...section, opening };
  const body = section.body.map((piece) =>
    piece.kind === 'generated' ? { ...piece, text: inline(piece.text) } : piece,
  );
  return { ...section, opening, body };
}

/** A request does not name its main files, so the loss of one shows only in its folder's time. */
const foldersSavedSince = (context: LaunchContext, { time = Infinity }: Captured): string[] =>
  context.chain
    .flatMap((folder) => [
      folder,
      ...['', 'skills', 'agents'].map((name) => context.host.path.join(folder, '.github', name)),
      ...ruleFoldersOf(context, folder).map((each) => each.folder),
    ])
    .filter((folder) => isSavedSince(context.host, folder, time));

export function capturesFor(
  context: LaunchContext,
  assemble: (session: SessionKind) => Assembly,
): CaptureSupport {
  // Each kind of subagent has a layout of its own.
  const aligned = byAlignment(NAME, (session) => {
    const assembly = assemble(session);
    return { ...assembly, sections: assembly.sections.filter(({ message }) => !message) };
  });
  return {
    howTo: aligned.howTo,
    selectors: (session) => (session === 'main' ? [{ key: NAME, read: readRequest }] : []),
    unprovable: (captured) => [
      ...foldersSavedSince(context, captured),
      // A first request has nothing that a view brings, and plain text has no tools.
      ...assemble('main').sections.flatMap((each) =>
        each.kind === 'file' &&
        each.message &&
        !(captured.toolSchemas && each.message === TOOL_SCHEMA.message)
          ? each.path
          : [],
      ),
    ],
    fit(captured, session) {
      if (session !== 'main') return aligned.fit(captured, session);
      const parsed = parsedOf(captured);
      if (!parsed) return { error: `it lacks the tags of ${NAME}'s prompt for a main session` };
      const date = captured.parts?.[1]?.text;
      const builtins = new Map([...parsed.builtins, [TITLES.date, date]]);
      const withTodaysFiles = once((): Assembly => {
        const today = assemble(session);
        return { ...today, sections: today.sections.map((each) => filled(each, builtins)) };
      });
      const blocks = [
        [agentsOf(captured), parsed.stable].filter(Boolean).join('\n\n'),
        [parsed.volatile, date].filter(Boolean).join('\n\n'),
      ] as const;
      return {
        mismatches: [],
        withTodaysFiles,
        asCaptured: () => formerPrompt({ ...captured, blocks }, withTodaysFiles()),
      };
    },
  };
}

// Tells OpenClaw's text from the files'. A file can hold any line, so the files' start is sought
// from the start of the prompt and their end from its end. Today's files play no part in it.
import type { Captured, Run } from '../../../captures/model';
import { remember } from '../../../text/remember';
import type { TextSection } from '../../../model';
import { BOUNDARY_LINE } from '../boundary';
import type { Rules } from '../releases';
import { workspaceOf } from './former-files';
import { FILE_HEADING, ownSections, readHead, type Head } from './head';
import { runOfKey } from './records';

const BOUNDARY = `\n${BOUNDARY_LINE}\n`;
const STABLE_START = '<!-- openclaw:attempt:STABLE -->\n';
const STABLE_END = '\n<!-- /openclaw:attempt:STABLE -->';
const DYNAMIC_START = '<!-- openclaw:attempt:DYNAMIC -->\n';
/** These are in a trace, and in no request. */
const RELOCATION_LINE = /\n<!-- \/?OPENCLAW-RELOCATABLE-BOUNDARY -->(?=\n|$)/g;
const DYNAMIC_FILES = /^# Dynamic Project Context\n(?:(?!#).*\n)*(?=## .*HEARTBEAT\.md$)/gm;
const APPROVAL_HINT = /^\w+ exec .*approval-pending/gm;
const SIGNS = /^(# Project Context|## Tooling|## Runtime)$/m;
/** What can come first after the last file, in prompt order. */
const TAIL_TITLES = [
  'Temporal Context',
  'Authorized Senders',
  'Control UI Embed',
  'Messaging',
  'Subagent Context',
  'Runtime',
];

export interface Parts {
  readonly head: Head;
  /** The files above the harness's own boundary, headings included. */
  readonly stableFiles: string;
  readonly afterFiles: readonly TextSection[];
  /** The wrapper tags, which go on either side of the split wherever that falls. */
  readonly seam: Readonly<Record<'stable' | 'volatile', readonly TextSection[]>>;
  readonly dynamicIntroduction: readonly TextSection[];
  readonly volatileFiles: string;
  readonly tail: readonly TextSection[];
  readonly run: Run;
  readonly hasChannel: boolean;
  readonly line?: Rules['line'];
}

const lastMatch = (text: string, pattern: RegExp): RegExpExecArray | undefined =>
  Array.from(text.matchAll(pattern)).at(-1);

/**
 * Where the harness's last sections start, given their titles in prompt order. A file loses its
 * trailing white space, so a heading after a blank line is a file's, unless all are set off so.
 */
export function tailStart(text: string, titles: readonly string[], isSpaced: boolean): number {
  return titles.reduceRight((end, title) => {
    const at = `\n${text.slice(0, end)}\n`.lastIndexOf(`\n## ${title}\n`);
    const isTheirs = at !== -1 && (isSpaced || !text.endsWith('\n\n', at));
    return isTheirs ? at : end;
  }, text.length);
}

export const isSpaced = (text: string): boolean => /\n\n## (Tooling|Workspace)\n/.test(text);

function unwrap(text: string): { text: string; seam: Parts['seam'] } {
  const start = text.lastIndexOf(STABLE_END);
  const end = text.indexOf(DYNAMIC_START, start) + DYNAMIC_START.length;
  const opening = text.indexOf(STABLE_START);
  const isWrapped = opening !== -1 && text.slice(0, opening).search(FILE_HEADING) === -1;
  if (!isWrapped || start === -1 || end < start)
    return { text, seam: { stable: [], volatile: [] } };
  const between = text.slice(start, end);
  const [above = '', below = ''] = between.includes(BOUNDARY)
    ? between.split(BOUNDARY)
    : [STABLE_END, between.slice(STABLE_END.length)];
  return {
    text: text.slice(0, start) + BOUNDARY + text.slice(end).replace(RELOCATION_LINE, ''),
    seam: {
      stable: ownSections('stable', 'Added by a plugin', above.trim()),
      volatile: ownSections('volatile', 'Added by a plugin', below.trim()),
    },
  };
}

/** The hint has no heading, and some channels have no hint. */
function volatileTailStart(text: string, spaced: boolean): number {
  const start = tailStart(text, TAIL_TITLES, spaced);
  const hint = lastMatch(text, APPROVAL_HINT)?.index;
  const isNew = text.startsWith('## Temporal Context\n', start);
  return hint !== undefined && !isNew && /\n## Runtime\n/.test(text.slice(hint)) ? hint : start;
}

/** The text on each side of the harness's own boundary, which some providers are not sent. */
function splitAtOwnBoundary(text: string, hasBoundary: boolean): [string, string] {
  const dynamic = lastMatch(text, DYNAMIC_FILES)?.index;
  const endsInBoundary = (end: number): boolean =>
    text.slice(0, end).trimEnd().endsWith(BOUNDARY_LINE);
  let start = text.lastIndexOf(BOUNDARY) + BOUNDARY.length;
  if (!hasBoundary) start = dynamic ?? volatileTailStart(text, isSpaced(text));
  // HEARTBEAT.md can hold a boundary line too.
  else if (dynamic && endsInBoundary(dynamic) && !isWrappedEnd(text)) start = dynamic;
  const above = text.slice(0, start).trimEnd();
  return [
    endsInBoundary(start) ? above.slice(0, -BOUNDARY_LINE.length).trimEnd() : above,
    text.slice(start).trim(),
  ];
}

const isWrappedEnd = (text: string): boolean => text.trimEnd().endsWith(':DYNAMIC -->');

function volatileParts(text: string, spaced: boolean) {
  const [introduction = ''] =
    text.search(DYNAMIC_FILES) === 0 ? (text.match(DYNAMIC_FILES) ?? []) : [];
  const rest = text.slice(introduction.length);
  const missing = /^.*\n\[MISSING\] .*\n/.exec(rest)?.[0].length;
  const end = introduction ? (missing ?? volatileTailStart(rest, spaced)) : 0;
  return {
    dynamicIntroduction: ownSections('volatile', '', introduction.slice(0, -1)),
    volatileFiles: rest.slice(0, end).replace(/\n$/, ''),
    tail: ownSections('volatile', 'Approval hint', rest.slice(end)),
  };
}

function lineOf(head: Head, { tail, dynamicIntroduction }: ReturnType<typeof volatileParts>) {
  const titles = [...head.before, ...head.after, ...tail].map(({ title }) => title);
  if (titles.includes('Temporal Context') || titles.includes(STABLE_START.trim())) return '2026.8';
  const isOld = dynamicIntroduction.length > 0 || titles.includes('Current Date & Time');
  return isOld ? '2026.7' : undefined;
}

/** `undefined` when it is no prompt of OpenClaw's. */
export const takeApart = remember((captured: Captured): Parts | undefined => {
  const whole = captured.blocks.join(BOUNDARY);
  if (!SIGNS.test(whole) && !captured.blocks[0].includes(BOUNDARY)) {
    if (whole.search(FILE_HEADING) === -1) return undefined;
  }
  const { text, seam } = unwrap(whole);
  const [stable, volatile] = splitAtOwnBoundary(text, whole.includes(BOUNDARY));
  const runtime = lastMatch(volatile, /^Runtime: .*/gm)?.[0] ?? '';
  const stated = Object.entries(captured.run ?? {}).filter(([, value]) => value !== undefined);
  const run = { ...runOfKey(/ session=(\S+)/.exec(runtime)?.[1]), ...Object.fromEntries(stated) };

  const head = readHead(stable, 'stable');
  const spaced = isSpaced(stable.slice(0, head.end));
  const below = volatileParts(volatile, spaced);
  const line = lineOf(head, below);
  const rest = stable.slice(head.end);
  const isMinimal = run.session === 'subagent' || run.session === 'cron';
  const end = tailStart(rest, line === '2026.8' || isMinimal ? [] : ['Silent Replies'], spaced);
  return {
    head,
    stableFiles: end < rest.length ? rest.slice(0, end - 1) : rest,
    afterFiles: ownSections('stable', '', rest.slice(end)),
    seam,
    ...below,
    run: { workspace: workspaceOf(rest), ...run },
    hasChannel: runtime.includes(' channel='),
    line,
  };
});

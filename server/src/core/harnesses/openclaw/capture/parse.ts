// Tells OpenClaw's text from the files'. A file can hold any line, so the files' start is sought
// from the start of the prompt and their end from its end. Today's files play no part in it.
import type { Captured, CapturedRun } from '../../../model/capture';
import { memoize } from '../../../base/memoize';
import type { TextSection } from '../../../model/assembly';
import { BOUNDARY_LINE } from '../boundary';
import type { ReleaseRules } from '../releases';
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
const dynamicAfter = (lead: string): RegExp =>
  new RegExp(`(?<=${lead})${DYNAMIC_FILES.source}`, 'gm');
const DYNAMIC_AFTER_BOUNDARY = dynamicAfter(`${BOUNDARY}\n?`);
/** A boundary line that is stripped leaves its blank lines. */
const DYNAMIC_AFTER_GAP = dynamicAfter('\n\n\n');
const APPROVAL_HINT = /^\w+ exec .*approval-pending/gm;
const HEADINGS = /^(# Project Context|## Tooling|## Runtime)$/m;
/** Anyone's notes can have such a heading, so a prompt must also have one of these. */
const MARKERS = [
  /^## Runtime\n+Runtime: (?:.*\| )?(?:agent|host|model)=/m,
  new RegExp(`^(?:${STABLE_START}|${BOUNDARY.trim()})`, 'm'),
  /^# Project Context\n+## [A-Z]+\.md$/m,
  /^## (?:\/|[A-Za-z]:[\\/]|\\\\).*\b(?:AGENTS|SOUL|IDENTITY)\.md$/m,
];
/** Up to 2026.7: what can come first after the last file, in prompt order. */
const TAIL_TITLES = [
  'Authorized Senders',
  'Control UI Embed',
  'Messaging',
  'Subagent Context',
  'Runtime',
];

export interface ParsedCapture {
  readonly head: Head;
  /** The files above the harness's own boundary, headings included. */
  readonly stableFiles: string;
  readonly afterFiles: readonly TextSection[];
  /** The wrapper tags, which go on either side of the split wherever that falls. */
  readonly seam: Readonly<Record<'stable' | 'volatile', readonly TextSection[]>>;
  readonly dynamicIntroduction: readonly TextSection[];
  readonly volatileFiles: string;
  readonly tail: readonly TextSection[];
  readonly run: CapturedRun;
  readonly hasChannel: boolean;
  readonly line?: ReleaseRules['line'];
}

const lastMatch = (text: string, pattern: RegExp): RegExpExecArray | undefined =>
  Array.from(text.matchAll(pattern)).at(-1);

/**
 * Where the harness's last sections start, given their titles in prompt order. A file loses its
 * trailing white space, so a heading after a blank line is a file's, unless all are set off so.
 */
function tailStart(text: string, titles: readonly string[], isSpaced: boolean): number {
  return titles.reduceRight((end, title) => {
    const at = `\n${text.slice(0, end)}\n`.lastIndexOf(`\n## ${title}\n`);
    const isTheirs = at !== -1 && (isSpaced || !text.endsWith('\n\n', at));
    return isTheirs ? at : end;
  }, text.length);
}

const isSpaced = (text: string): boolean => /\n\n## (Tooling|Workspace)\n/.test(text);

function unwrap(text: string): { text: string; seam: ParsedCapture['seam'] } {
  // A plugin can put text between the tags, and some providers get no boundary line there.
  const plain = [BOUNDARY, '\n'].map((line) => text.indexOf(STABLE_END + line + DYNAMIC_START));
  const start = plain.find((at) => at !== -1) ?? text.lastIndexOf(STABLE_END);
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
  const hint = lastMatch(text, APPROVAL_HINT)?.index;
  const isBeforeRuntime = hint !== undefined && text.includes('\n## Runtime\n', hint);
  return isBeforeRuntime ? hint : tailStart(text, TAIL_TITLES, spaced);
}

/** Some providers are sent no boundary line. HEARTBEAT.md can hold one too. */
function volatileStart(text: string, hasBoundary: boolean, isWrapped: boolean): number {
  const afterLast = text.lastIndexOf(BOUNDARY) + BOUNDARY.length;
  const temporal = lastMatch(text, /^## Temporal Context$/gm)?.index;
  if (isWrapped) return hasBoundary ? afterLast : (temporal ?? afterLast);
  const dynamic = lastMatch(text, hasBoundary ? DYNAMIC_AFTER_BOUNDARY : DYNAMIC_AFTER_GAP)?.index;
  if (hasBoundary || dynamic) return dynamic ?? afterLast;
  const isOld = /^## Current Date & Time$/m.test(text);
  return (isOld ? undefined : temporal) ?? volatileTailStart(text, isSpaced(text));
}

/** The text on each side of the harness's own boundary. */
function splitAt(text: string, start: number): [string, string] {
  const above = text.slice(0, start).trimEnd();
  return [
    above.endsWith(BOUNDARY_LINE) ? above.slice(0, -BOUNDARY_LINE.length).trimEnd() : above,
    text.slice(start).trim(),
  ];
}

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
export const parseCapture = memoize((captured: Captured): ParsedCapture | undefined => {
  const whole = captured.blocks.join(BOUNDARY);
  if (!HEADINGS.test(whole) || !MARKERS.some((marker) => marker.test(whole))) return undefined;
  const { text, seam } = unwrap(whole);
  const [stable, volatile] = splitAt(
    text,
    volatileStart(text, whole.includes(BOUNDARY), seam.stable.length > 0),
  );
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

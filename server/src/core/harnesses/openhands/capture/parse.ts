// Finds OpenHands' prose in a captured prompt. A user's text can hold any tag, so a section that
// may hold some ends at the last of its closing tags, and is then passed over whole.
import type { Captured } from '../../../model/capture';
import { capturedText } from '../../../analysis/captures/sections';
import type { TextSection } from '../../../model/assembly';
import { memoize } from '../../../base/memoize';
import { BOUNDARY } from '../builtins';
import { KIND } from './event';

const HOLDS_USER_TEXT = ['SOUL', 'SECURITY', 'PLAN_STRUCTURE'];
const STATIC_END =
  /\n<\/PROCESS_MANAGEMENT>(?:\n\n<IMPORTANT>\n[^]*?\n<\/IMPORTANT>)?|\n<\/PLAN_STRUCTURE>/;
const DYNAMIC_START =
  /\n<(?:REPO_CONTEXT|MEMORY_CONTEXT|SKILLS|CUSTOM_SECRETS|CURRENT_DATETIME)>\n/;

/** In prompt order, with what follows each one's prose. The launcher's suffix is between the two. */
const BEFORE_SUFFIX = {
  REPO_CONTEXT: /\n\n\n\[BEGIN context from /,
  MEMORY_CONTEXT: /\n\n# \w+ memory /,
  SKILLS: /\n\n<available_skills>/,
};
const AFTER_SUFFIX = { CUSTOM_SECRETS: /\n\n\* \*\*\$/, CURRENT_DATETIME: /(?<=: )/ };

export interface CapturedBlocks {
  /** With the split made, if the record had none. */
  readonly captured: Captured;
  readonly stable: readonly TextSection[];
  /** The prose that opens each section of the dynamic block, by its tag. */
  readonly introductions: ReadonlyMap<string, string>;
}

/** Some providers get one string, with a line end between the blocks. */
function splitBlocks({ blocks }: Captured): readonly [string, string] {
  if (blocks.length === 2) return blocks;
  const [text] = blocks;
  const line = `\n${BOUNDARY.line}\n`;
  const marked = text.indexOf(line);
  if (marked !== -1) return [text.slice(0, marked), text.slice(marked + line.length)];
  const last = STATIC_END.exec(text);
  const at = last ? last.index + last[0].length : text.search(DYNAMIC_START);
  return at === -1 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}

const tagAt = (text: string): string | undefined => /^<([A-Z_]+)>\n/.exec(text)?.[1];

/** Its length, tags included; 0 when it is never closed. */
function taggedLength(text: string, tag: string, mayHoldTags: boolean): number {
  const closing = `\n</${tag}>`;
  const at = mayHoldTags ? text.lastIndexOf(closing) : text.indexOf(closing);
  return at === -1 ? 0 : at + closing.length;
}

function staticSections(block: string): TextSection[] {
  const sections: TextSection[] = [];
  for (let rest = block; rest;) {
    const tag = tagAt(rest);
    const tagged = tag ? taggedLength(rest, tag, HOLDS_USER_TEXT.includes(tag)) : 0;
    const end = tagged || `${rest}\n\n<PLAN_STRUCTURE>\n`.indexOf('\n\n<PLAN_STRUCTURE>\n', 1);
    const isAlone = end === rest.length || rest.startsWith('\n\n', end);
    const untagged = end < rest.length ? 'Planning' : 'Static block';
    const text = isAlone ? rest.slice(0, end) : rest;
    sections.push(capturedText('stable', tag && tagged ? tag : untagged, text));
    rest = rest.slice(text.length + 2);
  }
  return sections;
}

function introductionsIn(block: string): Map<string, string> {
  const introductions = new Map<string, string>();
  function note(tag: string, section: string, follower: RegExp): void {
    const end = section.search(follower);
    if (end !== -1) introductions.set(tag, section.slice(`<${tag}>\n`.length, end));
  }
  let rest = block;
  for (const [tag, follower] of Object.entries(BEFORE_SUFFIX)) {
    if (tagAt(rest) !== tag) continue;
    note(tag, rest, follower);
    rest = rest.slice(taggedLength(rest, tag, true)).trimStart();
  }
  for (const [tag, follower] of Object.entries(AFTER_SUFFIX).reverse()) {
    const at = rest.endsWith(`\n</${tag}>`) ? rest.lastIndexOf(`<${tag}>\n`) : -1;
    if (at === -1) continue;
    note(tag, rest.slice(at), follower);
    rest = rest.slice(0, at).trimEnd();
  }
  return introductions;
}

/** `undefined` when it is no prompt of OpenHands'. */
export const parseCapture = memoize((captured: Captured): CapturedBlocks | undefined => {
  const blocks = splitBlocks(captured);
  const introductions = introductionsIn(blocks[1]);
  const isEvent = captured.format === KIND;
  if (!isEvent && introductions.size === 0 && !STATIC_END.test(blocks[0])) return undefined;
  return { captured: { ...captured, blocks }, stable: staticSections(blocks[0]), introductions };
});

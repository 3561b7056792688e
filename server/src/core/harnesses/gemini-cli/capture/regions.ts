// Tells the program's text from the user's by format markers alone, as any file may have changed.
import type { Span } from '../../../base/text/spans';

export interface Entry extends Span {
  readonly name: string;
  readonly path: string;
  readonly text: string;
  readonly isBuiltin: boolean;
}

export interface SkillList extends Span {
  readonly entries: readonly Entry[];
}

export interface SystemRegions {
  /** It starts the text, so the lists' offsets hold in both. */
  readonly core: string;
  /** Several only where a file replaced the core prompt. */
  readonly lists: readonly SkillList[];
  readonly preamble?: string;
  readonly memoryStart: number;
  /** True when the user's file follows the core prompt with no preamble. */
  readonly hasBareMemory?: boolean;
}

export interface SessionRegions {
  readonly header: string;
  /** With the line ends that follow it, as `header` has when there is no tree. */
  readonly tree?: string;
  readonly workingFolder?: string;
  readonly memoryStart: number;
  /** What MCP servers add after the project's files. */
  readonly serverText?: string;
}

const LIST_OR_MEMORY =
  /<available_skills>\n(?= {2}<skill>\n)[^]*?<\/location>\n {2}<\/skill>\n<\/available_skills>|(?<=^|\n)(<loaded_context>)\n(?=--- Context from: |<global_context>|<user_project_memory>)/g;
const ENTRY =
  / {2}<skill>\n {4}<name>([^]*?)<\/name>\n[^]*?<location>(.*)<\/location>\n {2}<\/skill>/g;
const BUILTIN_SKILL = /[\\/]builtin[\\/][^\\/]+[\\/]SKILL\.md$/;
const PREAMBLE = '\n\n# Contextual Instructions (';

const entriesIn = (list: string, offset: number): Entry[] =>
  Array.from(list.matchAll(ENTRY), ({ 0: text, 1: name = '', 2: path = '', index }) => ({
    start: offset + index,
    end: offset + index + text.length,
    name,
    path,
    text,
    isBuiltin: BUILTIN_SKILL.test(path),
  }));

export function systemRegions(text: string): SystemRegions {
  const lists: SkillList[] = [];
  for (const { 0: found, 1: memory, index } of text.matchAll(LIST_OR_MEMORY)) {
    if (!memory) {
      lists.push({ start: index, end: index + found.length, entries: entriesIn(found, index) });
      continue;
    }
    const lead = text.slice(0, index).trimEnd();
    const at = lead.lastIndexOf(PREAMBLE);
    return at >= (lists.at(-1)?.end ?? 0)
      ? { core: lead.slice(0, at), lists, preamble: lead.slice(at + 2), memoryStart: index }
      : {
          core: lead.replace(/\n\n---$/, ''),
          lists,
          memoryStart: index,
          hasBareMemory: !lead.endsWith('\n\n---'),
        };
  }
  return { core: text, lists, memoryStart: text.length };
}

function serverTextIn(memory: string): string | undefined {
  const rest = memory.split(/^--- End of Context from: .* ---$/m).at(-1) ?? '';
  const end = rest.lastIndexOf('\n</project_context>');
  return (
    rest
      .slice(0, Math.max(end, 0))
      .replace(/^[^]*?<project_context>\n/, '')
      .trim() || undefined
  );
}

export function sessionRegions(text: string): SessionRegions {
  const memoryStart = text.search(/\n<loaded_context>\n|\n<\/session_context>$/);
  const lead = text.slice(text.indexOf('\n') + 1, memoryStart);
  const tree = /\n(- \*\*Workspace Directories:\*\*\n {2}- (.+)[^]*)/.exec(lead);
  return {
    header: lead.slice(0, tree?.index),
    tree: tree?.[1],
    workingFolder: tree?.[2],
    memoryStart,
    serverText: serverTextIn(text.slice(memoryStart)),
  };
}

// Lays today's files into a captured prompt.
import { isSamePlace, isSavedSince } from '../../../base/files/paths';
import type { ReadFailure } from '../../../base/files/read-text';
import { once } from '../../../base/memoize';
import { textOf } from '../../../base/text/traced';
import type { Assembly, Section } from '../../../model/assembly';
import type { Captured, CaptureMatch, Mismatch } from '../../../model/capture';
import { capturedSection } from '../../../toolkit/captured-parts';
import { textSection } from '../../../toolkit/sections';
import {
  assemble,
  FIRST_MESSAGE,
  listOfSkills,
  SYSTEM,
  type Inputs,
  type RealText,
} from '../assemble';
import type { LaunchContext } from '../launch';
import { DOT_FOLDER, NAME, SYSTEM_PROMPT_VARIABLE } from '../locations';
import { builtinEntry, entryOf } from '../skills/list';
import { BUILTIN_SKILLS, isDisabled, isOwnSkill, nameOf } from '../skills/load';
import { withListings } from '../system-file';
import { asSent } from './as-sent';
import { parse, type Parsed } from './parse';
import type { SessionRegions } from './regions';

const CORE_HEADING = /^# Core Mandates$/m;
const CAVEAT =
  "The date, the folder tree, the subagents and MCP servers' instructions are as they were in the capture.";

/** The capture knows best which skills come with the program. */
function entriesOf(
  context: LaunchContext,
  { skills }: Inputs,
  { system }: Parsed,
  time = Infinity,
): Section[] {
  const { host, settings } = context;
  const then = system.lists[0]?.entries ?? [];

  const hasNewSettings = settings.paths.some((path) => isSavedSince(host, path, time));
  const byName = new Map<string, readonly Section[]>();
  for (const { name, text, isBuiltin } of then) {
    if (isBuiltin && settings.hasSkills && !isDisabled(context, name)) {
      byName.set(name || text, [
        capturedSection(SYSTEM, `Skill ${name}`, text, { joiner: '\n', catalogue: 'Skills' }),
      ]);
    } else if (!isBuiltin && BUILTIN_SKILLS.some((skill) => skill.name === name)) {
      // A skill of the user's stood in its place.
      byName.set(name, []);
    }
  }
  for (const skill of skills.listed) {
    const name = nameOf(skill);
    if (isOwnSkill(skill)) byName.set(name, entryOf(context, skill).sections);
    else if (!byName.get(name)?.length && (hasNewSettings || byName.has(name)))
      byName.set(name, [builtinEntry(skill)]);
  }
  return [...byName.values()].flat();
}

function sessionText(
  { settings }: LaunchContext,
  { header, tree, serverText }: SessionRegions,
): RealText {
  // The line where a tree would be stays, empty.
  const withoutTree = tree ? `${header}\n\n\n` : header;
  const lead = settings.hasFolderTree ? header.trimEnd() : withoutTree;
  const hasTree = settings.hasFolderTree && tree !== undefined;
  return {
    header: capturedSection(FIRST_MESSAGE, 'Session header', hasTree ? header : lead),
    tree: hasTree
      ? capturedSection(FIRST_MESSAGE, 'Folder tree', tree, { joiner: '\n' })
      : undefined,
    serverText: serverText
      ? textSection(FIRST_MESSAGE, "MCP servers' instructions", serverText)
      : undefined,
  };
}

/** The file that the captured core prompt came from. Nothing in a request marks one. */
function formerSystemFile(
  { host, cwd, env }: LaunchContext,
  { systemFile }: Inputs,
  core: string,
): string | undefined {
  if (systemFile) return systemFile.path;
  const usual = host.path.join(cwd, DOT_FOLDER, 'system.md');
  const isLikely = host.files.stat(usual) ?? env(SYSTEM_PROMPT_VARIABLE);
  return isLikely && !CORE_HEADING.test(core) ? usual : undefined;
}

function isPrompt({ system, session, texts }: Parsed, { systemFile }: Inputs): boolean {
  const hasMarkers =
    session !== undefined || system.lists.length > 0 || system.memoryStart < texts.system.length;
  return (
    hasMarkers ||
    CORE_HEADING.test(system.core) ||
    (!!systemFile && system.core === textOf(systemFile.body))
  );
}

export function fit(
  context: LaunchContext,
  inputs: Inputs,
  captured: Captured,
): CaptureMatch | ReadFailure {
  const parsed = parse(captured);
  const { system, session, skillsHeading } = parsed;
  if (!isPrompt(parsed, inputs)) {
    return { error: `it has none of the tags of ${NAME}'s prompt, such as <session_context>` };
  }
  const systemFile = formerSystemFile(context, inputs, system.core);
  const mismatches: Mismatch[] = [];
  if (session?.workingFolder && !isSamePlace(context.host, session.workingFolder, context.cwd)) {
    mismatches.push({ of: 'workspace', reason: 'it is of another working folder' });
  }
  if (systemFile && !inputs.systemFile) {
    mismatches.push({ of: 'config', reason: 'a file replaced the core prompt in it' });
  }

  const withTodaysFiles = once((): Assembly => {
    const entries = entriesOf(context, inputs, parsed, captured.time);
    const listings = {
      AgentSkills: entries.length > 0 ? skillsHeading || undefined : '',
      SubAgents: parsed.subagents,
      AvailableTools: parsed.tools,
    };
    const assembly = assemble(
      context,
      { ...inputs, systemFile: inputs.systemFile && withListings(inputs.systemFile, listings) },
      {
        core: systemFile || !system.core ? undefined : parsed.core,
        skillsHeading,
        list: listOfSkills(entries),
        preamble: system.preamble ?? (system.hasBareMemory ? '' : undefined),
        ...(session && sessionText(context, session)),
      },
    );
    return { ...assembly, caveats: [...assembly.caveats, CAVEAT] };
  });
  return {
    mismatches,
    withTodaysFiles,
    asCaptured: () => asSent(parsed, withTodaysFiles(), systemFile),
  };
}

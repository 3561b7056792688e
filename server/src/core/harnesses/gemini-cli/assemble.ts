// Where each part lands in the request, and the tags around it.
import type { Host } from '../../base/files/host';
import { gitRootOf } from '../../base/files/paths';
import { isOffLimits } from '../../base/files/project-folders';
import { sum } from '../../base/sum';
import { redact } from '../../base/syntax/secrets';
import { matchSpans } from '../../base/text/spans';
import { remove, textOf, type Piece, type Traced } from '../../base/text/traced';
import type { Assembly, Boundary, Section } from '../../model/assembly';
import { headedSections } from '../../toolkit/captured-parts';
import { mergeFileUses, type FileUse } from '../../toolkit/input-files';
import { builtinSection, fileSection, textSection, type Placement } from '../../toolkit/sections';
import type { Extension } from './extensions';
import { contextWrapper } from './forks';
import type { LaunchContext } from './launch';
import type { LoadedFile } from './loader';
import { NAME } from './locations';
import type { Memory } from './memory';
import { skillEntries } from './skills/list';
import { BUILTIN_SKILLS, type Skills } from './skills/load';
import type { SystemFile } from './system-file';

export const BOUNDARY: Boundary = {
  line: `[${NAME} cache boundary: the first user message follows]`,
  worksInFiles: false,
};

const TOKENS = {
  beforeSkills: 3110,
  skillsHeading: 40,
  afterSkills: 3140,
  afterSkillsWithoutGit: 2740,
  preamble: 171,
  header: 62,
  treeHeading: 50,
  treeEntry: 6,
  headlessTools: 1541,
};
const MAX_TREE_ENTRIES = 200;

export const SYSTEM: Placement = 'stable';
export const FIRST_MESSAGE: Placement = { zone: 'volatile', message: 'first user message' };
const TOOL_RESULT: Placement = { zone: 'volatile', message: 'tool result' };

/** What a capture has of the program's own text. Where it has none, a placeholder stands. */
export interface RealText {
  readonly core?: readonly [beforeSkills: readonly Section[], afterSkills: readonly Section[]];
  readonly skillsHeading?: string;
  readonly list?: readonly Section[];
  readonly preamble?: string;
  readonly header?: Section;
  readonly tree?: Section;
  readonly serverText?: Section;
}

export interface Inputs {
  readonly extensions: readonly Extension[];
  readonly systemFile?: SystemFile;
  readonly skills: Skills;
  readonly memory: Memory;
  readonly uses: readonly FileUse[];
}

/** Only the system instruction gets this, and `\r\n` escapes it. */
const collapsed = (body: Traced): Traced => remove(body, matchSpans(textOf(body), /(?<=\n\n)\n+/g));

const filesAt = (place: Placement, files: readonly LoadedFile[]): Section[] =>
  files.map(({ path, body }) =>
    fileSection(place, path, place === SYSTEM ? collapsed(body) : body, contextWrapper(path)),
  );

const onNextLine = (sections: readonly Section[]): Section[] =>
  sections.map((section, index) => (index === 0 ? { ...section, joiner: '\n' } : section));

const marker = (place: Placement, text: string): Section =>
  textSection(place, text, text, { isMarker: true });

/** Nothing around nothing. */
function between(opening: string, inner: readonly Section[], closing: string): Section[] {
  const [first] = inner;
  if (!first) return [];
  return [marker(first, opening), ...onNextLine(inner), ...onNextLine([marker(first, closing)])];
}

/** Each group starts on the line after the last. */
const tagged = (tag: string, ...groups: readonly (readonly Section[])[]): Section[] =>
  between(`<${tag}>`, groups.flatMap(onNextLine), `</${tag}>`);

export const listOfSkills = (entries: readonly Section[]): Section[] =>
  tagged(
    'available_skills',
    entries.map((entry) =>
      entry.kind === 'file' ? { ...entry, body: collapsed(entry.body) } : entry,
    ),
  );

/** The list follows the placeholder of each `${AgentSkills}`, which then stands for its heading. */
function replacedCore({ path, body, skillSlots }: SystemFile, list: readonly Section[]): Section[] {
  const parts: Piece[][] = [[]];
  for (const piece of collapsed(body)) {
    parts.at(-1)?.push(piece);
    const isSlot = piece.kind === 'derived' && skillSlots.includes(piece.from);
    if (isSlot && list.length > 0) parts.push([]);
  }
  return parts.flatMap((part, index) => [
    ...(index > 0 ? list : []),
    ...(part.length > 0 ? [fileSection(SYSTEM, path, part, index > 0 ? { joiner: '' } : {})] : []),
  ]);
}

/** One placeholder, unless the user's skills are listed in the middle of it. */
function builtinCore(
  { host, cwd }: LaunchContext,
  { listed }: Skills,
  list: readonly Section[],
): Section[] {
  const hasGit = gitRootOf(host, cwd) !== undefined;
  const rest = hasGit ? TOKENS.afterSkills : TOKENS.afterSkillsWithoutGit;
  const details = { note: "names this project's paths", variant: hasGit ? 'with git' : undefined };
  if (list.length > 0) {
    return [
      builtinSection(SYSTEM, 'Core prompt', TOKENS.beforeSkills + TOKENS.skillsHeading),
      ...list,
      builtinSection(SYSTEM, 'Rest of the core prompt', rest, details),
    ];
  }
  const kept = BUILTIN_SKILLS.filter((skill) => listed.includes(skill));
  const without = BUILTIN_SKILLS.flatMap((skill) =>
    kept.includes(skill) ? [] : `no ${skill.name}`,
  );
  const ofSkills =
    kept.length > 0 ? TOKENS.skillsHeading + sum(kept.map(({ tokens }) => tokens)) : 0;
  const variant = [details.variant ?? [], without].flat().join(', ') || undefined;
  return [
    builtinSection(SYSTEM, 'Core prompt', TOKENS.beforeSkills + ofSkills + rest, {
      ...details,
      variant,
    }),
  ];
}

function realCore(
  [before, after]: NonNullable<RealText['core']>,
  heading: string | undefined,
  list: readonly Section[],
): Section[] {
  const title = 'Available Agent Skills';
  const lead =
    heading === undefined
      ? [builtinSection(SYSTEM, title, TOKENS.skillsHeading)]
      : headedSections(SYSTEM, title, heading);
  return [...before, ...(list.length > 0 ? [...lead, ...list] : []), ...after];
}

function systemMemory({ settings }: LaunchContext, memory: Memory, real: RealText): Section[] {
  const user = filesAt(SYSTEM, memory.user);
  if (memory.personal.length > 0) {
    const index = between(
      '--- Private Project Memory Index (private, not committed to repo) ---',
      filesAt(SYSTEM, memory.personal),
      '--- End Private Project Memory Index ---',
    );
    const scopes = [tagged('global_context', user), tagged('user_project_memory', index)];
    return [marker(SYSTEM, '---'), ...tagged('loaded_context', ...scopes)];
  }
  const variant = redact(settings.names.join(', '));
  const title = 'Context preamble';
  const preamble =
    real.preamble === undefined
      ? [builtinSection(SYSTEM, title, TOKENS.preamble, { variant })]
      : headedSections(SYSTEM, title, real.preamble);
  return user.length > 0 ? [...preamble, ...tagged('loaded_context', user)] : [];
}

function treeEntriesIn(host: Host, folders: readonly string[]): number {
  const queue = [...folders];
  let entries = 0;
  for (const folder of queue) {
    const items = host.files.list(folder);
    entries += items.length;
    if (entries >= MAX_TREE_ENTRIES) return MAX_TREE_ENTRIES;
    for (const { name, kind } of items) {
      if (kind === 'folder' && !isOffLimits(name)) queue.push(host.path.join(folder, name));
    }
  }
  return entries;
}

function firstMessage(
  { host, settings, workspaceFolders }: LaunchContext,
  memory: Memory,
  real: RealText,
): Section[] {
  const builtin = (title: string, tokens: number, note: string): Section =>
    builtinSection(FIRST_MESSAGE, title, tokens, { note });
  const treeTokens = (): number =>
    TOKENS.treeHeading + TOKENS.treeEntry * treeEntriesIn(host, workspaceFolders);
  const header = [
    real.header ?? builtin('Session header', TOKENS.header, 'varies with the date'),
    ...(settings.hasFolderTree
      ? [real.tree ?? builtin('Folder tree', treeTokens(), 'varies with any file added or removed')]
      : []),
  ];
  const loaded = tagged(
    'loaded_context',
    tagged('extension_context', filesAt(FIRST_MESSAGE, memory.extension)),
    tagged('project_context', [
      ...filesAt(FIRST_MESSAGE, memory.project),
      ...(real.serverText ? [real.serverText] : []),
    ]),
  );
  return tagged('session_context', header, loaded);
}

const withToolResult = (files: readonly LoadedFile[]): Section[] =>
  between(
    '--- Newly Discovered Project Context ---',
    filesAt(TOOL_RESULT, files),
    '--- End Project Context ---',
  );

export function assemble(
  context: LaunchContext,
  { systemFile, memory, skills, uses }: Inputs,
  real: RealText = {},
): Assembly {
  const entries = skillEntries(context, skills);
  const hasList = !systemFile || systemFile.skillSlots.length > 0;
  const list =
    (hasList && real.list) || (entries.uses.length === 0 ? [] : listOfSkills(entries.sections));
  const stockCore = (): Section[] =>
    real.core ? realCore(real.core, real.skillsHeading, list) : builtinCore(context, skills, list);
  const sections = [
    ...(systemFile ? replacedCore(systemFile, list) : stockCore()),
    ...systemMemory(context, memory, real),
    ...firstMessage(context, memory, real),
    ...memory.onRead.flatMap(withToolResult),
  ];
  return {
    sections,
    separator: '\n\n',
    boundary: BOUNDARY,
    files: mergeFileUses(
      { sections, uses: [...uses, ...entries.uses, ...skills.unlisted] },
      { titleOf: context.shown },
    ),
    pools: [],
    estimatedToolTokens: TOKENS.headlessTools,
    caveats: context.isTrusted
      ? []
      : ['In a folder that it does not trust, a headless run sends nothing at all.'],
  };
}

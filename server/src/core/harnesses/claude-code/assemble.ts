import { gitRootOf } from '../../base/files/paths';
import { readText } from '../../base/files/read-text';
import type { Assembly, Boundary, Section } from '../../model/assembly';
import { invalidConfig } from '../../model/finding';
import { withoutImports } from '../../toolkit/imports';
import { filePart, joinParts, mergeFileUses, type PromptFragment } from '../../toolkit/input-files';
import type { Located, TextOrFile } from '../../toolkit/located';
import { builtinSection, textSection } from '../../toolkit/sections';
import type { AutoMemory } from './auto-memory';
import { laterBlocks, startBlock } from './blocks';
import { FIRST_MESSAGE, layoutFor, SYSTEM_MESSAGE, type Layout } from './builtins';
import type { Candidates } from './candidates';
import type { LaunchContext } from './launch';
import type { Instructions } from './load';
import { stylePart, type OutputStyle } from './output-style';
import { unreadFiles } from './unread-files';

const BOUNDARY: Boundary = {
  line: '[Claude Code cache boundary: what follows varies between conversations]',
  worksInFiles: false,
};

/** The part of the built-in prompt that explains auto-memory and names its folder. */
const MEMORY_GUIDE_TOKENS = 500;
const BARE_PROMPT_TOKENS = 15;

interface Inputs {
  readonly candidates: Candidates;
  readonly instructions: Instructions;
  readonly memory: AutoMemory;
  readonly style: OutputStyle;
}

/** Text or a file that a flag puts in the system prompt. */
function supplied(
  { host, findings }: LaunchContext,
  title: string,
  { value, origin }: Located<TextOrFile>,
): PromptFragment | Section | undefined {
  if ('text' in value)
    return value.text ? textSection('stable', title, value.text, { origin }) : undefined;
  const { path } = value;
  const source = readText(host, path) ?? { error: 'it does not exist' };
  if ('error' in source)
    return void findings.push(invalidConfig(origin, `${path} cannot be read: ${source.error}.`));
  const { body } = withoutImports({ path, source });
  return filePart('stable', { path, source, notes: [title.toLowerCase()] }, body);
}

/** Everything that is sent before the user's first words and just after them, in that order. */
function layOutRequest(
  context: LaunchContext,
  layout: Layout,
  { instructions, memory, style }: Inputs,
): PromptFragment {
  const { host, cwd, replacement, appended, isBare, movesMemorySection } = context;
  const hasGuide = memory.isOn && !replacement;
  const isGuideMoved = hasGuide && movesMemorySection;
  const promptTokens = layout.prompt - (hasGuide && !isGuideMoved ? 0 : MEMORY_GUIDE_TOKENS);
  const preset = builtinSection(
    'stable',
    'System prompt',
    isBare ? BARE_PROMPT_TOKENS : promptTokens,
  );

  const place = layout.leadsWithEnvironment ? FIRST_MESSAGE.stable : SYSTEM_MESSAGE;
  const environment = [
    builtinSection(place, 'Environment', 230, { note: 'varies with the folder and the machine' }),
    stylePart(style, place),
    builtinSection(place, 'Agents and skills', isBare ? undefined : 1950),
  ];
  const date = builtinSection({ ...place, zone: 'volatile' }, 'Date', 10, {
    note: 'varies with the day',
  });
  const attribution = builtinSection(FIRST_MESSAGE.volatile, 'Commit attribution', 134);
  const gitStatus = builtinSection(FIRST_MESSAGE.volatile, 'Git status', 120, {
    note: 'varies with the branch, changed files and commits',
  });
  return joinParts([
    builtinSection('stable', 'Version', 27),
    builtinSection('stable', 'Identity', 15),
    replacement ? supplied(context, 'System prompt', replacement) : preset,
    appended && supplied(context, 'Appended system prompt', appended),
    ...(layout.leadsWithEnvironment ? environment : []),
    startBlock(context, instructions),
    memory.part,
    !replacement && !isBare && gitRootOf(host, cwd) !== undefined && gitStatus,
    isGuideMoved && builtinSection(FIRST_MESSAGE.volatile, 'Memory guide', MEMORY_GUIDE_TOKENS),
    ...(layout.leadsWithEnvironment ? [date, attribution] : [attribution, ...environment, date]),
    ...laterBlocks(context, instructions),
  ]);
}

function caveatsFor(
  { model, listing, settings }: LaunchContext,
  { atStart }: Instructions,
  layout: Layout,
): string[] {
  const rules = atStart.filter(({ top, importer }) => top.kind === 'rule' && !importer);
  const folders = new Set(rules.map(({ top }) => `${top.scope} ${top.base}`));
  return [
    'Headless sessions with an API key were checked. Interactive ones, plugins, hooks, skills and MCP servers add text that is not shown.',
    rules.length > folders.size &&
      Object.keys(listing).length === 0 &&
      'Rules are shown by name. Claude Code sends them as the file system lists them, which the option listing can state.',
    !model.startsWith(layout.model) &&
      `Built-in text, and where the environment goes, are shown as for ${layout.model}; ${model} was not checked.`,
    settings.managedText && 'What heads the managed claudeMd text is not known.',
  ].filter((caveat) => typeof caveat === 'string');
}

export function assemble(context: LaunchContext, inputs: Inputs): Assembly {
  const { candidates, instructions, memory, style } = inputs;
  const layout = layoutFor(context.model);
  const { sections, uses: sent } = layOutRequest(context, layout, inputs);
  const known = [sent, instructions.unsent, memory.unsent ?? [], style.unsent].flat();
  const uses = [...known, ...unreadFiles(context, candidates, known)];
  return {
    sections,
    separator: '\n\n',
    boundary: BOUNDARY,
    files: mergeFileUses(
      { sections, uses },
      { titleOf: context.shown, combine: (all) => all.at(-1) ?? all[0] },
    ),
    pools: [],
    estimatedToolTokens: context.isBare ? undefined : layout.tools,
    caveats: caveatsFor(context, instructions, layout),
  };
}

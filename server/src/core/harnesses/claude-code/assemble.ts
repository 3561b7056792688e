import { gitRootOf } from '../../base/files/paths';
import { readText } from '../../base/files/read-text';
import type { Assembly, Boundary, Pool, Section } from '../../model/assembly';
import { invalidConfig } from '../../model/finding';
import { byDesign } from '../../model/input-file';
import { withoutImports } from '../../toolkit/imports';
import {
  filePart,
  joinParts,
  mergeFileUses,
  type FileUse,
  type PromptFragment,
} from '../../toolkit/input-files';
import type { Located, TextOrFile } from '../../toolkit/located';
import { builtinSection, textSection } from '../../toolkit/sections';
import type { AutoMemory } from './auto-memory';
import { laterBlocks, startBlock } from './blocks';
import { FIRST_MESSAGE, layoutFor, SYSTEM_MESSAGE, type Layout } from './builtins';
import type { Candidates } from './candidates';
import { layOutLists, type Catalogues, type Lists } from './catalogues';
import type { LaunchContext } from './launch';
import type { Instructions } from './load';
import { stylePart, type OutputStyle } from './output-style';
import type { SubagentSession } from './subagents/session';
import { unreadFiles } from './unread-files';

const BOUNDARY: Boundary = {
  line: '[Claude Code cache boundary: what follows varies between conversations]',
  worksInFiles: false,
};

/** The part of the built-in prompt that explains auto-memory and names its folder. */
const MEMORY_GUIDE_TOKENS = 500;
const BARE_PROMPT_TOKENS = 15;

export interface Inputs {
  readonly candidates: Candidates;
  readonly instructions: Instructions;
  readonly memory: AutoMemory;
  readonly style: OutputStyle;
  readonly catalogues: Catalogues;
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

function systemPrompt(context: LaunchContext, layout: Layout, hasGuide: boolean): PromptFragment {
  const { replacement, appended, isBare } = context;
  const tokens = layout.prompt - (hasGuide ? 0 : MEMORY_GUIDE_TOKENS);
  return joinParts([
    replacement
      ? supplied(context, 'System prompt', replacement)
      : builtinSection('stable', 'System prompt', isBare ? BARE_PROMPT_TOKENS : tokens),
    appended && supplied(context, 'Appended system prompt', appended),
  ]);
}

/** Its files, for a session that it is not sent to. */
const withheld = (part: PromptFragment, reason: string): PromptFragment => ({
  sections: [],
  uses: part.uses.map((use) => ({ ...use, exclusion: byDesign(reason) })),
});

/** Everything that is sent before the user's first words and just after them, in that order. */
function layOutRequest(
  context: LaunchContext,
  layout: Layout,
  { instructions, memory, style, catalogues }: Inputs,
  subagent?: SubagentSession,
): PromptFragment & Pick<Lists, 'pools' | 'unsent'> {
  const { host, cwd, replacement, isBare, movesMemorySection } = context;
  const hasGuide = memory.isOn && !replacement && !subagent;
  const isGuideMoved = hasGuide && movesMemorySection;
  const place = layout.leadsWithEnvironment ? FIRST_MESSAGE.stable : SYSTEM_MESSAGE;
  const lists = layOutLists(context, layout, place, catalogues, subagent);
  const styled = joinParts([stylePart(style, place)]);
  const environment = [
    builtinSection(place, 'Environment', 310, { note: 'varies with the folder and the machine' }),
    subagent ? withheld(styled, 'a subagent gets no output style') : styled,
    lists.atStart,
  ];
  const files = joinParts([startBlock(context, instructions), memory.part]);
  const date = builtinSection({ ...place, zone: 'volatile' }, 'Date', 10, {
    note: 'varies with the day',
  });
  const attribution = builtinSection(FIRST_MESSAGE.volatile, 'Commit attribution', 134);
  const gitStatus = builtinSection(FIRST_MESSAGE.volatile, 'Git status', 120, {
    note: 'varies with the branch, changed files and commits',
  });
  const hasGitStatus = !replacement && !isBare && subagent?.hasGitStatus !== false;
  const afterAttribution = [attribution, subagent?.preloaded];
  const request = joinParts([
    builtinSection('stable', 'Version', 27),
    builtinSection('stable', 'Identity', 15),
    subagent?.systemPrompt ?? systemPrompt(context, layout, hasGuide && !isGuideMoved),
    ...(layout.leadsWithEnvironment ? environment : []),
    subagent?.whyNoInstructions ? withheld(files, subagent.whyNoInstructions) : files,
    hasGitStatus && gitRootOf(host, cwd) !== undefined && gitStatus,
    isGuideMoved && builtinSection(FIRST_MESSAGE.volatile, 'Memory guide', MEMORY_GUIDE_TOKENS),
    ...(layout.leadsWithEnvironment
      ? [date, ...afterAttribution]
      : [...afterAttribution, ...environment, date]),
    ...laterBlocks(context, instructions).flatMap((block, index) => [block, lists.onRead[index]]),
  ]);
  return { ...request, pools: lists.pools, unsent: lists.unsent };
}

function caveatsFor(
  { model, listing, settings, hasAgentFlag }: LaunchContext,
  { atStart }: Instructions,
  layout: Layout,
  pools: readonly Pool[],
): string[] {
  const rules = atStart.filter(({ top, importer }) => top.kind === 'rule' && !importer);
  const folders = new Set(rules.map(({ top }) => `${top.scope} ${top.base}`));
  return [
    'Headless sessions with an API key were checked. Interactive ones, installed plugins, hooks and MCP servers add text that is not shown.',
    rules.length > folders.size &&
      Object.keys(listing).length === 0 &&
      'Rules are shown by name. Claude Code sends them as the file system lists them, which the option listing can state.',
    !model.startsWith(layout.model) &&
      `Built-in text, and where the environment goes, are shown as for ${layout.model}; ${model} was not checked.`,
    settings.managedText && 'What heads the managed claudeMd text is not known.',
    pools.some(({ used, limit }) => used > limit.value) &&
      'The skills that you use most keep their descriptions first, so another machine may lose others.',
    hasAgentFlag && 'What the arguments --agent and --agents change is not shown.',
  ].filter((caveat) => typeof caveat === 'string');
}

/** A file's whole text explains it better than its entry in a list does, and else its last use. */
const chiefUse = (all: readonly [FileUse, ...FileUse[]]): FileUse =>
  all.findLast(({ role }) => role !== 'listed') ?? all.at(-1) ?? all[0];

export function assemble(
  context: LaunchContext,
  inputs: Inputs,
  subagent?: SubagentSession,
): Assembly {
  const { candidates, instructions, memory, style } = inputs;
  const layout = layoutFor(context.model);
  const { sections, uses: sent, pools, unsent } = layOutRequest(context, layout, inputs, subagent);
  const known = [sent, instructions.unsent, memory.unsent ?? [], style.unsent, unsent].flat();
  const uses = [...known, ...unreadFiles(context, candidates, known)];
  return {
    sections,
    separator: '\n\n',
    boundary: BOUNDARY,
    files: mergeFileUses({ sections, uses }, { titleOf: context.shown, combine: chiefUse }),
    pools,
    estimatedToolTokens: context.isBare ? undefined : subagent ? subagent.toolTokens : layout.tools,
    caveats: caveatsFor(context, instructions, layout, pools),
  };
}

import { MAX_FILES } from '../../base/files/host';
import { formatNumber } from '../../base/text/wording';
import type { Assembly, Section } from '../../model/assembly';
import {
  joinParts,
  mergeFileUses,
  type FileUse,
  type PromptFragment,
} from '../../toolkit/input-files';
import { textSection } from '../../toolkit/sections';
import type { Candidates } from './candidates';
import type { LaunchContext } from './launch';
import type { OutputStyle } from './output-style';
import { unreadFiles } from './unread-files';

const ALWAYS = [
  "No request of Qoder's was seen. The files, their order and their lengths were observed; how imports and comments are processed was inferred from those lengths.",
  'Not known: what wraps and joins these parts, which message holds the files, where the cache breaks, the size of the preset and the tools, and any cut after loading.',
  "Plugins, auto-memory and Qoder's service may add or change text.",
];

interface Inputs {
  readonly candidates: Candidates;
  readonly base?: PromptFragment | Section;
  readonly style: OutputStyle;
  readonly instructions: PromptFragment;
}

function caveatsFor(
  { activeFile, settings: { maxFolders } }: LaunchContext,
  { candidates: { folders, isComplete }, style }: Inputs,
): string[] {
  return [
    ...ALWAYS,
    style.part && 'Where the output style goes in the system prompt is not known.',
    activeFile &&
      "What the active file loads follows Qoder's documentation. Its order, and how patterns match, are assumed.",
    folders.length > maxFolders &&
      `context.discoveryMaxDirs is ${formatNumber(maxFolders)}, so Qoder may skip some of these folders; which ones is not known.`,
    !isComplete &&
      `Only ${formatNumber(MAX_FILES)} folders were searched for files that load later.`,
  ].filter((caveat) => typeof caveat === 'string');
}

/** The hook reports the last file to import it. */
function combine(sent: readonly [FileUse, ...FileUse[]]): FileUse {
  const imported = sent.findLast(({ parent }) => parent);
  const use = sent.findLast(({ parent }) => !parent) ?? imported ?? sent[0];
  const links = new Map(
    sent.flatMap((each) => each.links ?? []).map((link) => [link.span.start, link]),
  );
  const notes = [...(use.notes ?? []), `sent ${sent.length} times`];
  return { ...use, notes, parent: imported?.parent, links: [...links.values()] };
}

export function assemble(context: LaunchContext, inputs: Inputs): Assembly {
  const { candidates, base, style, instructions } = inputs;
  const { value: appended, origin } = context.appended ?? {};
  const prompt = joinParts([
    base,
    style.part,
    appended ? textSection('unknown', 'Appended system prompt', appended, { origin }) : undefined,
    instructions,
    { sections: [], uses: [...style.unsent, ...unreadFiles(context, candidates)] },
  ]);
  return {
    sections: prompt.sections,
    separator: '\n',
    files: mergeFileUses(prompt, { titleOf: context.shown, combine }),
    pools: [],
    caveats: caveatsFor(context, inputs),
  };
}

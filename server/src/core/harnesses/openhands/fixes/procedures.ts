import type { Block } from '../../../base/syntax/markdown/blocks';
import { headingAt, outlineOf } from '../../../base/syntax/markdown/outline';
import type { SourceText } from '../../../base/text/source';
import { textAt, type Span } from '../../../base/text/spans';
import type { ResolvedPrompt } from '../../../contract/harness';
import type { Fix } from '../../../model/fix';
import { fileAt } from '../../../model/queries';
import { asSource } from '../../../base/text/source';
import type { Settings } from '../settings';
import { excerptOf, excerptOfOption, replaceLiteral, textWithout } from './edits';
import { turnIntoSkill } from './to-skill';

const MIN_STEPS = 5;
const MAX_OFFERED = 3;

/** Long numbered lists, each with its section unless that is the whole text. */
function proceduresIn(source: SourceText): Span[] {
  const outline = outlineOf(source);
  const isStep = (block?: Block): boolean =>
    block?.kind === 'item' && /^\s*\d/.test(textAt(source.text, block));
  const lists: Block[][] = [];
  for (const [index, block] of outline.blocks.entries()) {
    if (!isStep(block)) continue;
    if (isStep(outline.blocks[index - 1])) lists.at(-1)?.push(block);
    else lists.push([block]);
  }
  return lists
    .filter((steps) => steps.length >= MIN_STEPS)
    .map((steps) => {
      const list = { start: steps[0]?.start ?? 0, end: steps.at(-1)?.end ?? 0 };
      const heading = headingAt(outline, list.start);
      return heading && heading.start !== outline.blocks[0]?.start ? heading : list;
    })
    .slice(0, MAX_OFFERED);
}

/** A fix for each long procedure in `system_prompt`, which is paid for on every turn. */
export function proceduresToSkills(prompt: ResolvedPrompt, settings: Settings): Fix[] {
  const { override } = settings;
  if (override?.kind === 'file') {
    const file = fileAt(prompt.assembly, override.path);
    return proceduresIn(override.source).flatMap((span) =>
      file ? turnIntoSkill(prompt, settings, excerptOf(file, override.source, span)) : [],
    );
  }
  if (!override?.isEditable) return [];
  return proceduresIn(asSource(override.text)).map((span) => {
    const excerpt = excerptOfOption(override, span);
    return turnIntoSkill(
      prompt,
      settings,
      excerpt,
      replaceLiteral(prompt, override, textWithout(excerpt)),
    );
  });
}

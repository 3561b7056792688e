import { lengthOf } from '../../base/text/spans';
import type { Assembly, Section, TextSection } from '../../model/assembly';
import { textSection } from '../../toolkit/sections';
import { BOUNDARY, introduction } from './builtins';
import { caveatsOf } from './caveats';
import { joinAssembled, onePerPath, skipped, type AssembledPart } from './files';
import { filePart, inlinePart, type LaunchText } from './launch-text';
import { memoryContext } from './memory';
import { readSpan, strip, stripSpan } from './python-text';
import type { Settings } from './settings';
import { placeSkills } from './skills/place';
import type { SkillSearch, SkillSet } from './skills/skill';
import { unreadFiles } from './unread-files';

const VOLATILE = { zone: 'volatile' } as const;

function suffixPart(suffix: LaunchText | undefined): AssembledPart {
  if (suffix?.kind === 'file') {
    const span = stripSpan(suffix.source.text);
    return lengthOf(span) > 0
      ? filePart(suffix, readSpan(suffix.source, span), VOLATILE, 'system_message_suffix')
      : { sections: [], files: [skipped(suffix, 'it is blank')] };
  }
  const text = strip(suffix?.text ?? '');
  return suffix && text ? inlinePart({ ...suffix, text }, VOLATILE) : { sections: [], files: [] };
}

/** The vendor's introduction, then `text` with `gap` before it and `end` after it. */
function introduced(
  tag: string,
  tokens: number,
  { title, text, gap, end }: Pick<TextSection, 'title' | 'text'> & { gap: string; end: string },
): Section[] {
  if (text === '') return [];
  const closing = `${end}</${tag}>`;
  return [
    introduction(tag, tokens),
    textSection('volatile', title, text, { joiner: gap, closing }),
  ];
}

/** The end of the dynamic block, which comes from the launch and not from the repository. */
function launchSections({ suffix, options, dateTime }: Settings): AssembledPart {
  const { sections, files } = suffixPart(suffix);
  const secrets = (options.secrets ?? [])
    .map(({ name, description }) => `* **$${name}**${description ? ` - ${description}` : ''}`)
    .join('\n\n');
  const names = { title: 'Names of secrets', text: secrets, gap: '\n\n', end: '\n\n' };
  const date = { title: 'Date and time', text: dateTime, gap: '', end: '\n' };
  return {
    sections: [
      ...sections,
      ...introduced('CUSTOM_SECRETS', 369, names),
      ...introduced('CURRENT_DATETIME', 8, date),
    ],
    files,
  };
}

export function assemble(
  search: SkillSearch,
  settings: Settings,
  stable: AssembledPart,
  skills: SkillSet,
): Assembly {
  const { repository, catalogue, unsent } = placeSkills(skills, settings);
  const memory = memoryContext(search, settings);
  const parts = [stable, repository, memory, catalogue, launchSections(settings), unsent];
  const { sections, files } = joinAssembled(parts);
  return {
    sections,
    separator: '\n\n',
    boundary: BOUNDARY,
    files: onePerPath([...files, ...unreadFiles(search, settings)]),
    pools: memory.pools,
    caveats: [...caveatsOf(settings), ...search.caveats],
  };
}

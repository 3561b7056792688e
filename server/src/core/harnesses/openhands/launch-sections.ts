// The end of the dynamic block, which comes from the launch and not from the repository.
import type { Section, TextSection } from '../../model';
import { lengthOf } from '../../text/spans';
import { introduction } from './builtins';
import { skipped, type Part } from './files';
import { filePart, inlinePart, type GivenText } from './given-text';
import { readSpan, strip, stripSpan } from './python-text';
import type { Settings } from './settings';

const VOLATILE = { zone: 'volatile' } as const;

function suffixPart(suffix: GivenText | undefined): Part {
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
    { kind: 'text', ...VOLATILE, title, joiner: gap, opening: '', text, closing },
  ];
}

export function launchSections({ suffix, options, dateTime }: Settings): Part {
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

// The shared fix moves text from one file to another. These are the moves where either end is a
// string in the project file.
import type { Finding } from '../../../model/finding';
import { moveBelowBoundary } from '../../../analysis/fixes/below-boundary';
import { asSource } from '../../../base/text/source';
import { gapAfter, labelled } from '../../../analysis/fixes/excerpt';
import {
  type Excerpt,
  withTradeOff,
  disabledFix,
  insertion,
  type FileEdit,
  type Fix,
} from '../../../model/fix';
import { BROKEN_PROJECT_FILE, setOptions } from '../../../analysis/fixes/project-edits';
import { simulate } from '../../../analysis/fixes/proof';
import type { ResolvedPrompt } from '../../../contract/harness';
import type { Assembly } from '../../../model/assembly';
import { PROJECT_FILE_NAME } from '../../../config/project-file';
import { fingerprintOf, renderPrompt } from '../../../model/render';
import { fileAt, sentSpans } from '../../../model/queries';
import { isBlank, lineEndOf } from '../../../base/text/lines';
import type { Span } from '../../../base/text/spans';
import { inlineFindings } from '../check';
import type { InlineText } from '../launch-text';
import { strip } from '../python-text';
import type { Settings } from '../settings';
import {
  combined,
  excerptOf,
  excerptOfOption,
  removalOf,
  replaceLiteral,
  textWithout,
} from './edits';
import { tradeOffOfLeaving } from './places';

const MOVE = 'Move below the cache boundary';

const notEditable = ({ keys }: InlineText): Fix =>
  disabledFix(
    MOVE,
    `${keys[0]} is set by a flag, a setting or a profile, which a fix cannot edit. Set it in ${PROJECT_FILE_NAME} instead.`,
  );

function addToSuffix(
  prompt: ResolvedPrompt,
  { suffix }: Settings,
  moved: string,
): FileEdit | undefined {
  if (!suffix) return setOptions(prompt, { system_message_suffix: moved });
  if (suffix.kind === 'inline') {
    return replaceLiteral(
      prompt,
      suffix,
      suffix.text + gapAfter(asSource(suffix.text), '\n') + moved,
    );
  }
  const { path, source } = suffix;
  const lineEnd = lineEndOf(source.text);
  const added = gapAfter(source, lineEnd) + `${moved}\n`.replaceAll('\n', lineEnd);
  return { path, source, edits: [insertion(source.text.length, added)] };
}

function move(prompt: ResolvedPrompt, settings: Settings, excerpt: Excerpt, from: FileEdit): Fix {
  const { suffix, options } = settings;
  if (suffix?.kind === 'inline' && !suffix.isEditable) return notEditable(suffix);
  if (!suffix && options.system_message_suffix_file !== undefined) {
    return disabledFix(MOVE, 'Correct the option system_message_suffix_file first.');
  }
  const moved = strip(labelled(excerpt, '\n').replaceAll('\r', '\n'));
  const [to, rewritten] = [moved, `${moved} and then changed`].map((text) =>
    addToSuffix(prompt, settings, text),
  );
  if (!to || !rewritten) return disabledFix(MOVE, BROKEN_PROJECT_FILE);

  const promptWith = (change: FileEdit) => ({
    ...prompt,
    assembly: simulate(prompt, combined(change, from)).outcomes[0]?.after as Assembly,
  });
  const after = promptWith(to);
  if (!renderPrompt(after, 'volatile').includes(moved)) {
    return disabledFix(MOVE, 'The text would not reach the model from the suffix.');
  }
  if (fingerprintOf(after) !== fingerprintOf(promptWith(rewritten))) {
    return disabledFix(MOVE, 'Changing the moved text would still change the cached part.');
  }
  const place = suffix?.kind === 'file' ? suffix.title : 'system_message_suffix';
  return { title: `${MOVE}, in ${place}`, changes: combined(to, from), grade: 'unsafe' };
}

/** From a file in the static block to the suffix, wherever that is. */
export function moveFromFile(prompt: ResolvedPrompt, settings: Settings, excerpt: Excerpt): Fix[] {
  if (settings.suffix?.kind !== 'inline') return moveBelowBoundary(prompt, excerpt);
  const fix = move(prompt, settings, excerpt, removalOf(excerpt));
  return [withTradeOff(fix, tradeOffOfLeaving(prompt.host, excerpt.file))];
}

function moveFromOption(
  prompt: ResolvedPrompt,
  settings: Settings,
  text: InlineText,
  span: Span,
): Fix {
  if (!text.isEditable) return notEditable(text);
  const excerpt = excerptOfOption(text, span);
  const rest = textWithout(excerpt);
  return isBlank(rest)
    ? disabledFix(
        MOVE,
        `Nothing would be left of ${excerpt.file.title}. Put this on a line of its own first.`,
      )
    : move(prompt, settings, excerpt, replaceLiteral(prompt, text, rest));
}

export function suffixFixes(
  prompt: ResolvedPrompt,
  settings: Settings,
  stableTexts: readonly InlineText[],
  { code, path, span, unit, message }: Finding,
): Fix[] {
  const isSecret = code === 'secret-in-prompt';
  if (!isSecret && code !== 'volatile-in-stable') return [];
  const fixes = stableTexts.flatMap((text) =>
    inlineFindings(prompt, text, 'stable')
      .filter(({ finding }) => finding.message === message && finding.span.start === span.start)
      .map(({ within }) => moveFromOption(prompt, settings, text, within)),
  );

  const file = fileAt(prompt.assembly, path);
  // For other findings in files, the shared fix and this harness's moves are offered already.
  if (file?.source && isSecret && sentSpans(prompt.assembly, path, 'stable').length > 0) {
    fixes.push(...moveFromFile(prompt, settings, excerptOf(file, file.source, unit ?? span)));
  }
  return fixes.map((fix) => withTradeOff(fix, isSecret ? 'the provider still gets it' : undefined));
}

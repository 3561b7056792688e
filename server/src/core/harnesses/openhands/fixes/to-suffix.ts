// The shared fix moves text from one file to another. These are the moves where either end is a
// string in the project file.
import type { Finding } from '../../../finding';
import { moveBelowBoundary } from '../../../fixes/below-boundary';
import { labelled, type Excerpt } from '../../../fixes/excerpt';
import { atAPrice, disabledFix, insertion, type FileEdit, type Fix } from '../../../fixes/fix';
import { BROKEN_PROJECT_FILE, setOptions } from '../../../fixes/project-edits';
import { tryOut } from '../../../fixes/proof';
import type { Subject } from '../../../inspect';
import type { Assembly } from '../../../model';
import { PROJECT_FILE_NAME } from '../../../project-file';
import { fingerprintOf, renderPrompt } from '../../../prompt';
import { fileAt, sentSpans } from '../../../sent';
import { isBlank, lineEndOf } from '../../../text/lines';
import type { Span } from '../../../text/spans';
import { inlineFindings } from '../check';
import type { InlineText } from '../given-text';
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
import { priceOfLeaving } from './places';

const MOVE = 'Move below the cache boundary';

const notEditable = ({ keys }: InlineText): Fix =>
  disabledFix(
    MOVE,
    `${keys[0]} is set by a flag, a setting or a profile, which a fix cannot edit. Set it in ${PROJECT_FILE_NAME} instead.`,
  );

/** What to put after `text` so that a blank line comes before `moved`. */
function appendix(text: string, moved: string, lineEnd: string): string {
  if (isBlank(text)) return moved;
  return (text.endsWith('\n') ? lineEnd : lineEnd + lineEnd) + moved;
}

function addToSuffix(subject: Subject, { suffix }: Settings, moved: string): FileEdit | undefined {
  if (!suffix) return setOptions(subject, { system_message_suffix: moved });
  if (suffix.kind === 'inline') {
    return replaceLiteral(subject, suffix, suffix.text + appendix(suffix.text, moved, '\n'));
  }
  const { path, source } = suffix;
  const lineEnd = lineEndOf(source.text);
  const added = appendix(source.text, `${moved}\n`.replaceAll('\n', lineEnd), lineEnd);
  return { path, source, edits: [insertion(source.text.length, added)] };
}

function move(subject: Subject, settings: Settings, excerpt: Excerpt, from: FileEdit): Fix {
  const { suffix, options } = settings;
  if (suffix?.kind === 'inline' && !suffix.isEditable) return notEditable(suffix);
  if (!suffix && options.system_message_suffix_file !== undefined) {
    return disabledFix(MOVE, 'Correct the option system_message_suffix_file first.');
  }
  const moved = strip(labelled(excerpt, '\n').replaceAll('\r', '\n'));
  const [to, rewritten] = [moved, `${moved} and then changed`].map((text) =>
    addToSuffix(subject, settings, text),
  );
  if (!to || !rewritten) return disabledFix(MOVE, BROKEN_PROJECT_FILE);

  const promptWith = (change: FileEdit) => ({
    harness: subject.harness,
    assembly: tryOut(subject, combined(change, from)).outcomes[0]?.after as Assembly,
  });
  const after = promptWith(to);
  if (!renderPrompt(after, 'volatile').includes(moved)) {
    return disabledFix(MOVE, 'The text would not reach the model from the suffix.');
  }
  if (fingerprintOf(after) !== fingerprintOf(promptWith(rewritten))) {
    return disabledFix(MOVE, 'Changing the moved text would still change the cached part.');
  }
  const place = suffix?.kind === 'file' ? suffix.title : 'system_message_suffix';
  return { title: `${MOVE}, in ${place}`, changes: combined(to, from), isPreferred: true };
}

/** From a file in the static block to the suffix, wherever that is. */
export function moveFromFile(subject: Subject, settings: Settings, excerpt: Excerpt): Fix[] {
  if (settings.suffix?.kind !== 'inline') return moveBelowBoundary(subject, excerpt);
  const fix = move(subject, settings, excerpt, removalOf(excerpt));
  return [atAPrice(fix, priceOfLeaving(subject.host, excerpt.file))];
}

function moveFromOption(subject: Subject, settings: Settings, text: InlineText, span: Span): Fix {
  if (!text.isEditable) return notEditable(text);
  const excerpt = excerptOfOption(text, span);
  const rest = textWithout(excerpt);
  return isBlank(rest)
    ? disabledFix(
        MOVE,
        `Nothing would be left of ${excerpt.file.title}. Put this on a line of its own first.`,
      )
    : move(subject, settings, excerpt, replaceLiteral(subject, text, rest));
}

export function curesFor(
  subject: Subject,
  settings: Settings,
  stableTexts: readonly InlineText[],
  { code, path, span, unit, message }: Finding,
): Fix[] {
  const isSecret = code === 'secret-in-prompt';
  if (!isSecret && code !== 'volatile-in-stable') return [];
  const fixes = stableTexts.flatMap((text) =>
    inlineFindings(subject, text, 'stable')
      .filter(({ finding }) => finding.message === message && finding.span.start === span.start)
      .map(({ within }) => moveFromOption(subject, settings, text, within)),
  );

  const file = fileAt(subject.assembly, path);
  // For other findings in files, the shared cure and this harness's moves are offered already.
  if (file?.source && isSecret && sentSpans(subject.assembly, path, 'stable').length > 0) {
    fixes.push(...moveFromFile(subject, settings, excerptOf(file, file.source, unit ?? span)));
  }
  return fixes.map((fix) => atAPrice(fix, isSecret ? 'the provider still gets it' : undefined));
}

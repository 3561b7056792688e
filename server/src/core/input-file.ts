import type { SourceText } from './host';
import type { Exclusion, InputFile, Omission } from './model';
import { isBlank } from './text/lines';
import { merge, subtract, textAt, type Span } from './text/spans';

type Identity = Pick<InputFile, 'path' | 'title' | 'role' | 'source'>;

/**
 * Gives a reason for every part of the file that is not in `kept`.
 * The first matching cause wins, and `otherwise` explains the rest.
 */
export function explainOmissions(
  source: SourceText | undefined,
  kept: readonly Span[],
  causes: readonly Omission[],
  otherwise: Omission['reason'] = 'white-space',
): Omission[] {
  const whole = { start: 0, end: source?.text.length ?? 0 };
  const omissions: Omission[] = [];
  let explained = kept;
  const groups = new Map<string, Omission[]>();
  for (const cause of [...causes, { span: whole, reason: otherwise }]) {
    const key = `${cause.reason}:${cause.detail ?? ''}`;
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(cause);
  }
  for (const group of groups.values()) {
    const spans = group.map(({ span }) => span);
    for (const span of subtract(spans, explained)) {
      omissions.push({ ...(group[0] as Omission), span });
    }
    explained = [...explained, ...spans];
  }
  return omissions.sort((a, b) => a.span.start - b.span.start);
}

export const notLoaded = (
  { path, title, role, source }: Identity,
  exclusion: Exclusion,
): InputFile => ({
  path,
  title,
  role,
  source,
  status: 'not-loaded',
  exclusion,
  omissions: explainOmissions(source, [], [], 'not-sent'),
});

export const omitted = (file: InputFile, ...reasons: Omission['reason'][]): Span[] =>
  merge(file.omissions.filter(({ reason }) => reasons.includes(reason)).map(({ span }) => span));

/** What the user wrote and the model never gets. Tidied white space is no loss. */
export const lostSpans = (file: InputFile): Span[] =>
  omitted(file, 'limit', 'filtered', 'not-sent').filter(
    (span) => file.status === 'truncated' || !isBlank(textAt(file.source?.text ?? '', span)),
  );

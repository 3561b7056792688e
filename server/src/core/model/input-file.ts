import type { SourceText } from '../base/text/source';
import type { Exclusion, InputFile, Omission } from './assembly';
import { isBlank } from '../base/text/lines';
import { merge, subtract, textAt, type Span } from '../base/text/spans';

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
  omissions: source?.text
    ? [{ span: { start: 0, end: source.text.length }, reason: 'not-sent' }]
    : [],
});

export const omitted = (file: InputFile, ...reasons: Omission['reason'][]): Span[] =>
  merge(file.omissions.filter(({ reason }) => reasons.includes(reason)).map(({ span }) => span));

/** What the user wrote and the model never gets. Tidied white space is no loss. */
export const lostSpans = (file: InputFile): Span[] =>
  omitted(file, 'limit', 'filtered', 'not-sent').filter(
    (span) => file.status === 'truncated' || !isBlank(textAt(file.source?.text ?? '', span)),
  );

export const fault = (reason: string): Exclusion => ({ reason, isFault: true });

export const byDesign = (reason: string): Exclusion => ({ reason, isFault: false });

export const misnamed = (harnessName: string, properName: string): Exclusion => ({
  ...fault(`${harnessName} reads only ${properName}, spelt exactly so`),
  properName,
});

export const deferred = (reason: string): Exclusion => ({ ...byDesign(reason), isDeferred: true });

/** One thing keeps out all the files with this reason, so it must suit one file and several. */
export const commonFault = (reason: string, cause = reason): Exclusion => ({
  ...fault(reason),
  cause,
});

import { redact } from '../../base/syntax/secrets';
import { omitted } from '../../model/input-file';
import { ZONES, type Assembly, type InputFile, type Zone } from '../../model/assembly';
import { sentSpans } from '../../model/queries';
import { outlineOf } from '../../base/syntax/markdown/outline';
import { clipTo, textAt, trimSpan } from '../../base/text/spans';

/** `cut` and `restored` are a limit's doing; `moved` is from one zone to another. */
export type Change = 'lost' | 'cut' | 'gained' | 'restored' | 'moved' | 'changed';

export interface HeadingChange {
  readonly title: string;
  readonly change: Change;
}

/** A heading with the text under it, as far as the next heading of any level. */
interface Segment {
  readonly title: string;
  /** Empty when none of it is sent. */
  readonly sent: string;
  readonly zone?: Zone;
  readonly isCut: boolean;
}

/** By title and by how often that title came before. */
function bodiesOf(assembly: Assembly, file: InputFile | undefined): Map<string, Segment> {
  const segments = new Map<string, Segment>();
  if (!file?.source || file.role === 'listed') return segments;
  const { path, source } = file;
  const { headings } = outlineOf(source);
  const [sent, cut] = [sentSpans(assembly, path), omitted(file, 'limit')];
  const byZone = ZONES.map((zone) => ({ zone, spans: sentSpans(assembly, path, zone) }));
  const counts = new Map<string, number>();
  for (const [index, { title, start }] of headings.entries()) {
    const end = headings[index + 1]?.start ?? source.text.length;
    const span = trimSpan(source.text, { start, end });
    const count = (counts.get(title) ?? 0) + 1;
    counts.set(title, count);
    segments.set(`${count} ${title}`, {
      title,
      sent: clipTo(sent, span)
        .map((each) => textAt(source.text, each))
        .join(''),
      zone: byZone.find(({ spans }) => clipTo(spans, span).length > 0)?.zone,
      isCut: clipTo(cut, span).length > 0,
    });
  }
  return segments;
}

/** A split that is not known is no other place. */
export const areOtherZones = (a: Zone | undefined, b: Zone | undefined): boolean =>
  a !== b && a !== 'unknown' && b !== 'unknown';

function changeOf(before: Segment | undefined, after: Segment | undefined): Change | undefined {
  if (after?.isCut && (!before?.isCut || (before.sent && !after.sent))) return 'cut';
  if (before?.isCut && after?.sent && (!after.isCut || !before.sent)) return 'restored';
  if (!after?.sent) return before?.sent ? 'lost' : undefined;
  if (!before?.sent) return 'gained';
  if (areOtherZones(before.zone, after.zone)) return 'moved';
  return before.sent === after.sent ? undefined : 'changed';
}

type Side = readonly [Assembly, InputFile | undefined];

export function headingChanges(before: Side, after: Side): HeadingChange[] {
  const [earlier, later] = [bodiesOf(...before), bodiesOf(...after)];
  return [...new Map([...later, ...earlier])].flatMap(([key, { title }]) => {
    const change = changeOf(earlier.get(key), later.get(key));
    return change ? [{ title: redact(title), change }] : [];
  });
}

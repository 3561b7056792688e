import type { ResolvedPrompt } from '../contract/harness';
import type { Zone } from '../model/assembly';
import type { Range } from '../base/text/lines';
import { trimSpan, type Span } from '../base/text/spans';
import { mayRecord } from './capture';
import { describeFigure, figureOf } from './figures';
import { traceOf, type Region } from './trace';

export interface TracedSection {
  readonly title: string;
  readonly zone: Zone;
  /** True for the user's text, false for the harness's. */
  readonly isOwn: boolean;
  /** Its size, in words. */
  readonly size: string;
  readonly range: Range;
  /** True for a line that stands for built-in text, and states its size itself. */
  readonly isPlaceholder: boolean;
  /** Whether a recording would fill it. */
  readonly isRecordable: boolean;
}

/** The text travels with its map, so that the two are always of one revision. */
export interface TracedPrompt {
  readonly text: string;
  readonly sections: readonly TracedSection[];
  /** What the harness adds in and around the user's files: wrappers and the markers of cuts. */
  readonly additions: readonly Range[];
  readonly boundary?: Range;
}

export function tracedPromptOf(prompt: ResolvedPrompt): TracedPrompt {
  const { lines, regions, segments, boundary } = traceOf(prompt);
  const visible = <Item extends Span>(items: readonly Item[]): { item: Item; range: Range }[] =>
    items.flatMap((item) => {
      const span = trimSpan(lines.text, item);
      return span.start < span.end ? { item, range: lines.rangeOf(span) } : [];
    });
  const isMarker = ({ sections: [first] }: Region): boolean =>
    first?.kind === 'text' && first.isMarker === true;
  return {
    text: lines.text,
    sections: visible(regions.filter((region) => !isMarker(region))).map(({ item, range }) => ({
      title: item.title,
      zone: item.zone,
      isOwn: item.isOwn,
      size: describeFigure(figureOf(prompt, item.sections)),
      range,
      isPlaceholder: item.sections[0]?.kind === 'builtin',
      isRecordable: item.sections[0]?.kind === 'builtin' && mayRecord(prompt),
    })),
    additions: visible([
      ...segments.filter(({ kind }) => kind === 'generated'),
      ...regions.filter(isMarker),
    ]).map(({ range }) => range),
    boundary: boundary && lines.rangeOf(boundary),
  };
}

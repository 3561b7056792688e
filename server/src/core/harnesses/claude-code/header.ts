import { memoize } from '../../base/memoize';
import { parseYaml, sizeError, type Fields, type ParsedYaml } from '../../base/syntax/front-matter';
import { Lines } from '../../base/text/lines';
import type { SourceText } from '../../base/text/source';
import type { Omission } from '../../model/assembly';
import type { FileHeader } from '../../toolkit/rule-folders';

const FENCE_RULE =
  'Claude Code takes all between an opening --- and the next for front matter, so the model never sees this.';
const FENCE = '---';
const OPENING = /^\uFEFF?---[^\S\n]*\n/;
const SPACE = /\s*/y;
/** A top-level key's value that YAML may trip over, such as a pattern that starts with `*`. */
const RISKY_VALUE = /^([\w-]+:[ \t]+)(?=\S)(?=,|[^\n]*(?:[{}[\]*&#!|>%@`]|: ))([^\r\n]*)/gm;

const parse = (yaml: string, offset: number): ParsedYaml => parseYaml(yaml, offset, () => true);

/** The second try, with risky values in quotes and spaces for leading tabs. No line moves. */
const forgiven = (yaml: string): string =>
  yaml
    .replace(RISKY_VALUE, (line, key: string, value: string) => {
      const isList = /^\[.*\]\s*$/.test(value) && 'fields' in parse(line, 0);
      return isList || /^(["']).*\1\s*$/.test(value) ? line : key + JSON.stringify(value);
    })
    .replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length));

/** Gives the fields of the second try their places in the YAML as it is written, at `offset`. */
function placedIn(yaml: string, offset: number, retried: string, fields: Fields): Fields {
  const [written, read] = [new Lines(yaml), new Lines(retried)];
  function place(at: number, isEnd: boolean): number {
    const line = read.lineAt(at);
    const [{ start, end }, column] = [written.content(line), at - read.content(line).start];
    const isRewritten = isEnd && column > 0 && written.textOf(line) !== read.textOf(line);
    return offset + (isRewritten ? end : Math.min(start + column, end));
  }
  return new Map(
    Array.from(fields, ([key, { value, span }]) => [
      key,
      { value, span: { start: place(span.start, false), end: place(span.end, true) } },
    ]),
  );
}

/** It ends at the next `---`, even in the middle of a line, and goes whether or not it is YAML. */
export const headerOf = memoize(({ text }: SourceText): FileHeader => {
  const start = OPENING.exec(text)?.[0].length;
  const end = start === undefined ? -1 : text.indexOf(FENCE, start);
  if (start === undefined || end < 0) return { fields: new Map(), bodyStart: 0 };
  SPACE.lastIndex = end + FENCE.length;
  SPACE.test(text);
  const bodyStart = SPACE.lastIndex;

  const yaml = text.slice(start, end);
  const parsed = parse(yaml, start);
  if ('fields' in parsed) return { fields: parsed.fields, bodyStart };
  const second = sizeError(yaml, start) ? yaml : forgiven(yaml);
  const retried = parse(second, 0);
  return 'fields' in retried
    ? { fields: placedIn(yaml, start, second, retried.fields), bodyStart }
    : { fields: new Map(), bodyStart, fault: parsed };
});

export function frontMatterOf(source: SourceText): Omission {
  const { bodyStart, fault } = headerOf(source);
  const span = { start: 0, end: bodyStart };
  const isProse = fault && !/^[\w-]+:/m.test(source.text.slice(0, bodyStart));
  return isProse ? { span, reason: 'filtered', detail: FENCE_RULE } : { span, reason: 'markup' };
}

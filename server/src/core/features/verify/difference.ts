import { masked } from '../../base/syntax/secrets';
import { linesOf } from '../../base/text/lines';
import { sourceSpans, slice } from '../../base/text/traced';
import { abbreviate } from '../../base/syntax/abbreviate';
import type { ResolvedPrompt } from '../../contract/harness';
import type { Assembly, FileSection } from '../../model/assembly';
import { contributionsOf, fileAt } from '../../model/queries';
import { bodyText, PLACEHOLDER, renderPrompt } from '../../model/render';

const MAX_EXCERPT_LENGTH = 100;
const MAX_LEAD = 30;

export interface Difference {
  /** `missing` text is predicted and was not sent; `extra` text was sent and is not predicted. */
  readonly kind: 'missing' | 'extra' | 'changed';
  /** Null for text around the files. */
  readonly path: string | null;
  readonly title: string;
  /** In the file, from 1. */
  readonly line: number | null;
  /** Each side's line there, shortened and free of credentials. */
  readonly predicted: string;
  readonly real: string;
  /** In the two texts, in UTF-16 units. */
  readonly offset: number;
  readonly lengths: readonly [predicted: number, real: number];
  /** What kind of character each side has there. */
  readonly characters: readonly [predicted: string, real: string];
}

const CHARACTERS: readonly (readonly [RegExp, string])[] = [
  [/^$/, 'the end'],
  [/\r/, 'a carriage return'],
  [/\n/, 'a line feed'],
  [/\s/, 'white space'],
  [/[\p{L}\p{N}]/u, 'a letter or digit'],
  [/[^]/, 'a symbol'],
];

function excerptOf(text: string, offset: number): string {
  const start = offset > 0 ? text.lastIndexOf('\n', offset - 1) + 1 : 0;
  const line = masked(text).slice(Math.max(start, offset - MAX_LEAD), offset + MAX_EXCERPT_LENGTH);
  return abbreviate(line.split(/\r?\n/)[0] ?? '', MAX_EXCERPT_LENGTH);
}

function partingOf(
  predicted: string,
  real: string,
): Omit<Difference, 'kind' | 'path' | 'title' | 'line'> {
  let offset = 0;
  while (offset < predicted.length && predicted[offset] === real[offset]) offset++;
  const kindAt = (text: string): string =>
    CHARACTERS.find(([pattern]) => pattern.test(text.charAt(offset)))?.[1] ?? '';
  return {
    predicted: excerptOf(predicted, offset),
    real: excerptOf(real, offset),
    offset,
    lengths: [predicted.length, real.length],
    characters: [kindAt(predicted), kindAt(real)],
  };
}

const fileSections = ({ sections }: Assembly): FileSection[] =>
  sections.filter((section) => section.kind === 'file');

function differenceIn(today: Assembly, then: Assembly, section: FileSection): Difference {
  const { path, zone, body } = section;
  const formers = fileSections(then).filter((each) => each.path === path);
  const former = formers.find((each) => each.zone === zone) ?? formers[0];
  const parting = partingOf(bodyText(section), former ? bodyText(former) : '');
  const { title = path, source } = fileAt(today, path) ?? {};
  const at = sourceSpans(slice(body, 0, parting.offset + 1)).at(-1)?.end ?? 1;
  const line = source ? linesOf(source).lineAt(at - 1) + 1 : null;
  return { kind: former ? 'changed' : 'missing', path, title, line, ...parting };
}

/** Blank lines between a request's parts are ours, and so is the boundary line. */
const wholeText = (prompt: ResolvedPrompt, assembly: Assembly): string =>
  renderPrompt({ ...prompt, assembly }, 'whole')
    .split('\n')
    .filter((line) => line.trim() !== '' && line !== assembly.boundary?.line)
    .join('\n');

/** The first place at which today's prompt is not what was sent, leaving aside the changed files. */
export function differenceBetween(
  prompt: ResolvedPrompt,
  then: Assembly,
  changed: ReadonlySet<string>,
): Difference | undefined {
  // A real prompt is a first request, which has no tool's result yet.
  const today = {
    ...prompt.assembly,
    sections: prompt.assembly.sections.filter(({ message }) => message !== 'tool result'),
  };
  const sent = renderPrompt({ ...prompt, assembly: then }, 'whole');
  const isComparable = ({ path, body }: FileSection): boolean =>
    !changed.has(path) && body.every((piece) => !changed.has(piece.path ?? path));
  const wasSent = (section: FileSection): boolean =>
    bodyText(section)
      .split(PLACEHOLDER)
      .every((part) => sent.includes(part.trim()));
  const sections = fileSections(today).filter(isComparable);
  const unsent = sections.find((section) => !wasSent(section));
  if (unsent) return differenceIn(today, then, unsent);

  const extra = fileSections(then).find(
    ({ path }) => !changed.has(path) && contributionsOf(today, path).length === 0,
  );
  if (extra) {
    const title = fileAt(then, extra.path)?.title ?? extra.path;
    return {
      kind: 'extra',
      path: extra.path,
      title,
      line: null,
      ...partingOf('', bodyText(extra)),
    };
  }

  // Wrappers and notices come and go with the files, so they are compared only when none has changed.
  const [predicted, real] = [wholeText(prompt, today), wholeText(prompt, then)];
  if (changed.size > 0 || predicted === real || PLACEHOLDER.test(predicted)) return undefined;
  const longer = sections.find((section) =>
    fileSections(then).some(
      (each) =>
        each.path === section.path &&
        each.zone === section.zone &&
        bodyText(each).trim() !== bodyText(section).trim(),
    ),
  );
  if (longer) return differenceIn(today, then, longer);
  return {
    kind: 'changed',
    path: null,
    title: 'the text around your files',
    line: null,
    ...partingOf(predicted, real),
  };
}

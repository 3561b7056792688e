import { lostIn } from '../analysis/cache/cost';
import { recordOf, type SectionRecord } from '../analysis/cache/report';
import {
  describeHistory,
  describeLoss,
  LOWER_BOUND,
  nameOf,
  roughly,
} from '../analysis/cache/wording';
import {
  changedSections,
  changesIn,
  type PlacedHistory,
  type RuleContext,
} from '../analysis/history';
import type { InputFile } from '../model/assembly';
import { type Location, contains, overlaps, totalLength, type Span } from '../base/text/spans';
import { fileAt } from '../model/queries';
import { linesOf } from '../base/text/lines';
import { memoize } from '../base/memoize';
import { abbreviate } from '../base/syntax/abbreviate';
import { countOf } from '../base/text/wording';
import { MAX_LABEL_LENGTH, noteRow, sentenceRows, type Row } from './row';

const MAX_SECTIONS = 8;

const recordFor = memoize(
  (prompt: RuleContext) => prompt.history && recordOf(prompt, prompt.history),
);

const changedIn = (prompt: RuleContext, { path }: InputFile): PlacedHistory[] =>
  changedSections(prompt).filter(({ file }) => file.path === path);

/** How often anything within that span changed, unless it was only written. */
export function changesWithin(
  prompt: RuleContext,
  file: InputFile,
  span: Span,
): string | undefined {
  const changes = changedIn(prompt, file)
    .filter(({ spans }) => contains(span, spans[0]))
    .flatMap(({ sectionHistory }) => sectionHistory.changes);
  const count = new Set(changes).size;
  return count > 1 ? countOf(count, 'changes') : undefined;
}

const narrowestAt = (prompt: RuleContext, file: InputFile, span: Span): PlacedHistory | undefined =>
  changedIn(prompt, file)
    .filter(({ spans }) => spans.some((each) => overlaps(each, span)))
    .sort((a, b) => totalLength(a.spans) - totalLength(b.spans))[0];

/** How often a change of the text at that span spoilt the cache. */
export const missesAt = (prompt: RuleContext, file: InputFile, span: Span): number =>
  narrowestAt(prompt, file, span)?.sectionHistory.misses.length ?? 0;

/** A sentence on the past of the text at that span. It holds none of the user's text. */
export function describeChanges(
  prompt: RuleContext,
  file: InputFile,
  span: Span,
): string | undefined {
  const { history } = prompt;
  const changes = history ? changesIn(history) : 0;
  if (!history || changes === 0 || !history.versions.at(-1)?.layout.has(file.path))
    return undefined;
  const narrowest = narrowestAt(prompt, file, span);
  const recent = `the last ${countOf(changes, 'changes')} to the prompt`;
  if (!narrowest) return `This section had no part in ${recent}.`;
  const { sectionHistory } = narrowest;
  const what = sectionHistory.isLog ? 'log' : sectionHistory.lineKeys ? 'line' : 'section';
  const cost =
    sectionHistory.misses.length > 0
      ? `, which cost ${describeLoss(lostIn(history, sectionHistory.misses))}`
      : '';
  return `This ${what} changed in ${sectionHistory.changes.length} of ${recent}${cost}.`;
}

export interface ChangedSection {
  readonly record: SectionRecord;
  readonly location: Location;
  readonly figure: string;
  readonly description: string;
}

/** The sections that changed most, for the tree and the inspector. Writing one is no habit. */
export function mostChanged(prompt: RuleContext): ChangedSection[] {
  const { sections = [], provider } = recordFor(prompt) ?? {};
  return sections
    .filter(({ changes }) => changes > 1)
    .slice(0, MAX_SECTIONS)
    .flatMap((record) => {
      const { path, line, changes, misses, lost, isCached } = record;
      const { source } = fileAt(prompt.assembly, path) ?? {};
      if (!source || !provider) return [];
      const cost = misses > 0 ? ` · ~${roughly(lost[provider.matching])} tokens lost` : '';
      const spoilt = `${misses} of them spoilt the cache, which cost ${describeLoss(lost)}.`;
      const description = [
        `${nameOf(record)}: ${countOf(changes, 'changes')}.`,
        misses > 0 && spoilt,
        misses > 0 && !isCached && 'It is below the boundary now.',
      ];
      return {
        record,
        location: { path, span: linesOf(source).content(line - 1) },
        figure: countOf(changes, 'changes') + cost,
        description: description.filter(Boolean).join(' '),
      };
    });
}

/** What the history shows as a whole, as sentences. */
export function historyNotes(prompt: RuleContext): string[] {
  const record = recordFor(prompt);
  return record ? [describeHistory(record), ...record.notes, LOWER_BOUND] : [];
}

export function historyRows(prompt: RuleContext): Row[] {
  const record = recordFor(prompt);
  if (!record) return [];
  const sections = mostChanged(prompt).map(({ record, location, figure, description }): Row => {
    const { title, file } = record;
    return {
      key: nameOf(record),
      kind: 'changed',
      label: abbreviate(title || file, MAX_LABEL_LENGTH),
      description: title ? `${figure} · ${file}` : figure,
      tooltip: description,
      place: location,
    };
  });
  const settings = (prompt.discovery.caching.settings ?? []).map(
    ({ name, value, advice, location }): Row => ({
      key: name,
      kind: 'config',
      label: name,
      description: value,
      tooltip: [`${name}: ${value}`, advice].filter(Boolean).join('\n'),
      place: location && { path: location.path, span: location.span },
      children: sentenceRows(advice ?? ''),
    }),
  );
  return [
    {
      key: 'history',
      kind: 'history',
      label: 'Cache history',
      description:
        sections.length > 0
          ? `spoilt ${countOf(record.history.misses, 'times')}`
          : 'no repeated edits',
      tooltip: historyNotes(prompt).join('\n'),
      children: [...sections, ...settings, ...record.notes.map((note) => noteRow('Note', note))],
    },
  ];
}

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
import { countOf } from '../base/text/wording';
import type { Row } from './row';

const MAX_SECTIONS = 8;

const recordFor = memoize(
  (prompt: RuleContext) => prompt.history && recordOf(prompt, prompt.history),
);

const changedIn = (prompt: RuleContext, { path }: InputFile): PlacedHistory[] =>
  changedSections(prompt).filter(({ file }) => file.path === path);

/** How often anything within that span changed, in a few words. */
export function changesWithin(
  prompt: RuleContext,
  file: InputFile,
  span: Span,
): string | undefined {
  const changes = changedIn(prompt, file)
    .filter(({ spans }) => contains(span, spans[0]))
    .flatMap(({ sectionHistory }) => sectionHistory.changes);
  return changes.length > 0 ? countOf(new Set(changes).size, 'changes') : undefined;
}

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
  const [narrowest] = changedIn(prompt, file)
    .filter(({ spans }) => spans.some((each) => overlaps(each, span)))
    .sort((a, b) => totalLength(a.spans) - totalLength(b.spans));
  const recent = `the last ${countOf(changes, 'changes')} to the prompt`;
  if (!narrowest) return `This section had no part in ${recent}.`;
  const { sectionHistory } = narrowest;
  const what = sectionHistory.isLog ? 'log' : sectionHistory.lineKeys ? 'line' : 'section';
  const cost =
    sectionHistory.misses.length > 0
      ? `, which cost ${describeLoss(lostIn(history, sectionHistory.misses))}`
      : '';
  return `This ${what} changed in **${sectionHistory.changes.length}** of ${recent}${cost}.`;
}

export interface ChangedSection {
  readonly record: SectionRecord;
  readonly location: Location;
  readonly figure: string;
  readonly description: string;
}

/** The sections that changed most, for the tree and the inspector. */
export function mostChanged(prompt: RuleContext): ChangedSection[] {
  const { sections = [], provider } = recordFor(prompt) ?? {};
  return sections.slice(0, MAX_SECTIONS).flatMap((record) => {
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
  const { changes, misses } = record.history;
  const sections = mostChanged(prompt).map(({ record, location, figure, description }): Row => {
    const { title, file } = record;
    return {
      key: nameOf(record),
      kind: 'changed',
      label: title || file,
      description: title ? `${figure} · ${file}` : figure,
      tooltip: description,
      place: location,
    };
  });
  const noteRow = (text: string): Row => ({ key: text, kind: 'note', label: text, tooltip: text });
  const settings = (prompt.discovery.caching.settings ?? []).map(
    ({ name, value, advice, location }): Row => ({
      key: name,
      kind: 'config',
      label: name,
      description: value,
      tooltip: [`${name}: ${value}`, advice].filter(Boolean).join('\n'),
      place: location && { path: location.path, span: location.span },
      children: advice ? [noteRow(advice)] : [],
    }),
  );
  return [
    {
      key: 'history',
      kind: 'history',
      label: 'Cache history',
      description:
        changes > 0 ? `${misses} of ${countOf(changes, 'changes')} spoilt it` : 'no changes',
      tooltip: historyNotes(prompt).join('\n'),
      children: [...sections, ...settings, ...record.notes.map(noteRow)],
    },
  ];
}

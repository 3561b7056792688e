import { lostIn } from '../cache/cost';
import { recordOf, type SectionRecord } from '../cache/report';
import { describeHistory, describeLoss, LOWER_BOUND, nameOf, roughly } from '../cache/wording';
import { changedSections, changesIn, type PlacedThread } from '../history';
import type { Subject } from '../inspect';
import type { InputFile, Location } from '../model';
import { fileAt } from '../sent';
import { linesOf } from '../text/lines';
import { remember } from '../text/remember';
import { contains, overlaps, totalLength, type Span } from '../text/spans';
import { countOf } from '../text/wording';
import type { Row } from './row';

const MOST_SECTIONS = 8;

const recordFor = remember(
  (subject: Subject) => subject.history && recordOf(subject, subject.history),
);

const changedIn = (subject: Subject, { path }: InputFile): PlacedThread[] =>
  changedSections(subject).filter(({ file }) => file.path === path);

/** How often anything within that span changed, in a few words. */
export function changesWithin(subject: Subject, file: InputFile, span: Span): string | undefined {
  const changes = changedIn(subject, file)
    .filter(({ spans }) => contains(span, spans[0]))
    .flatMap(({ thread }) => thread.changes);
  return changes.length > 0 ? countOf(new Set(changes).size, 'changes') : undefined;
}

/** A sentence on the past of the text at that span. It holds none of the user's text. */
export function describePast(subject: Subject, file: InputFile, span: Span): string | undefined {
  const { history } = subject;
  const changes = history ? changesIn(history) : 0;
  if (!history || changes === 0 || !history.versions.at(-1)?.layout.has(file.path))
    return undefined;
  const [narrowest] = changedIn(subject, file)
    .filter(({ spans }) => spans.some((each) => overlaps(each, span)))
    .sort((a, b) => totalLength(a.spans) - totalLength(b.spans));
  const recent = `the last ${countOf(changes, 'changes')} to the prompt`;
  if (!narrowest) return `This section had no part in ${recent}.`;
  const { thread } = narrowest;
  const what = thread.isLog ? 'log' : thread.lineKeys ? 'line' : 'section';
  const cost =
    thread.misses.length > 0 ? `, which cost ${describeLoss(lostIn(history, thread.misses))}` : '';
  return `This ${what} changed in **${thread.changes.length}** of ${recent}${cost}.`;
}

export interface ChangedSection {
  readonly record: SectionRecord;
  readonly location: Location;
  readonly figure: string;
  readonly description: string;
}

/** The sections that changed most, for the tree and the inspector. */
export function mostChanged(subject: Subject): ChangedSection[] {
  const { sections = [], provider } = recordFor(subject) ?? {};
  return sections.slice(0, MOST_SECTIONS).flatMap((record) => {
    const { path, line, changes, misses, lost, isCached } = record;
    const { source } = fileAt(subject.assembly, path) ?? {};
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
export function historyNotes(subject: Subject): string[] {
  const record = recordFor(subject);
  return record ? [describeHistory(record), ...record.notes, LOWER_BOUND] : [];
}

export function historyRows(subject: Subject): Row[] {
  const record = recordFor(subject);
  if (!record) return [];
  const { changes, misses } = record.history;
  const sections = mostChanged(subject).map(({ record, location, figure, description }): Row => {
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
  const settings = (subject.discovery.caching.settings ?? []).map(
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
      tooltip: historyNotes(subject).join('\n'),
      children: [...sections, ...settings, ...record.notes.map(noteRow)],
    },
  ];
}

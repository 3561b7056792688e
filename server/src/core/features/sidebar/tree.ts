import { tokensOf } from '../../analysis/tokens';
import { abbreviate } from '../../base/syntax/abbreviate';
import { countOf } from '../../base/text/wording';
import type { ResolvedPrompt } from '../../contract/harness';
import type { PromptDiagnostic } from '../../engine/diagnostics';
import type { ShownPrompt } from '../../engine/real-prompt';
import type { InputFile, Section, Zone } from '../../model/assembly';
import { fileAt, unsentFiles } from '../../model/queries';
import { catalogueOf, fingerprintOf, isOwn, zonesIn } from '../../model/render';
import { captureAdvice, mayRecord } from '../capture';
import {
  BUILTIN_NAME,
  builtinIn,
  describeFigure,
  describeTokenizer,
  figureOf,
  sectionName,
  sectionsIn,
  zoneFigure,
  zoneShare,
} from '../figures';
import { historyRows } from '../history-views';
import { hasMessages, messageOf } from '../landing';
import { MAX_LABEL_LENGTH, type Row } from '../row';
import { ZONE_NAMES } from '../sizes';
import { verdictOf } from '../verdict';
import { sentRow, unsentRow } from './file-rows';
import { summaryRows } from './summary-rows';
import { verdictRow } from './verdict-row';

const MAX_TOOLTIP_LENGTH = 400;
const MAX_OPEN_FILES = 8;

const RECORD_ROW: Row = { key: 'record', kind: 'record', label: 'Record the Real Prompt…' };

type Group = [Section, ...Section[]];

/** A harness may sort the user's entries in among its own, and a catalogue is still one row. */
function groupsOf(sections: readonly Section[]): Group[] {
  const groups = new Map<string | Section, Group>();
  for (const section of sections) {
    const key = catalogueOf(section) ?? section;
    if (!groups.get(key)?.push(section)) groups.set(key, [section]);
  }
  return [...groups.values()];
}

function sectionRow(prompt: ResolvedPrompt, section: Section): Row {
  const { assembly, host } = prompt;
  if (section.kind === 'file') {
    return sentRow(prompt, fileAt(assembly, section.path) as InputFile, section);
  }
  const origin = section.kind === 'text' ? section.origin : undefined;
  const facts = [
    section.title,
    hasMessages(assembly) && `It lands in the ${messageOf(section)}.`,
    section.kind === 'text' ? abbreviate(section.text, MAX_TOOLTIP_LENGTH) : section.note,
  ];
  return {
    key: section.title,
    kind: origin ? 'option' : 'builtin',
    label: abbreviate(section.title, MAX_LABEL_LENGTH),
    description: [
      describeFigure(figureOf(prompt, [section])),
      section.kind === 'builtin' && section.note,
    ]
      .filter(Boolean)
      .join(' · '),
    tooltip: facts.filter(Boolean).join('\n'),
    place: origin && host.files.stat(origin.path) && { path: origin.path, span: origin.span },
  };
}

function groupRow(prompt: ResolvedPrompt, group: Group): Row {
  const label = catalogueOf(group[0]);
  if (label === undefined) return sectionRow(prompt, group[0]);
  const children = group.map((section) => sectionRow(prompt, section));
  const cut = children.filter(({ loss }) => loss).length;
  const size = describeFigure(figureOf(prompt, group));
  return {
    key: label,
    kind: 'catalogue',
    label,
    description:
      cut > 0 ? `${cut} of ${group.length} cut · ${size}` : `${size} · ${group.length} listed`,
    loss: cut > 0 ? 'some' : undefined,
    children,
  };
}

function builtinRows(prompt: ResolvedPrompt, zone: Zone): Row[] {
  const { sections, figure } = builtinIn(prompt, zone);
  if (sections.length === 0 && figure.tokens === 0) return [];
  const hasPlaceholders = sections.some(({ kind }) => kind === 'builtin');
  const facts = [
    `${prompt.harness.name}'s own text, with the headings and tags that it puts around yours.`,
    hasPlaceholders && 'Its size is that of a stock install.',
    hasPlaceholders && captureAdvice(prompt.capture),
  ];
  const named = sections.filter((each) => each.kind === 'file' || sectionName(each) !== undefined);
  return [
    {
      key: 'builtin',
      kind: 'builtin',
      label: BUILTIN_NAME,
      description: describeFigure(figure),
      tooltip: facts.filter(Boolean).join('\n'),
      children: [
        ...(hasPlaceholders && mayRecord(prompt) ? [RECORD_ROW] : []),
        ...groupsOf(named).map((group) => groupRow(prompt, group)),
      ],
    },
  ];
}

/** The user's text in prompt order, then the rest as one row. */
function zoneRow(prompt: ResolvedPrompt, zone: Zone): Row {
  const { assembly, discovery } = prompt;
  const own = sectionsIn(prompt, zone).filter((section) => isOwn(assembly, section));
  const hasShare = assembly.boundary && !tokensOf(prompt).isPartial;
  const facts = [
    discovery.caching.zones[zone],
    `Counted in ${describeTokenizer(prompt)}.`,
    zone === 'stable' && `Fingerprint: ${fingerprintOf(prompt)}`,
  ];
  return {
    key: zone,
    kind: zone,
    label: ZONE_NAMES[zone],
    description:
      describeFigure(zoneFigure(prompt, zone)) + (hasShare ? ` · ${zoneShare(prompt, zone)}` : ''),
    tooltip: facts.filter(Boolean).join('\n'),
    children: [
      ...groupsOf(own).map((group) => groupRow(prompt, group)),
      ...builtinRows(prompt, zone),
    ],
  };
}

function unsentRows(kind: Row['kind'], label: string, files: readonly InputFile[]): Row[] {
  if (files.length === 0) return [];
  const description = countOf(files.length, 'files');
  const isOpen = files.length <= MAX_OPEN_FILES;
  return [{ key: kind, kind, label, description, isOpen, children: files.map(unsentRow) }];
}

/** The verdict, then the prompt from top to bottom, then what is not in it. */
export function treeOf(
  prompt: ShownPrompt,
  now = prompt.host.now,
  diagnostics: readonly PromptDiagnostic[] = [],
): Row[] {
  const unsent = unsentFiles(prompt.assembly);
  const isDeferred = ({ exclusion }: InputFile): boolean => exclusion?.isDeferred === true;
  return [
    verdictRow(verdictOf(prompt, diagnostics)),
    ...summaryRows(prompt, now),
    ...zonesIn(prompt.assembly).map((zone) => zoneRow(prompt, zone)),
    ...unsentRows('deferred', 'Loads later', unsent.filter(isDeferred)),
    ...unsentRows(
      'not-loaded',
      'Not loaded',
      unsent.filter((file) => !isDeferred(file)),
    ),
    ...historyRows(prompt),
  ];
}

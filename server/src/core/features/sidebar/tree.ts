import type { ResolvedPrompt } from '../../contract/harness';
import type {
  BuiltinSection,
  FileSection,
  InputFile,
  Section,
  TextSection,
  Zone,
} from '../../model/assembly';
import {
  fingerprintOf,
  runsOf,
  runTitle,
  withCataloguesGathered,
  zonesIn,
  type Run,
} from '../../model/render';
import { redact } from '../../base/syntax/secrets';
import { fileAt, unsentFiles } from '../../model/queries';
import { abbreviate, capitalise, countOf, percent } from '../../base/text/wording';
import { isUnsized, tokensOf } from '../../analysis/tokens';
import { sum } from '../../base/sum';
import { captureAdvice } from '../capture';
import { sentRow, unsentRow } from './file-rows';
import { historyRows } from '../history-views';
import { hasMessages, messageOf } from '../landing';
import type { Row } from '../row';
import { summaryRows } from './summary-rows';
import { ZONE_NAMES } from '../sizes';

const MAX_TOOLTIP_LENGTH = 400;

function estimate(tokens: number, isPartial = false): string {
  if (isPartial && tokens === 0) return 'size unknown';
  return `${isPartial ? '≥' : '~'}${countOf(tokens, 'tokens')}`;
}

function builtinRow(
  prompt: ResolvedPrompt,
  label: string,
  sections: readonly BuiltinSection[],
): Row {
  const { of, total } = tokensOf(prompt);
  const tokens = sum(sections.map(of));
  const isAlone = sections.length === 1;
  const facts = [
    estimate(tokens, sections.some(isUnsized)),
    tokens > 0 && `${percent(tokens, total)} of prompt`,
    isAlone && sections[0]?.note,
  ];
  return {
    key: sections[0]?.title ?? label,
    kind: 'builtin',
    label,
    description: facts.filter(Boolean).join(' · '),
    tooltip: [
      `${prompt.harness.name}'s own text, which is not shown. Any size is that of a stock install.`,
      captureAdvice(prompt.capture),
    ]
      .filter(Boolean)
      .join('\n'),
    children: isAlone
      ? []
      : sections.map((section) => builtinRow(prompt, section.title, [section])),
  };
}

function textRow(prompt: ResolvedPrompt, section: TextSection): Row {
  const { title, text, origin } = section;
  const { of, total } = tokensOf(prompt);
  return {
    key: title,
    kind: origin ? 'option' : 'builtin',
    label: title,
    description: `${countOf(of(section), 'tokens')} · ${percent(of(section), total)} of prompt`,
    tooltip: abbreviate(redact(text), MAX_TOOLTIP_LENGTH),
    place: origin &&
      prompt.host.files.stat(origin.path) && { path: origin.path, span: origin.span },
  };
}

/** Captured text has one row for each run, as the placeholders that it replaces do. */
function textRows(prompt: ResolvedPrompt, run: readonly TextSection[]): Row[] {
  const sections = run.filter(({ isMarker }) => !isMarker);
  const children = sections.map((section) => textRow(prompt, section));
  const [first] = sections;
  if (!first || (sections.length === 1 && !first.catalogue)) return children;
  const { of, total } = tokensOf(prompt);
  const tokens = sum(sections.map(of));
  return [
    {
      key: first.catalogue ?? first.title,
      kind: first.catalogue ? 'catalogue' : 'builtin',
      label: first.catalogue ?? runTitle(sections),
      description: `${countOf(tokens, 'tokens')} · ${percent(tokens, total)} of prompt`,
      tooltip: `${prompt.harness.name}'s own text, as it was captured.`,
      children,
    },
  ];
}

function fileRows(prompt: ResolvedPrompt, sections: readonly FileSection[]): Row[] {
  const rows = sections.map((section) =>
    sentRow(prompt, fileAt(prompt.assembly, section.path) as InputFile, section),
  );
  const label = sections[0]?.catalogue;
  if (label === undefined) return rows;
  const tokens = countOf(sum(sections.map(tokensOf(prompt).of)), 'tokens');
  const loss = rows.some((row) => row.loss) ? 'some' : undefined;
  const description = `${tokens} · ${rows.length} listed`;
  return [{ key: label, kind: 'catalogue', label, description, loss, children: rows }];
}

function runRows(prompt: ResolvedPrompt, { kind, sections }: Run): Row[] {
  if (kind === 'builtin') return [builtinRow(prompt, runTitle(sections), sections)];
  return kind === 'file' ? fileRows(prompt, sections) : textRows(prompt, sections);
}

/** Tags keep built-in sections apart in the prompt, but are no reason for a row each. */
function withBuiltinsJoined(runs: readonly Run[]): Run[] {
  const joined: Run[] = [];
  for (const run of runs) {
    const last = joined.at(-1);
    if (run.kind === 'builtin' && last?.kind === 'builtin') last.sections.push(...run.sections);
    else joined.push(run);
  }
  return joined;
}

/** Neighbouring sections of one message go under its name, in a request that has several. */
function messageRows(prompt: ResolvedPrompt, zone: Zone): Row[] {
  const assembly = withCataloguesGathered(prompt.assembly);
  const rowsOf = (sections: readonly Section[]): Row[] =>
    withBuiltinsJoined(runsOf({ ...assembly, sections }, zone)).flatMap((run) =>
      runRows(prompt, run),
    );
  if (!hasMessages(assembly)) return rowsOf(assembly.sections);
  const groups: [Section, ...Section[]][] = [];
  for (const section of assembly.sections.filter((each) => each.zone === zone)) {
    const last = groups.at(-1);
    if (last && last[0].message === section.message) last.push(section);
    else groups.push([section]);
  }
  return groups.map((sections) => {
    const label = capitalise(messageOf(sections[0]));
    return { key: label, kind: 'message', label, isOpen: true, children: rowsOf(sections) };
  });
}

function zoneRow(prompt: ResolvedPrompt, zone: Zone): Row {
  const { assembly, discovery } = prompt;
  const tokens = tokensOf(prompt);
  const isPartial = assembly.sections.some(
    (section) => section.zone === zone && isUnsized(section),
  );
  const isEstimate = assembly.sections.some(
    (each) => each.zone === zone && each.kind === 'builtin',
  );
  const size = isEstimate ? estimate(tokens[zone], isPartial) : countOf(tokens[zone], 'tokens');
  const share = assembly.boundary ? ` · ${percent(tokens[zone], tokens.total)}` : '';
  const facts = [
    discovery.caching.zones[zone],
    `Counted in ${tokens.tokenizer}${isEstimate ? '; built-in text is estimated' : ''}.`,
    zone === 'stable' && `Fingerprint: ${fingerprintOf(prompt)}`,
  ];
  return {
    key: zone,
    kind: zone,
    label: ZONE_NAMES[zone],
    description: size + share,
    tooltip: facts.filter(Boolean).join('\n'),
    children: messageRows(prompt, zone),
  };
}

function groupRows(kind: Row['kind'], label: string, files: readonly InputFile[]): Row[] {
  const description = countOf(files.length, 'files');
  return files.length > 0
    ? [{ key: kind, kind, label, description, children: files.map(unsentRow) }]
    : [];
}

function toolRows({ assembly: { estimatedToolTokens } }: ResolvedPrompt): Row[] {
  if (estimatedToolTokens === undefined) return [];
  const description = `${estimate(estimatedToolTokens)} · outside the totals`;
  const tooltip = 'Sent beside the system prompt. Their size is that of a stock install.';
  return [{ key: 'tools', kind: 'tools', label: 'Tool schemas', description, tooltip }];
}

/** The prompt from top to bottom, then what is not in it. */
export function treeOf(prompt: ResolvedPrompt, now = prompt.host.now): Row[] {
  const unsent = unsentFiles(prompt.assembly);
  const isDeferred = ({ exclusion }: InputFile): boolean => exclusion?.isDeferred === true;
  return [
    ...summaryRows(prompt, now),
    ...toolRows(prompt),
    ...zonesIn(prompt.assembly).map((zone) => zoneRow(prompt, zone)),
    ...groupRows('deferred', 'Loads later', unsent.filter(isDeferred)),
    ...groupRows(
      'not-loaded',
      'Not loaded',
      unsent.filter((file) => !isDeferred(file)),
    ),
    ...historyRows(prompt),
  ];
}

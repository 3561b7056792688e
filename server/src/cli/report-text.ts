import {
  capitalise,
  BUILTIN_NAME,
  describeUsage,
  describeWindowUse,
  formatFigure,
  formatNumber,
  percent,
  plainNotes,
  ZONE_NAMES,
  ZONES,
  type Figure,
  type Host,
  type Report,
  type ReportBudget,
  type ReportSection,
  type Zone,
} from '../core';
import { diagnosticsText, shortPath } from './diagnostics-text';
import { printable, styled, widthOf, type Style } from './terminal';

const GAUGE_CELLS = 10;
const TOKENS_WIDTH = 8;

interface Entry {
  readonly title: string;
  readonly tokens: string;
  readonly note?: string;
  readonly style?: Style;
}

function gauge({ used, limit, unit }: ReportBudget): string {
  const filled = Math.min(GAUGE_CELLS, Math.ceil((GAUGE_CELLS * used) / limit));
  const bar = '█'.repeat(filled) + '░'.repeat(GAUGE_CELLS - filled);
  return `${bar} ${percent(used, limit).padStart(4)} of ${formatNumber(limit)} ${unit}`;
}

function noteOf({ status, budget, lost, reason, entries, notes, message }: ReportSection): string {
  const landing = message && `in the ${message}`;
  if (status === 'missing') return `${reason ?? 'missing'}; a marker is sent`;
  const size = lost.reduce((sum, { start, end }) => sum + end - start, 0);
  const cut = entries?.filter((entry) => entry.status === 'truncated').length;
  return [
    entries && `${entries.length} listed${cut ? `, ${cut} cut` : ''}`,
    budget && gauge(budget),
    size > 0 && `${formatNumber(size)} not sent`,
    ...plainNotes(notes),
    landing,
  ]
    .filter(Boolean)
    .join(', ');
}

/** Of a catalogue's entries, only those with something to say get a line. */
const isNews = ({ status, notes = [] }: ReportSection): boolean =>
  status !== 'whole' || notes.length > 0;

const indented = (entry: Entry): Entry => ({ ...entry, title: `  ${entry.title}` });

/** The user's text in prompt order, then the rest as one line, as in the sidebar. */
function zoneEntries({ sections, totals, isCountExact }: Report, zone: Zone): Entry[] {
  const all = sections.filter((section) => section.zone === zone);
  const own = all.filter(({ isOwn }) => isOwn);
  const figureOf = (some: readonly ReportSection[], tokens: number): Figure => ({
    tokens,
    isEstimate: !isCountExact || some.some(({ isEstimate }) => isEstimate),
    isPartial: some.some(({ isSizeUnknown }) => isSizeUnknown),
  });
  const entriesOf = (section: ReportSection): Entry[] => [
    {
      title: section.title,
      tokens: formatFigure(figureOf([section], section.tokens)),
      note: noteOf(section),
      style: section.status === 'truncated' ? 'red' : undefined,
    },
    ...[...(section.imports ?? []), ...(section.entries ?? []).filter(isNews)]
      .flatMap(entriesOf)
      .map(indented),
  ];
  const total = totals[`${zone}Tokens`];
  const rest = figureOf(
    all,
    own.reduce((left, { tokens }) => left - tokens, total),
  );
  const builtin: Entry = { title: BUILTIN_NAME, tokens: formatFigure(rest), style: 'dim' };
  return [
    {
      title: ZONE_NAMES[zone],
      tokens: formatFigure(figureOf(all, total)),
      note: zone === 'stable' ? `fingerprint ${totals.fingerprint}` : '',
      style: 'bold',
    },
    ...[...own.flatMap(entriesOf), ...(rest.tokens > 0 || rest.isPartial ? [builtin] : [])].map(
      indented,
    ),
  ];
}

const tokensWithTools = ({ totals }: Report): number =>
  totals.stableTokens +
  totals.volatileTokens +
  totals.unknownTokens +
  (totals.toolSchemaTokens ?? 0);

function windowEntries(report: Report): Entry[] {
  const [used, window] = [tokensWithTools(report), report.totals.contextWindow];
  if (window === null) return [];
  const style = used > window ? 'red' : undefined;
  return [
    { title: 'Context window', tokens: '', note: describeWindowUse({ used, window }), style },
  ];
}

function sectionsText(report: Report): string[] {
  const { sections, totals, budgets } = report;
  const inZone = (zone: ReportSection['zone']) =>
    sections.filter((section) => section.zone === zone);
  const zones = ZONES.filter((zone) => inZone(zone).length > 0).map((zone) =>
    zoneEntries(report, zone),
  );
  const tools: Entry[] =
    totals.toolSchemaTokens === null
      ? []
      : [
          {
            title: 'Tool schemas',
            tokens: `~${formatNumber(totals.toolSchemaTokens)}`,
            note: 'outside the totals',
            style: 'dim',
          },
        ];
  const beside: Entry[] = [
    ...tools,
    ...windowEntries(report),
    ...budgets.map((budget): Entry => ({
      title: `${capitalise(budget.name)} limit`,
      tokens: '',
      note: gauge(budget) + (budget.isEstimate ? ', estimated' : ''),
      style: budget.used > budget.limit ? 'red' : undefined,
    })),
  ];

  const width = Math.max(
    ...[...zones.flat(), ...beside].map(({ title }) => widthOf(printable(title))),
  );
  const lineOf = ({ title, tokens, note = '', style }: Entry): string => {
    const padding = ' '.repeat(width - widthOf(printable(title)));
    return styled(
      style,
      `${printable(title)}${padding}${tokens.padStart(TOKENS_WIDTH)}  ${printable(note)}`.trimEnd(),
    );
  };
  const boundary = styled('blue', '── cache boundary '.padEnd(width + TOKENS_WIDTH, '─'));
  const unsent = (heading: string, isDeferred: boolean): string[] => {
    const files = inZone(null).filter((section) => Boolean(section.isDeferred) === isDeferred);
    const lines = files.map(({ title, reason }) => printable(`  ${title}: ${reason}`));
    return lines.length > 0 ? ['', styled('bold', heading), ...lines] : [];
  };
  return [
    lineOf({ title: '', tokens: 'Tokens', style: 'dim' }),
    ...zones.flatMap((entries, index) => [
      ...(index > 0 ? [boundary] : []),
      ...entries.map(lineOf),
    ]),
    ...(beside.length > 0 ? ['', ...beside.map(lineOf)] : []),
    ...unsent('Loads later', true),
    ...unsent('Not loaded', false),
  ];
}

export function reportText(
  report: Report,
  host: Host,
  harnessName: string,
  captureSummary: string,
): string[] {
  const { harness, config, capture, agent, session, tokenizer, facts, caveats } = report;
  const labelWidth = Math.max('Workspace'.length, ...facts.map(({ label }) => label.length));
  const fact = (label: string, text: string): string =>
    `${styled('dim', label.padEnd(labelWidth + 2))}${printable(text)}`;
  return [
    styled(
      'bold',
      printable(`${harnessName}, ${agent === null ? '' : `agent ${agent}, `}${session} session`),
    ),
    fact('Workspace', shortPath(report.workspace)),
    fact('Why', harness.reason),
    fact('Config', `${config.path ? shortPath(config.path) : 'none'}; ${config.reason}`),
    fact(
      'Capture',
      capture.path ? `${shortPath(capture.path)}; ${captureSummary}` : captureSummary,
    ),
    ...[capture.warning, capture.advice].flatMap((line) => (line ? fact('', line) : [])),
    ...facts.map(({ label, value }) => fact(label, value)),
    fact('Tokens', `${tokenizer}; ~ marks an estimate`),
    ...(report.usage
      ? [fact('Measured', describeUsage(report.usage, tokensWithTools(report)))]
      : []),
    ...caveats.map((caveat) => fact('Note', caveat)),
    '',
    styled('bold', `${report.verdict}.`),
    '',
    ...sectionsText(report),
    '',
    ...diagnosticsText(host, report.diagnostics),
  ];
}

import {
  capitalise,
  formatNumber,
  percent,
  ZONE_NAMES,
  ZONES,
  type Report,
  type ReportBudget,
  type ReportSection,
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

function noteOf({ status, budget, lost, reason, entries, notes = [] }: ReportSection): string {
  if (entries) return `${entries.length} listed`;
  if (status === 'missing') return `${reason ?? 'missing'}; a marker is sent`;
  const size = lost.reduce((sum, { start, end }) => sum + end - start, 0);
  return [budget && gauge(budget), size > 0 && `${formatNumber(size)} not sent`, ...notes]
    .filter(Boolean)
    .join(', ');
}

const indented = (entry: Entry): Entry => ({ ...entry, title: `  ${entry.title}` });

const knownEntries = (section: ReportSection): Entry[] => [
  {
    title: section.title,
    tokens: formatNumber(section.tokens),
    note: noteOf(section),
    style: section.status === 'truncated' ? 'red' : undefined,
  },
  ...(section.imports ?? []).flatMap(knownEntries).map(indented),
];

/** The size of some sections together: at least that, if one's is not known. */
function estimateOf(sections: readonly ReportSection[], tokens: number): string {
  if (!sections.some(({ isEstimate }) => isEstimate)) return formatNumber(tokens);
  if (!sections.some(({ isSizeUnknown }) => isSizeUnknown)) return `~${formatNumber(tokens)}`;
  return tokens > 0 ? `≥${formatNumber(tokens)}` : '?';
}

/** Neighbouring built-in sections share a line, unless their modes differ. */
function entriesOf(sections: readonly ReportSection[]): Entry[] {
  const entries: Entry[] = [];
  let run: ReportSection[] = [];
  for (const [index, section] of sections.entries()) {
    if (!section.isEstimate) {
      entries.push(...knownEntries(section));
      continue;
    }
    run.push(section);
    const next = sections[index + 1];
    if (next?.isEstimate && String(next.notes) === String(section.notes)) continue;
    const title = run.length > 1 ? `${run[0]?.title} … ${section.title}` : section.title;
    const tokens = estimateOf(
      run,
      run.reduce((sum, each) => sum + each.tokens, 0),
    );
    entries.push({
      title,
      tokens,
      note: ['built in', ...(section.notes ?? [])].join(', '),
      style: 'dim',
    });
    run = [];
  }
  return entries;
}

/** Where the request has several messages, each run of sections goes under its message's name. */
function messageEntries(sections: readonly ReportSection[]): Entry[] {
  const starts = sections.flatMap(({ message }, index) =>
    index === 0 || message !== sections[index - 1]?.message ? index : [],
  );
  return starts.flatMap((start, index) => {
    const [entries, message] = [
      entriesOf(sections.slice(start, starts[index + 1])),
      sections[start]?.message,
    ];
    return message
      ? [{ title: capitalise(message), tokens: '' }, ...entries.map(indented)]
      : entries;
  });
}

function sectionsText({ sections, totals, budgets }: Report): string[] {
  const inZone = (zone: ReportSection['zone']) =>
    sections.filter((section) => section.zone === zone);
  const zones = ZONES.filter((zone) => inZone(zone).length > 0).map((zone): Entry[] => [
    {
      title: ZONE_NAMES[zone],
      tokens: estimateOf(inZone(zone), totals[`${zone}Tokens`]),
      note: zone === 'stable' ? `fingerprint ${totals.fingerprint}` : '',
      style: 'bold',
    },
    ...messageEntries(inZone(zone)).map(indented),
  ]);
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

export function reportText(report: Report, harnessName: string, captureSummary: string): string[] {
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
    ...caveats.map((caveat) => fact('Note', caveat)),
    '',
    ...sectionsText(report),
    '',
    ...diagnosticsText(report.diagnostics),
  ];
}

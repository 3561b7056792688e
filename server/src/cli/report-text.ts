import {
  capitalise,
  formatNumber,
  percent,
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

function noteOf({ status, budget, lost, reason, entries }: ReportSection): string | undefined {
  if (entries) return `${entries.length} listed`;
  if (status === 'missing') return `${reason ?? 'missing'}; a marker is sent`;
  const size = lost.reduce((sum, { start, end }) => sum + end - start, 0);
  return budget && gauge(budget) + (size > 0 ? `, ${formatNumber(size)} not sent` : '');
}

/** Neighbouring built-in sections share a line: the user can change none of them. */
function entriesOf(sections: readonly ReportSection[]): Entry[] {
  const entries: Entry[] = [];
  let run: ReportSection[] = [];
  for (const [index, section] of sections.entries()) {
    if (!section.isEstimate) {
      const style = section.status === 'truncated' ? 'red' : undefined;
      entries.push({
        title: section.title,
        tokens: formatNumber(section.tokens),
        note: noteOf(section),
        style,
      });
      continue;
    }
    run.push(section);
    if (sections[index + 1]?.isEstimate) continue;
    const title = run.length > 1 ? `${run[0]?.title} … ${section.title}` : section.title;
    const tokens = `~${formatNumber(run.reduce((sum, each) => sum + each.tokens, 0))}`;
    entries.push({ title, tokens, note: 'built in', style: 'dim' });
    run = [];
  }
  return entries;
}

function sectionsText({ sections, totals, budgets }: Report): string[] {
  const inZone = (zone: ReportSection['zone']) =>
    sections.filter((section) => section.zone === zone);
  const zone = (name: 'stable' | 'volatile', tokens: number, note?: string): Entry[] => [
    { title: capitalise(name), tokens: `~${formatNumber(tokens)}`, note, style: 'bold' },
    ...entriesOf(inZone(name)).map((entry) => ({ ...entry, title: `  ${entry.title}` })),
  ];
  const stable = zone('stable', totals.stableTokens, `fingerprint ${totals.fingerprint}`);
  const volatile = zone('volatile', totals.volatileTokens);
  const beside: Entry[] = [
    {
      title: 'Tool schemas',
      tokens: `~${formatNumber(totals.toolSchemaTokens)}`,
      note: 'outside the totals',
      style: 'dim',
    },
    ...budgets.map((budget): Entry => ({
      title: `${capitalise(budget.name)} limit`,
      tokens: '',
      note: gauge(budget) + (budget.isEstimate ? ', estimated' : ''),
      style: budget.used > budget.limit ? 'red' : undefined,
    })),
  ];

  const width = Math.max(
    ...[...stable, ...volatile, ...beside].map(({ title }) => widthOf(printable(title))),
  );
  const lineOf = ({ title, tokens, note = '', style }: Entry): string => {
    const padding = ' '.repeat(width - widthOf(printable(title)));
    return styled(
      style,
      `${printable(title)}${padding}${tokens.padStart(TOKENS_WIDTH)}  ${printable(note)}`.trimEnd(),
    );
  };
  const unsent = inZone(null).map(({ title, reason }) => printable(`  ${title}: ${reason}`));
  return [
    lineOf({ title: '', tokens: 'Tokens', style: 'dim' }),
    ...stable.map(lineOf),
    styled('blue', '── cache boundary '.padEnd(width + TOKENS_WIDTH, '─')),
    ...volatile.map(lineOf),
    '',
    ...beside.map(lineOf),
    ...(unsent.length > 0 ? ['', styled('bold', 'Not loaded'), ...unsent] : []),
  ];
}

export function reportText(report: Report, harnessName: string): string[] {
  const { harness, config, agent, session, tokenizer, caveats } = report;
  const fact = (label: string, text: string): string =>
    `${styled('dim', label.padEnd(10))}${printable(text)}`;
  return [
    styled('bold', printable(`${harnessName}, agent ${agent}, ${session} session`)),
    fact('Workspace', shortPath(report.workspace)),
    fact('Why', harness.reason),
    fact('Config', `${config.path ? shortPath(config.path) : 'none'}; ${config.reason}`),
    fact('Tokens', `${tokenizer}; ~ marks an estimate`),
    ...caveats.map((caveat) => fact('Assumed', caveat)),
    '',
    ...sectionsText(report),
    '',
    ...diagnosticsText(report.diagnostics),
  ];
}

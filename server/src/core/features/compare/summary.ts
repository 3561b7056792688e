import type { Comparison } from './comparison';
import type { ReportDiagnostic } from '../report';
import { ZONES } from '../../model/assembly';
import type { Code } from '../../model/finding';
import type { Position } from '../../base/text/lines';
import { abbreviate } from '../../base/syntax/abbreviate';
import { capitalise, countOf, formatNumber, listOf, percent } from '../../base/text/wording';
import type { CacheCost, TokenChange } from './cost';
import { CHANGES, type FileChange } from './files';
import type { FirstDifference } from './first-difference';
import type { HeadingChange } from './headings';
import type { MigrationOutcome } from './migration';

/** One statement of a comparison, worded alike for the terminal and the editor. */
export interface SummaryLine {
  readonly topic: string;
  readonly tone: 'loss' | 'gain' | 'plain' | 'note';
  readonly text: string;
  readonly details: readonly string[];
  /** In today's files. */
  readonly place?: { readonly path: string; readonly position: Position };
}

const LOSSES: readonly Code[] = ['truncated', 'dropped', 'not-loaded'];
const MAX_LINES = 12;
const MAX_TITLES = 5;
const MAX_TITLE_LENGTH = 40;

const line = (topic: string, tone: SummaryLine['tone'], text: string): SummaryLine => {
  return { topic, tone, text, details: [] };
};
const startOf = (path: string, cutLine = 1): SummaryLine['place'] => {
  return { path, position: { line: cutLine - 1, character: 0 } };
};
const about = (isEstimate: boolean): string => (isEstimate ? 'about ' : '');
const signed = (value: number): string =>
  `${value < 0 ? '-' : '+'}${formatNumber(Math.abs(value))}`;

const capped = (lines: readonly SummaryLine[], noun: string): SummaryLine[] =>
  lines.length > MAX_LINES + 1
    ? [...lines.slice(0, MAX_LINES), line('And', 'note', `${lines.length - MAX_LINES} ${noun}`)]
    : [...lines];

/** Such as `lost "Tools" and "Safety"`, for each kind of change. */
const byChange = (changes: readonly HeadingChange[]): string[] =>
  CHANGES.flatMap((wanted) => {
    const titles = changes
      .filter(({ change }) => change === wanted)
      .map(({ title }) => `"${abbreviate(title, MAX_TITLE_LENGTH)}"`);
    return titles.length > 0 ? [`${wanted} ${listOf(titles, MAX_TITLES)}`] : [];
  });

function fileLine({ path, title, change, before, after, headings }: FileChange): SummaryLine {
  const tokens = (after?.tokens ?? 0) - (before?.tokens ?? 0);
  const cut = after?.status === 'truncated' ? after.cut : 0;
  const facts = [
    `${tokens < 0 ? '-' : '+'}${countOf(Math.abs(tokens), 'tokens')}`,
    cut > 0 && `${countOf(cut, 'characters')} cut`,
    change === 'moved' && `${listOf(before?.zones ?? [])} → ${listOf(after?.zones ?? [])}`,
  ].filter(Boolean);
  const reason = change === 'lost' && after?.reason ? `: ${after.reason}` : '';
  const isLoss = [{ change }, ...headings].some((each) => ['lost', 'cut'].includes(each.change));
  const tone = isLoss ? 'loss' : change === 'gained' || change === 'restored' ? 'gain' : 'plain';
  return {
    ...line(capitalise(change), tone, `${title} (${facts.join(', ')})${reason}`),
    details: byChange(headings),
    place: after && after.status !== 'missing' ? startOf(path, after.cutLine) : undefined,
  };
}

function migrationLine(outcome: MigrationOutcome): SummaryLine {
  const { step, path, title, status, used, limit, unit, files } = outcome;
  const size = `${formatNumber(used)} of ${countOf(limit, unit)} (${percent(used, limit)})`;
  const cut = files.find((file) => file.path === path)?.after?.cut ?? 0;
  const details = files.flatMap((file) => {
    if (file.path === path) return byChange(file.headings.filter(({ change }) => change === 'cut'));
    return file.after?.cut ? [`${file.title} loses ${countOf(file.after.cut, 'characters')}`] : [];
  });
  const tone = status === 'whole' && details.length === 0 ? 'plain' : 'loss';
  const verdict = status === 'whole' ? 'fits' : `loses ${countOf(cut, 'characters')}`;
  const text = `${title} ${verdict} once ${step}: it then has ${size}`;
  // The merged file does not exist yet, and the retired one is where the added text is today.
  return { ...line('Upgrade', tone, text), details, place: startOf(outcome.retired) };
}

const findingLine = ({ severity, message, code, path, range }: ReportDiagnostic): SummaryLine => ({
  ...line(
    severity === 'information' ? 'New note' : `New ${severity}`,
    severity === 'information' ? 'plain' : 'loss',
    `${message} [${code}]`,
  ),
  place: { path, position: range.start },
});

function tokensLine({ tokens, tokenizer }: Comparison): SummaryLine {
  const describe = ({ before, after, change, isEstimate }: TokenChange): string =>
    `${about(isEstimate)}${formatNumber(before)} → ${formatNumber(after)} (${signed(change)})`;
  const zones = ZONES.filter((zone) => tokens[zone].before + tokens[zone].after > 0);
  const details = [
    `yours ${describe(tokens.own)}`,
    ...zones.map(
      (zone) => `${zone === 'unknown' ? 'split unknown' : zone} ${describe(tokens[zone])}`,
    ),
  ];
  return { ...line('Tokens', 'plain', `${describe(tokens.total)} in ${tokenizer}`), details };
}

function differenceLine(first: FirstDifference, label: string): SummaryLine {
  const { source, author, section, side } = first;
  const whose = author === 'user' ? 'your text' : 'built-in text';
  const where = source ? `${source.title}:${source.line}:${source.column}` : section;
  const when = source && side === 'before' ? `, as in ${label}` : '';
  const text = `line ${first.line}, column ${first.column}, in ${whose} (${where}${when})`;
  const place = source && {
    path: source.path,
    position: { line: source.line - 1, character: source.column - 1 },
  };
  return { ...line('First change', 'plain', text), place: place ?? undefined };
}

function cacheLine(cache: CacheCost | null): SummaryLine {
  if (!cache) return line('Cache', 'plain', 'what this harness has cached is not known');
  const { wholeBlock, fromFirstChange, isEstimate } = cache;
  if (wholeBlock === 0) return line('Cache', 'gain', 'no cached token is lost');
  const whole = `${about(isEstimate)}${countOf(wholeBlock, 'cached tokens')} lost as one block (Anthropic)`;
  const rest = `${about(isEstimate)}${formatNumber(fromFirstChange)} from the first changed token (OpenAI, Gemini, local servers)`;
  return { ...line('Cache', 'plain', whole), details: [rest] };
}

/** What matters most comes first. */
export function summaryOf(comparison: Comparison): SummaryLine[] {
  const { before, files, sections, migration, diagnostics, firstDifference, cache } = comparison;
  // A loss that has its own line needs no second one as a finding.
  const lost = files.flatMap(({ path, change }) =>
    change === 'lost' || change === 'cut' ? path : [],
  );
  const news = diagnostics.filter(
    ({ code, path }) => !(LOSSES.includes(code) && lost.includes(path)),
  );
  const others = byChange(sections).join('; ');
  return [
    ...(firstDifference ? [] : [line('Same', 'gain', 'The two prompts are the same.')]),
    ...capped(files.map(fileLine), 'more files'),
    ...(migration ? [migrationLine(migration)] : []),
    ...(firstDifference
      ? [tokensLine(comparison), differenceLine(firstDifference, before.label), cacheLine(cache)]
      : []),
    ...capped(news.map(findingLine), 'more findings'),
    ...(others ? [line('Sections', 'note', others)] : []),
    ...comparison.notes.map((note) => line('Note', 'note', note)),
  ];
}

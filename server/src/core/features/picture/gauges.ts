import type { ResolvedPrompt } from '../../contract/harness';
import type { InputFile, Limit, Pool } from '../../model/assembly';
import { describeLimit } from '../../analysis/rules/describe';
import { fileAt } from '../../model/queries';
import { linesOf } from '../../base/text/lines';
import { measure } from '../../base/text/measure';
import { FILE_START, type Span } from '../../base/text/spans';
import { capitalise, countOf, formatNumber } from '../../base/text/wording';
import { sum } from '../../base/sum';
import { describeBudget, unitOf, whyNotSent } from '../sizes';
import type { Gauge, Locate, Part, PartKind, Shortlist } from './shape';
import { shortlist } from './shortlist';
import { gaugeSlicesOf, thinned, type GaugeSlice } from './gauge-slices';

/** In the legend's order. */
const PART_NAMES: Readonly<Record<PartKind, string>> = {
  kept: 'Sent',
  head: 'Kept start',
  lost: 'Lost',
  digest: 'Kept as rules',
  tail: 'Kept end',
  filtered: 'Filtered out',
  mixed: 'Partly sent',
};

function limitMark<Place>(limit: Limit, locate: Locate<Place>): Gauge<Place>['limit'] {
  return {
    key: 'limit',
    label: 'limit',
    description: `The limit is ${describeLimit(limit)}`,
    place: limit.location && locate(limit.location),
    value: limit.value,
  };
}

function describeLines({ source }: InputFile, { start, end }: Span): string {
  const [first, last] = [start, end - 1].map((at) => (source ? linesOf(source).lineAt(at) : 0) + 1);
  return first === last ? `line ${first}` : `lines ${first}–${last}`;
}

function partsOf<Place>(
  { assembly }: ResolvedPrompt,
  file: InputFile,
  locate: Locate<Place>,
): Pick<Gauge<Place>, 'parts' | 'legend'> {
  const partOf = ({ kind, size, ...span }: GaugeSlice, where: string): Part<Place> => ({
    key: kind,
    kind,
    size,
    label: `${PART_NAMES[kind]} ${formatNumber(size)}`,
    description: `${PART_NAMES[kind]}: ${countOf(size, unitOf(file))} of ${file.title}, ${where}`,
    place: locate({ path: file.path, span }),
  });
  const slices = gaugeSlicesOf(assembly, file);
  const legend = Object.keys(PART_NAMES).flatMap((kind) => {
    const alike = slices.filter((each) => each.kind === kind);
    const [first] = alike;
    if (!first) return [];
    const where = alike.length > 1 ? `in ${alike.length} places` : describeLines(file, first);
    return partOf({ ...first, size: sum(alike.map(({ size }) => size)) }, where);
  });
  return {
    parts: thinned(slices).map((each) => partOf(each, describeLines(file, each))),
    legend: legend.length > 1 ? legend : [],
  };
}

const sizeOf = (file: InputFile): number =>
  file.budget?.used ?? measure(file.source?.text ?? '', unitOf(file));

function whyShort(file: InputFile): string | undefined {
  const reason = whyNotSent(file) ?? (file.cutBy && `the ${file.cutBy.name} limit runs out here`);
  return reason && `${capitalise(reason)}.`;
}

/** A file with no limit is drawn against the largest such file. */
export function fileGauges<Place>(
  prompt: ResolvedPrompt,
  locate: Locate<Place>,
): Shortlist<Gauge<Place>> {
  const files = prompt.assembly.files.filter(
    ({ role, source, status }) => role === 'instructions' && source && status !== 'not-loaded',
  );
  const largest = Math.max(1, ...files.filter(({ budget }) => !budget).map(sizeOf));
  function gaugeOf(file: InputFile): Gauge<Place> {
    const { path, title, budget, status } = file;
    const used = sizeOf(file);
    const figure = budget ? describeBudget(budget) : countOf(used, unitOf(file));
    const state = status === 'truncated' ? 'cut' : status === 'dropped' ? 'dropped' : 'fits';
    return {
      key: path,
      label: title,
      description: `${title}: ${figure}, ${budget ? state : 'with no limit of its own'}`,
      place: locate({ path, span: FILE_START }),
      used,
      scale: budget ? Math.max(used, budget.limit.value) : largest,
      figure,
      state,
      isEstimate: false,
      limit: budget && limitMark(budget.limit, locate),
      ...partsOf(prompt, file, locate),
      note: whyShort(file),
    };
  }
  return shortlist(files, ({ status }) => status !== 'whole', gaugeOf);
}

/** Who spends a shared budget, then what else it is asked for: by the harness, or in vain. */
export function poolGauge<Place>(
  { assembly }: ResolvedPrompt,
  pool: Pool,
  locate: Locate<Place>,
): Gauge<Place> {
  const { name, used, limit, isEstimate, spenders } = pool;
  const part = (kind: PartKind, label: string, size: number, path?: string): Part<Place> => ({
    key: path ?? kind,
    kind,
    size,
    label,
    description: `${label}: ${countOf(size, limit.unit)}`,
    place: path === undefined ? undefined : locate({ path, span: FILE_START }),
  });
  const victim = assembly.files.find(({ cutBy }) => cutBy === pool);
  const rest = Math.max(0, used - sum(spenders.map(({ charged }) => charged)));
  const lost = victim ? Math.min(rest, Math.max(0, used - limit.value)) : 0;
  const parts = [
    ...spenders.map(({ path, charged }) =>
      part('kept', fileAt(assembly, path)?.title ?? path, charged, path),
    ),
    part('mixed', 'Built-in text', rest - lost),
    part('lost', 'Over the limit', lost, victim?.path),
  ];
  const label = `${capitalise(name)} limit`;
  const figure = `${isEstimate ? '~' : ''}${describeBudget(pool)}`;
  return {
    key: name,
    label,
    description: `${label}: ${figure}. The limit is ${limit.source}`,
    place: limit.location && locate(limit.location),
    used,
    scale: Math.max(used, limit.value),
    figure,
    state: victim || used > limit.value ? 'over' : 'fits',
    isEstimate,
    limit: limitMark(limit, locate),
    parts: parts.filter(({ size }) => size > 0),
    legend: [],
  };
}

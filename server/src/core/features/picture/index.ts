import type { Subject } from '../../inspect';
import { SESSION_NAMES } from '../../model';
import { countOf, formatNumber, percent } from '../../text/wording';
import { tokensOf } from '../../tokens';
import { captureNotes } from '../capture';
import { historyNotes, mostChanged } from '../history-views';
import { describeHarness } from '../totals';
import { barOf, figureOf } from './bar';
import { fileGauges, poolGauge } from './gauges';
import { heaviestOf } from './heaviest';
import { reachOf } from './reach';
import type { Headline, Locate, Picture } from './shape';

function headlinesOf(subject: Subject): Headline[] {
  const { sections, files } = subject.assembly;
  const { own, total, isPartial } = tokensOf(subject);
  const short = files.filter(({ status }) => status === 'truncated' || status === 'dropped').length;
  return [
    { figure: figureOf(subject, sections), label: 'tokens in the prompt' },
    {
      figure: formatNumber(own),
      label: isPartial ? 'are yours' : `are yours (${percent(own, total)})`,
    },
    {
      figure: countOf(short, 'files'),
      label: 'cut by a limit',
      isFault: short > 0,
    },
  ];
}

function notesOf(subject: Subject): string[] {
  const { estimatedToolTokens: tools, caveats } = subject.assembly;
  return [
    `Tokens are counted in ${tokensOf(subject).tokenizer}. ~ marks an estimate, and ≥ leaves out text of unknown size.`,
    ...(tools === undefined
      ? []
      : [`Tool schemas add about ${countOf(tools, 'tokens')}, outside these totals.`]),
    ...captureNotes(subject),
    ...caveats,
  ];
}

function historyOf<Place>(subject: Subject, locate: Locate<Place>): Picture<Place>['history'] {
  const sections = mostChanged(subject).map(({ record, location, figure, description }) => ({
    key: `${record.path}\n${record.title}`,
    label: record.title || record.file,
    description,
    place: locate(location),
    file: record.title && record.file,
    changes: record.changes,
    figure,
    isFault: record.isCached && record.misses > 0,
  }));
  return sections.length > 0 ? { sections, notes: historyNotes(subject) } : undefined;
}

export function pictureOf<Place>(subject: Subject, locate: Locate<Place>): Picture<Place> {
  const { host, harness, workspace, discovery, assembly, choices, session } = subject;
  const basis = [
    describeHarness(subject),
    discovery.agents && `agent ${discovery.agents.active}`,
    harness.sessions.length > 1 && SESSION_NAMES[session],
  ];
  return {
    title: host.path.basename(subject.startedIn ?? workspace.folder),
    basis: basis.filter(Boolean).join(' · '),
    headlines: headlinesOf(subject),
    bar: barOf(subject, locate),
    dials: discovery.adjustableLimits.map((limit) => ({
      ...limit,
      isTrial: choices.options?.[limit.option] !== undefined,
    })),
    files: fileGauges(subject, locate),
    pools: assembly.pools.map((pool) => poolGauge(subject, pool, locate)),
    reach: reachOf(subject, locate),
    heaviest: heaviestOf(subject, locate),
    history: historyOf(subject, locate),
    notes: notesOf(subject),
  };
}

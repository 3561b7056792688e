import type { ResolvedPrompt } from '../../contract/harness';
import { SESSION_NAMES } from '../../model/assembly';
import { countOf, formatNumber, percent } from '../../base/text/wording';
import { tokensOf } from '../../analysis/tokens';
import { captureNotes } from '../capture';
import { historyNotes, mostChanged } from '../history-views';
import { describeHarness } from '../totals';
import { barOf, figureOf } from './bar';
import { fileGauges, poolGauge } from './gauges';
import { heaviestOf } from './heaviest';
import { reachOf } from './reach';
import type { Headline, Locate, Picture } from './shape';

function headlinesOf(prompt: ResolvedPrompt): Headline[] {
  const { sections, files } = prompt.assembly;
  const { own, total, isPartial } = tokensOf(prompt);
  const short = files.filter(({ status }) => status === 'truncated' || status === 'dropped').length;
  return [
    { figure: figureOf(prompt, sections), label: 'tokens in the prompt' },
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

function notesOf(prompt: ResolvedPrompt): string[] {
  const { estimatedToolTokens: tools, caveats } = prompt.assembly;
  return [
    `Tokens are counted in ${tokensOf(prompt).tokenizer}. ~ marks an estimate, and ≥ leaves out text of unknown size.`,
    ...(tools === undefined
      ? []
      : [`Tool schemas add about ${countOf(tools, 'tokens')}, outside these totals.`]),
    ...captureNotes(prompt),
    ...caveats,
  ];
}

function historyOf<Place>(
  prompt: ResolvedPrompt,
  locate: Locate<Place>,
): Picture<Place>['history'] {
  const sections = mostChanged(prompt).map(({ record, location, figure, description }) => ({
    key: `${record.path}\n${record.title}`,
    label: record.title || record.file,
    description,
    place: locate(location),
    file: record.title && record.file,
    changes: record.changes,
    figure,
    isFault: record.isCached && record.misses > 0,
  }));
  return sections.length > 0 ? { sections, notes: historyNotes(prompt) } : undefined;
}

export function pictureOf<Place>(prompt: ResolvedPrompt, locate: Locate<Place>): Picture<Place> {
  const { host, harness, workspace, discovery, assembly, userConfig, session } = prompt;
  const basis = [
    describeHarness(prompt),
    discovery.agents && `agent ${discovery.agents.active}`,
    harness.sessions.length > 1 && SESSION_NAMES[session],
  ];
  return {
    title: host.path.basename(prompt.startedIn ?? workspace.folder),
    basis: basis.filter(Boolean).join(' · '),
    headlines: headlinesOf(prompt),
    bar: barOf(prompt, locate),
    dials: discovery.adjustableLimits.map((limit) => ({
      ...limit,
      isTrial: userConfig.options?.[limit.option] !== undefined,
    })),
    files: fileGauges(prompt, locate),
    pools: assembly.pools.map((pool) => poolGauge(prompt, pool, locate)),
    reach: reachOf(prompt, locate),
    heaviest: heaviestOf(prompt, locate),
    history: historyOf(prompt, locate),
    notes: notesOf(prompt),
  };
}

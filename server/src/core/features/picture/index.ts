import type { Inspection } from '../../analysis/rules';
import type { ResolvedPrompt } from '../../contract/harness';
import { SESSION_NAMES } from '../../model/assembly';
import { countOf, formatNumber, percent } from '../../base/text/wording';
import { tokensOf } from '../../analysis/tokens';
import { captureNotes } from '../capture';
import { historyNotes, mostChanged } from '../history-views';
import { describeHarness } from '../totals';
import { counted, describeTokenizer, formatFigure, promptFigure, windowUseOf } from '../figures';
import { limitsOf } from '../limits';
import { verdictOf } from '../verdict';
import { barOf } from './bar';
import { fileGauges, poolGauge } from './gauges';
import { heaviestOf } from './heaviest';
import { reachOf } from './reach';
import type { Headline, Locate, Picture } from './shape';

function headlinesOf(prompt: ResolvedPrompt): Headline[] {
  const use = windowUseOf(prompt);
  return [
    { figure: formatFigure(promptFigure(prompt)), label: 'tokens in the prompt' },
    { figure: formatFigure(counted(prompt, tokensOf(prompt).own)), label: 'are yours' },
    ...(use
      ? [
          {
            figure: percent(use.used, use.window),
            label: `of a window of ${formatNumber(use.window)}`,
          },
        ]
      : []),
  ];
}

function notesOf(prompt: ResolvedPrompt): string[] {
  const { tools } = tokensOf(prompt);
  return [
    `Tokens are counted in ${describeTokenizer(prompt)}. ~ marks an estimate, and ≥ leaves out text of unknown size.`,
    ...(tools === undefined
      ? []
      : [`Tool schemas add about ${countOf(tools, 'tokens')}, outside these totals.`]),
    ...captureNotes(prompt),
    ...prompt.assembly.caveats,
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

export function pictureOf<Place>(prompt: Inspection, locate: Locate<Place>): Picture<Place> {
  const { host, harness, workspace, discovery, assembly, session } = prompt;
  const { text, losses } = verdictOf(prompt);
  const basis = [
    describeHarness(prompt),
    discovery.agents && `agent ${discovery.agents.active}`,
    harness.sessions.length > 1 && SESSION_NAMES[session],
  ];
  return {
    title: host.path.basename(prompt.startedIn ?? workspace.folder),
    basis: basis.filter(Boolean).join(' · '),
    verdict: { text: `${text} in this prompt`, isFault: losses.length > 0 },
    headlines: headlinesOf(prompt),
    bar: barOf(prompt, locate),
    dials: limitsOf(prompt),
    files: fileGauges(prompt, locate),
    pools: assembly.pools.map((pool) => poolGauge(prompt, pool, locate)),
    reach: reachOf(prompt, locate),
    heaviest: heaviestOf(prompt, locate),
    history: historyOf(prompt, locate),
    notes: notesOf(prompt),
  };
}

// The built-in sections of each release line, in order, and where the user's go among them.
import type { BuiltinSection, Section, SessionKind, Zone } from '../../model/assembly';
import { builtinSection } from '../../toolkit/sections';
import type { ReleaseRules } from './releases';
import type { Settings } from './settings';

/** What the user's files add to the prompt, and the facts about them that built-in text follows. */
export interface Contents {
  readonly skills: readonly Section[];
  readonly stableFiles: readonly Section[];
  readonly volatileFiles: readonly Section[];
  readonly hasLoss: boolean;
  readonly isBootstrapPending: boolean;
}

interface Run extends Contents {
  readonly session: SessionKind;
  readonly settings: Settings;
}

/** o200k tokens on a stock install; a pair is the full prompt's and the minimal one's. 0 is absent. */
type Size = number | readonly [full: number, minimal: number];
type Extras = Pick<BuiltinSection, 'isUnheaded' | 'variant'>;
type Row = readonly [title: string, size: Size, extras?: Extras];
type Layout = Record<
  Exclude<Zone, 'unknown'>,
  readonly (Row | { readonly sections: readonly Section[] })[]
>;

const UNHEADED = { isUnheaded: true };
const when = (condition: boolean, size: Size): Size => (condition ? size : 0);

const truncationNotice = ({ hasLoss, settings }: Run): Row => [
  'Bootstrap Context Notice',
  when(hasLoss && settings.warnsOfTruncation, 37),
  { variant: 'with the truncation notice' },
];

function upTo2026_7(run: Run, rules: ReleaseRules): Layout {
  const { timeZone, delegationMode } = run.settings;
  const hasFiles = run.stableFiles.length > 0;
  return {
    stable: [
      ['Identity line', 11, UNHEADED],
      ['Tooling', [582, run.session === 'cron' ? 582 : 242]],
      [
        'Sub-Agent Delegation',
        when(delegationMode === 'prefer', [267, 0]),
        { variant: 'with delegation' },
      ],
      ['Tool Call Style', 172],
      ['Execution Bias', [146, 0]],
      ['Safety', 139],
      ['OpenClaw Control', 63],
      { sections: run.skills },
      ['Skill Workshop', when(rules.hasSkillWorkshop, [61, 84])],
      ['Memory Recall', [77, 0]],
      ['OpenClaw Self-Update', [92, 0]],
      ['Workspace', 38],
      ['Documentation', [192, 0]],
      ['Current Date & Time', 10, { variant: timeZone && `time zone ${timeZone}` }],
      ['Bootstrap Pending', when(run.isBootstrapPending, 120)],
      truncationNotice(run),
      ['Workspace Files (injected)', 25],
      ['Assistant Output Directives', [167, 0]],
      ['Project Context', when(hasFiles, [54, 13])],
      { sections: run.stableFiles },
      ['Silent Replies', [88, 0]],
    ],
    volatile: [
      ['Dynamic Project Context', when(run.volatileFiles.length > 0, 21)],
      { sections: run.volatileFiles },
      ['Approval hint', 26, UNHEADED],
      ['Messaging', [358, 0]],
      ['Runtime', 136],
    ],
  };
}

function from2026_8(run: Run): Layout {
  const mode = run.settings.delegationMode ?? (run.session === 'group' ? 'suggest' : 'prefer');
  return {
    stable: [
      ['Identity line', 21, UNHEADED],
      ['Tooling', [2190, run.session === 'cron' ? 2166 : 1504]],
      ['Tool Call Style', 101],
      ['Execution Bias', [103, 0]],
      ['Promised Work', 196],
      ['Safety', run.session === 'subagent' ? 183 : 141],
      ['Runtime Context', 179],
      ['OpenClaw Control', run.session === 'subagent' ? 167 : 213],
      { sections: run.skills },
      ['Skill Workshop', 248],
      ['Memory Recall', [152, 0]],
      ['Workspace', 29],
      ['Documentation', [153, 0]],
      ['Bootstrap Pending', when(run.isBootstrapPending, 74)],
      truncationNotice(run),
      ['Workspace Files (injected)', 20],
      ['Project Context', when(run.stableFiles.length > 0, [64, 8])],
      { sections: run.stableFiles },
    ],
    volatile: [
      ['Temporal Context', [31, 90]],
      ['Delegation', when(mode === 'prefer', [360, 0])],
      ['Assistant Output Directives', [94, 0]],
      ['Silent Replies', [95, 0]],
      ['UI Presentation', [104, 0]],
      ['Messaging', [283, 90]],
      ['Runtime', 149],
    ],
  };
}

/** Lays the user's sections among the built-in ones, in the zones that the harness means for them. */
export function layOut(run: Run, rules: ReleaseRules): Section[] {
  const layout = rules.line === '2026.7' ? upTo2026_7(run, rules) : from2026_8(run);
  const isMinimal = run.session === 'subagent' || run.session === 'cron';
  return (['stable', 'volatile'] as const).flatMap((zone) =>
    layout[zone].flatMap((row): readonly Section[] => {
      if ('sections' in row) return row.sections;
      const [title, size, extras] = row;
      const estimatedTokens = typeof size === 'number' ? size : size[isMinimal ? 1 : 0];
      return estimatedTokens > 0 ? [builtinSection(zone, title, estimatedTokens, extras)] : [];
    }),
  );
}

export function estimatedToolTokens(session: SessionKind, rules: ReleaseRules): number {
  if (rules.line === '2026.7') return session === 'subagent' ? 7656 : 12_337;
  return session === 'subagent' || session === 'cron' ? 1925 : 2069;
}

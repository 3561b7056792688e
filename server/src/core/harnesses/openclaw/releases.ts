import { memoizeText } from '../../base/memoize';

/** Compared with the real program, newest first. */
export const CHECKED_RELEASES = ['2026.9.6', '2026.7.35', '2026.5.28'] as const;
export const [NEWEST_RELEASE] = CHECKED_RELEASES;
export const LAST_WITH_TOOLS_FILE = '2026.7.35';
const OLDEST_EXAMINED = '2026.5.22';

export const VERSION_PATTERN = /^v?(\d{4})\.(\d{1,2})(?:\.(\d+))?(?:[-+][\w.+-]+)?$/;

/** In prompt order. */
export const FILE_NAMES = [
  'AGENTS.md',
  'SOUL.md',
  'IDENTITY.md',
  'USER.md',
  'TOOLS.md',
  'BOOTSTRAP.md',
  'MEMORY.md',
  'HEARTBEAT.md',
] as const;
export type FileName = (typeof FILE_NAMES)[number];

export const isFileName = (name: string): name is FileName =>
  (FILE_NAMES as readonly string[]).includes(name);

/** The known name that this one spells in any letter case. */
export const intendedName = (name: string): FileName | undefined =>
  FILE_NAMES.find((known) => known.toLowerCase() === name.toLowerCase());

/** What differs between the line up to 2026.7 and the line from 2026.8. */
interface Line {
  readonly line: '2026.7' | '2026.8';
  /** The order in which the total budget is spent. */
  readonly loadOrder: readonly FileName[];
  /** Left out without a marker when absent, and matched in exact case on any disk. */
  readonly optional: readonly FileName[];
  /** Known names that the extra-files hook was seen to pass over. */
  readonly neverExtra: readonly FileName[];
  readonly subagentFiles: readonly FileName[];
  readonly cronFiles: readonly FileName[];
  readonly groupsGetMemory: boolean;
  readonly userFileLimit?: number;
  /** Whether a refused file leaves its own marker, and no link is followed. */
  readonly marksUnreadable: boolean;
}

const UP_TO_2026_7: Line = {
  line: '2026.7',
  loadOrder: [
    'AGENTS.md',
    'SOUL.md',
    'TOOLS.md',
    'IDENTITY.md',
    'USER.md',
    'HEARTBEAT.md',
    'BOOTSTRAP.md',
    'MEMORY.md',
  ],
  optional: ['MEMORY.md'],
  neverExtra: ['USER.md', 'MEMORY.md'],
  subagentFiles: ['AGENTS.md', 'TOOLS.md'],
  cronFiles: ['AGENTS.md', 'SOUL.md', 'IDENTITY.md', 'USER.md', 'TOOLS.md'],
  groupsGetMemory: true,
  marksUnreadable: false,
};

const FROM_2026_8: Line = {
  line: '2026.8',
  loadOrder: ['AGENTS.md', 'SOUL.md', 'IDENTITY.md', 'USER.md', 'BOOTSTRAP.md', 'MEMORY.md'],
  optional: ['USER.md', 'MEMORY.md'],
  neverExtra: [],
  subagentFiles: ['AGENTS.md'],
  cronFiles: ['AGENTS.md', 'SOUL.md', 'IDENTITY.md', 'USER.md'],
  groupsGetMemory: false,
  userFileLimit: 4000,
  marksUnreadable: true,
};

/** How one release behaves. */
export interface ReleaseRules extends Line {
  /** As messages name it. A fork that keeps these rules gives its own. */
  readonly harnessName: string;
  readonly version: string;
  readonly isExamined: boolean;
  readonly fileLimit: number;
  readonly totalLimit: number;
  readonly cutShares: { readonly head: number; readonly tail: number };
  readonly cutKeepsSurrogatePairs: boolean;
  /** `extended` adds lead-in lines and Chinese policy words. */
  readonly digest: 'none' | 'basic' | 'extended';
  readonly heartbeatIsVolatile: boolean;
  readonly dropsProjectEntries: boolean;
  readonly skillsHaveVersions: boolean;
  readonly hasSkillWorkshop: boolean;
  /** Whether a profile, or another state folder, goes without `~/.agents/skills`. */
  readonly isolatesState: boolean;
}

/** A release with no third number stands for the last of its month. */
function rank(version: string): number {
  const [, year, month, patch = '99999'] = VERSION_PATTERN.exec(version) ?? [];
  return Number(year) * 1e7 + Number(month) * 1e5 + Number(patch);
}

export const isSince = (version: string, release: string): boolean =>
  rank(version) >= rank(release);

export const rulesFor = memoizeText(100, (version): ReleaseRules => {
  const since = (release: string): boolean => isSince(version, release);
  const line = since('2026.8.0') ? FROM_2026_8 : UP_TO_2026_7;
  const hasDigest = since('2026.5.22');
  const isNewer = rank(version) > rank(NEWEST_RELEASE) && !NEWEST_RELEASE.startsWith(`${version}.`);
  return {
    ...line,
    harnessName: 'OpenClaw',
    version,
    isExamined: since(OLDEST_EXAMINED) && !isNewer,
    subagentFiles: hasDigest ? line.subagentFiles : line.cronFiles,
    fileLimit: since('2026.4.15') && !since('2026.6.0') ? 12_000 : 20_000,
    totalLimit: since('2026.4.15') ? 60_000 : 150_000,
    cutShares: since('2026.4.16') ? { head: 0.75, tail: 0.25 } : { head: 0.7, tail: 0.2 },
    cutKeepsSurrogatePairs: since('2026.7.35'),
    digest: since('2026.9.6') ? 'extended' : hasDigest ? 'basic' : 'none',
    heartbeatIsVolatile: since('2026.4.6'),
    dropsProjectEntries: since('2026.9.0'),
    skillsHaveVersions: since('2026.7.0') && line === UP_TO_2026_7,
    hasSkillWorkshop: since('2026.6.0'),
    isolatesState: since('2026.9.6'),
  };
});

export const unexaminedNote = (version: string): string =>
  `${version} is outside the releases examined (${OLDEST_EXAMINED} to ${NEWEST_RELEASE}), so it may differ`;

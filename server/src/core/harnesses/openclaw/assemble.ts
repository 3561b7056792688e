import { sourceSpans } from '../../base/text/traced';
import type {
  Assembly,
  FileStatus,
  InputFile,
  Omission,
  Pool,
  SessionKind,
} from '../../model/assembly';
import { byDesign, explainOmissions, fault, notLoaded } from '../../model/input-file';
import { fileSection } from '../../toolkit/sections';
import { identityOf, type BootstrapFile } from './bootstrap-files';
import { splitAtBoundary } from './boundary';
import { spendBudget, type BudgetedFile } from './budget';
import { cleanUp } from './clean-up';
import { estimatedToolTokens, layOut } from './layout';
import { FILE_NAMES, type ReleaseRules } from './releases';
import type { Settings } from './settings';
import type { SkillCatalogue } from './skills/catalogue';

export interface Inputs {
  readonly rules: ReleaseRules;
  readonly settings: Settings;
  /** In load order. */
  readonly files: readonly BootstrapFile[];
  /** Files that no kind of session loads. */
  readonly ignored: readonly InputFile[];
  readonly skills: SkillCatalogue;
}

/** Why this kind of session does not get the file; `undefined` when it does. */
export function whyLeftOut(
  { name, isExtra }: BootstrapFile,
  session: SessionKind,
  settings: Settings,
  rules: ReleaseRules,
): string | undefined {
  if (settings.injection === 'never') return 'contextInjection is "never"';
  if (name === 'BOOTSTRAP.md' && !isExtra && settings.isSetupCompleted) return 'set-up is finished';
  if (session === 'subagent' && !rules.subagentFiles.includes(name)) {
    return 'sub-agents do not get it';
  }
  if (session === 'cron' && !rules.cronFiles.includes(name)) return 'scheduled runs do not get it';
  if (session === 'group' && name === 'MEMORY.md' && !isExtra && !rules.groupsGetMemory) {
    return 'it is private, so group chats do not get it';
  }
  if (session === 'heartbeat') {
    const isLeftOut = settings.hasLightHeartbeat && name !== 'HEARTBEAT.md';
    return isLeftOut ? 'heartbeat.lightContext leaves it out' : undefined;
  }
  if (name === 'HEARTBEAT.md' && !settings.sendsHeartbeatFile) {
    return 'heartbeats, or their section of the prompt, are turned off';
  }
  return undefined;
}

/** Files of one name go by path, but those called USER.md stay in load order. */
const inPromptOrder = ({ file: a }: BudgetedFile, { file: b }: BudgetedFile): number =>
  FILE_NAMES.indexOf(a.name) - FILE_NAMES.indexOf(b.name) ||
  (a.name === 'USER.md' ? 0 : a.promptPath.localeCompare(b.promptPath, 'en'));

function statusOf({ file, body, shortfall }: BudgetedFile): FileStatus {
  if (body.length === 0) return file.source && shortfall ? 'dropped' : 'not-loaded';
  if (!file.source) return 'missing';
  return shortfall ? 'truncated' : 'whole';
}

/** `undefined` for a file that is neither there nor marked as missing. */
function describe(
  budgeted: BudgetedFile,
  omissions: Omission[],
  pool: Pool,
): InputFile | undefined {
  const { file, budget, shortfall } = budgeted;
  const status = statusOf(budgeted);
  const described = { status, omissions, ...identityOf(file) };
  if (file.refusal) return { ...described, exclusion: fault(file.refusal.reason) };
  if (!file.source) return status === 'missing' ? described : undefined;
  if (status === 'not-loaded') return { ...described, exclusion: byDesign('it is empty') };
  return { budget, cutBy: shortfall === 'total-limit' ? pool : undefined, ...described };
}

function caveatsOf({ settings }: Inputs, budgeted: readonly BudgetedFile[]): string[] {
  const dependsOnSetup =
    budgeted.some(({ file }) => file.name === 'BOOTSTRAP.md') &&
    budgeted.some(
      ({ file, shortfall }) =>
        shortfall === 'total-limit' || (file.name === 'BOOTSTRAP.md' && file.source),
    );
  const caveats: string[] = [];
  if (settings.isSetupCompleted === undefined && dependsOnSetup) {
    caveats.push(
      'Set-up is assumed to be unfinished, so BOOTSTRAP.md counts. OpenClaw keeps that in its database; the setupCompleted option says otherwise.',
    );
  }
  if (settings.injection === 'continuation-skip') {
    caveats.push('This is the first turn: contextInjection skips the files on later ones.');
  }
  return caveats;
}

/** `arrange` makes the final order and the split, from the sections as they are laid out. */
export function assemble(
  inputs: Inputs,
  session: SessionKind,
  arrange = splitAtBoundary,
): Assembly {
  const { rules, settings, skills } = inputs;
  const leftOut: InputFile[] = [];
  const wanted = inputs.files.filter((file) => {
    const reason = whyLeftOut(file, session, settings, rules);
    if (reason && (file.source ?? file.refusal)) {
      leftOut.push(notLoaded(identityOf(file), byDesign(reason)));
    }
    return !reason;
  });

  const { budgeted, pool } = spendBudget(wanted, settings, rules);
  const isBootstrapPending = wanted.some(
    ({ name, source, refusal }) =>
      name === 'BOOTSTRAP.md' && (source?.text.trim() || (refusal && rules.marksUnreadable)),
  );
  const cleaned = budgeted
    // The marker of an absent BOOTSTRAP.md has been charged, but is not sent.
    .map((each) =>
      each.file.name === 'BOOTSTRAP.md' && !isBootstrapPending ? { ...each, body: [] } : each,
    )
    .toSorted(inPromptOrder)
    .map((each) => ({
      each,
      ...cleanUp(each.file.name, each.body, rules, settings.activeProjects),
    }));

  const fileSections = cleaned
    .filter(({ each }) => each.body.length > 0)
    .map(({ each: { file }, body }) => {
      const isVolatile = file.name === 'HEARTBEAT.md' && rules.heartbeatIsVolatile;
      const opening = `## ${file.promptPath}${body.length > 0 ? '\n' : ''}`;
      return fileSection(isVolatile ? 'volatile' : 'stable', file.path, body, { opening });
    });
  const contents = {
    skills: skills.sections,
    stableFiles: fileSections.filter(({ zone }) => zone === 'stable'),
    volatileFiles: fileSections.filter(({ zone }) => zone === 'volatile'),
    hasLoss: budgeted.some(({ shortfall }) => shortfall),
    isBootstrapPending,
  };
  const { sections, boundary } = arrange(layOut({ session, settings, ...contents }, rules));

  const files = cleaned.flatMap(({ each, omissions }) => {
    const { path, source } = each.file;
    const kept = sections.flatMap((section) =>
      section.kind === 'file' && section.path === path ? sourceSpans(section.body) : [],
    );
    const causes = [...each.lost, ...omissions];
    if (boundary.origin?.path === path)
      causes.push({ span: boundary.origin.span, reason: 'markup' });
    return describe(each, explainOmissions(source, kept, causes), pool) ?? [];
  });

  return {
    sections,
    separator: '\n',
    boundary,
    files: [...files, ...leftOut, ...inputs.ignored, ...skills.files],
    pools: [pool, ...(skills.pool ? [skills.pool] : [])],
    estimatedToolTokens: estimatedToolTokens(session, rules),
    caveats: caveatsOf(inputs, budgeted),
  };
}

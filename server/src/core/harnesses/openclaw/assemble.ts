import { explainOmissions, notLoaded } from '../../input-file';
import type {
  Assembly,
  FileSection,
  FileStatus,
  InputFile,
  Omission,
  Pool,
  SessionKind,
} from '../../model';
import { sourceSpans } from '../../text/traced';
import type { BootstrapFile } from './bootstrap-files';
import { splitAtBoundary } from './boundary';
import { spendBudget, type Fitted } from './budget';
import { cleanUp } from './clean-up';
import { estimatedToolTokens, layOut } from './layout';
import { FILE_NAMES, type Rules } from './releases';
import { whyLeftOut } from './sessions';
import type { Settings } from './settings';
import type { Catalogue } from './skills/catalogue';

export interface Inputs {
  readonly rules: Rules;
  readonly settings: Settings;
  /** In load order. */
  readonly files: readonly BootstrapFile[];
  /** Files that no kind of session loads. */
  readonly ignored: readonly InputFile[];
  readonly skills: Catalogue;
}

/** Files of one name go by path, but those called USER.md stay in load order. */
const inPromptOrder = ({ file: a }: Fitted, { file: b }: Fitted): number =>
  FILE_NAMES.indexOf(a.name) - FILE_NAMES.indexOf(b.name) ||
  (a.name === 'USER.md' ? 0 : a.promptPath.localeCompare(b.promptPath, 'en'));

const identityOf = ({ path, title, source }: BootstrapFile) =>
  ({ path, title, source, role: 'instructions' }) as const;

function statusOf({ file, body, shortfall }: Fitted): FileStatus {
  if (body.length === 0) return file.source && shortfall ? 'dropped' : 'not-loaded';
  if (!file.source) return 'missing';
  return shortfall ? 'truncated' : 'whole';
}

/** `undefined` for a file that is neither there nor marked as missing. */
function describe(fitted: Fitted, omissions: Omission[], pool: Pool): InputFile | undefined {
  const { file, budget, shortfall } = fitted;
  const status = statusOf(fitted);
  const described = { ...identityOf(file), status, omissions };
  if (file.refusal)
    return { ...described, exclusion: { reason: file.refusal.reason, isFault: true } };
  if (!file.source) return status === 'missing' ? described : undefined;
  if (status === 'not-loaded') {
    return { ...described, exclusion: { reason: 'it is empty', isFault: false } };
  }
  return { ...described, budget, cutBy: shortfall === 'total-limit' ? pool : undefined };
}

function caveatsOf({ settings }: Inputs, fitted: readonly Fitted[]): string[] {
  const dependsOnSetUp =
    fitted.some(({ file }) => file.name === 'BOOTSTRAP.md') &&
    fitted.some(
      ({ file, shortfall }) =>
        shortfall === 'total-limit' || (file.name === 'BOOTSTRAP.md' && file.source),
    );
  const caveats: string[] = [];
  if (settings.isSetUp === undefined && dependsOnSetUp) {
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
      leftOut.push(notLoaded(identityOf(file), { reason, isFault: false }));
    }
    return !reason;
  });

  const { fitted, pool } = spendBudget(wanted, settings, rules);
  const isBootstrapPending = wanted.some(
    ({ name, source, refusal }) =>
      name === 'BOOTSTRAP.md' && (source?.text.trim() || (refusal && rules.marksUnreadable)),
  );
  const cleaned = fitted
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
    .map(({ each: { file }, body }): FileSection => ({
      kind: 'file',
      zone: file.name === 'HEARTBEAT.md' && rules.heartbeatIsVolatile ? 'volatile' : 'stable',
      path: file.path,
      opening: `## ${file.promptPath}${body.length > 0 ? '\n' : ''}`,
      body,
      closing: '',
    }));
  const contents = {
    skills: skills.sections,
    stableFiles: fileSections.filter(({ zone }) => zone === 'stable'),
    volatileFiles: fileSections.filter(({ zone }) => zone === 'volatile'),
    hasLoss: fitted.some(({ shortfall }) => shortfall),
    isBootstrapPending,
  };
  const { sections, boundary } = arrange(layOut({ ...contents, session, settings }, rules));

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
    caveats: caveatsOf(inputs, fitted),
  };
}

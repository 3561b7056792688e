// Chooses a capture, and makes a discovery assemble with it.
import type { ReadFailure } from '../../base/files/read-text';
import { UserConfigError } from '../../config/user-config-error';
import type { Discovery, Harness, ResolvedPrompt } from '../../contract/harness';
import type { Host } from '../../base/files/host';
import type { Assembly, SessionKind } from '../../model/assembly';
import { byAlignment } from './align';
import {
  CAPTURE_AUTO,
  CAPTURE_OFF,
  type CaptureFile,
  type CaptureStatus,
  type CaptureSupport,
  type CaptureMatch,
  type Mismatch,
  type Selector,
  type Unusable,
} from '../../model/capture';
import { readCapture } from './read';
import { RECORDINGS } from './recordings';
import { REQUESTS } from './requests';

/** A harness may save its config as a run starts, and a copy may write the two in any order. */
const CLOCK_TOLERANCE_MS = 2000;

export interface CaptureContext {
  readonly host: Host;
  readonly harness: Harness;
  readonly session: SessionKind;
  /** An absolute path, `CAPTURE_OFF` or `CAPTURE_AUTO`. */
  readonly choice: string;
  /** True when the choice was made for another workspace, so it applies only if it is of this one. */
  readonly isInherited: boolean;
  /** What was chosen before. A capture records a run, so it stays when the files are other ones. */
  readonly held?: CaptureStatus;
}

type Matched = CaptureFile & { readonly match: CaptureMatch };

const supportOf = ({ name }: Harness, discovery: Discovery): CaptureSupport =>
  discovery.captures ?? byAlignment(name, (session) => discovery.assemble(session));

export const selectorsOf = (support: CaptureSupport, session: SessionKind): Selector[] => [
  ...(support.selectors?.(session) ?? []),
  REQUESTS,
  RECORDINGS,
];

function fit(support: CaptureSupport, file: CaptureFile, session: SessionKind): Matched | Unusable {
  const match = support.fit(file.captured, session);
  return 'error' in match ? { ...match, path: file.path } : { ...file, match };
}

function named(
  host: Host,
  support: CaptureSupport,
  path: string,
  session: SessionKind,
): Matched | ReadFailure {
  const captured = readCapture(
    host,
    path,
    selectorsOf(support, session),
    support.readLog?.bind(support),
  );
  return 'error' in captured ? captured : fit(support, { path, captured }, session);
}

function required(path: string, result: Matched | ReadFailure): Matched {
  if ('match' in result) return result;
  throw new UserConfigError(['capture'], `The capture ${path} cannot be used: ${result.error}.`);
}

const mismatchOf = ({ match }: Matched, kind: Mismatch['of']): Mismatch | undefined =>
  match.mismatches.find(({ of }) => of === kind);

function choose(
  { host, session, choice, isInherited, held }: CaptureContext,
  support: CaptureSupport,
): Matched | Unusable | undefined {
  if (held) return held.kind === 'used' ? fit(support, held, session) : undefined;
  if (choice !== CAPTURE_AUTO) {
    const chosen = named(host, support, choice, session);
    if (!isInherited) return required(choice, chosen);
    if ('match' in chosen && !mismatchOf(chosen, 'workspace')) return chosen;
  }
  const found = support.find?.(session);
  const result = found && 'captured' in found ? fit(support, found, session) : found;
  return result && 'match' in result && !result.match.betterGuess ? unlessStale(result) : result;
}

/** Nobody asked for it, so another release's text must not pass for this one's. */
function unlessStale(result: Matched): Matched | Unusable {
  const stale = mismatchOf(result, 'release');
  return stale ? { path: result.path, error: stale.reason } : result;
}

/** The same for a file that was found later, when the release is settled. */
export function searchGiving(
  support: CaptureSupport,
  file: CaptureFile,
  session: SessionKind,
): CaptureSearch {
  const result = fit(support, file, session);
  return { support, found: 'match' in result ? unlessStale(result) : result };
}

function configMismatches(host: Host, { config }: Discovery, time: number | undefined): Mismatch[] {
  const modified = config.path === undefined ? undefined : host.files.stat(config.path)?.modified;
  if (modified === undefined || time === undefined || modified < time + CLOCK_TOLERANCE_MS)
    return [];
  const reason = 'the config was saved after it, so the tools and other built-in text may differ';
  return [{ of: 'config', reason }];
}

export interface CaptureSearch {
  readonly support: CaptureSupport;
  readonly found?: Matched | Unusable;
  /** The release that it points to, when another was only guessed. */
  readonly betterGuess?: string;
}

export function chooseCapture(context: CaptureContext, discovery: Discovery): CaptureSearch {
  const support = supportOf(context.harness, discovery);
  const found = context.choice === CAPTURE_OFF ? undefined : choose(context, support);
  return {
    support,
    found,
    betterGuess: found && 'match' in found ? found.match.betterGuess : undefined,
  };
}

/** Makes the discovery assemble with that capture. Other kinds of session keep their placeholders. */
export function withCapture(
  { host, session, choice }: Pick<CaptureContext, 'host' | 'session' | 'choice'>,
  discovery: Discovery,
  { support, found }: CaptureSearch,
): { discovery: Discovery; capture: CaptureStatus } {
  const { howTo } = support;
  if (choice === CAPTURE_OFF) return { discovery, capture: { kind: 'off' } };
  if (!found || 'error' in found) {
    return { discovery, capture: { kind: 'none', howTo, passedOver: found } };
  }
  const { path, captured, match } = found;
  const mismatches = [...match.mismatches, ...configMismatches(host, discovery, captured.time)];
  const assemble = (kind: SessionKind): Assembly =>
    kind === session ? match.withTodaysFiles() : discovery.assemble(kind);
  return {
    discovery: { ...discovery, captures: support, assemble },
    capture: {
      kind: 'used',
      path,
      captured,
      mismatches,
      howTo,
      isNamed: path === choice,
      asCaptured: () => match.asCaptured(),
    },
  };
}

/**
 * The prompt in that file as it was sent, with the user's files as they were then.
 * `path` is absolute. Throws `ChoiceError` when the file cannot be used.
 */
export function capturedPrompt(
  { host, harness, discovery, session }: ResolvedPrompt,
  path: string,
): { assembly: Assembly; mismatches: readonly Mismatch[] } {
  const { match } = required(path, named(host, supportOf(harness, discovery), path, session));
  return { assembly: match.asCaptured(), mismatches: match.mismatches };
}

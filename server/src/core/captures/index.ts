// Chooses a capture, and makes a discovery assemble with it.
import type { ReadFailure } from '../files/read-text';
import { ChoiceError, type Discovery, type Harness } from '../harness';
import type { Host } from '../host';
import type { Subject } from '../inspect';
import type { Assembly, SessionKind } from '../model';
import { byAlignment } from './align';
import { CAPTURE_OFF } from './model';
import type {
  CaptureFile,
  CaptureStatus,
  CaptureSupport,
  Fitting,
  Misfit,
  Unusable,
} from './model';
import { readCapture } from './read';
import { REQUESTS } from './requests';

/** A harness may save its config as a run starts, and a copy may write the two in any order. */
const SAME_MOMENT_MS = 2000;

export interface CaptureContext {
  readonly host: Host;
  readonly harness: Harness;
  readonly session: SessionKind;
  /** An absolute path, or `CAPTURE_OFF`. Absent when one is to be looked for. */
  readonly choice?: string;
  /** True when the choice was made for another workspace, so it applies only if it is of this one. */
  readonly isInherited: boolean;
  /** What was chosen before. A capture records a run, so it stays when the files are other ones. */
  readonly settled?: CaptureStatus;
}

type Fitted = CaptureFile & { readonly fitting: Fitting };

const supportOf = ({ name }: Harness, discovery: Discovery): CaptureSupport =>
  discovery.captures ?? byAlignment(name, (session) => discovery.assemble(session));

function fit(support: CaptureSupport, file: CaptureFile, session: SessionKind): Fitted | Unusable {
  const fitting = support.fit(file.captured, session);
  return 'error' in fitting ? { ...fitting, path: file.path } : { ...file, fitting };
}

function named(
  host: Host,
  support: CaptureSupport,
  path: string,
  session: SessionKind,
): Fitted | ReadFailure {
  const captured = readCapture(host, path, [...(support.selectors?.(session) ?? []), REQUESTS]);
  return 'error' in captured ? captured : fit(support, { path, captured }, session);
}

function required(path: string, result: Fitted | ReadFailure): Fitted {
  if ('fitting' in result) return result;
  throw new ChoiceError(['capture'], `The capture ${path} cannot be used: ${result.error}.`);
}

const misfitOf = ({ fitting }: Fitted, kind: Misfit['of']): Misfit | undefined =>
  fitting.misfits.find(({ of }) => of === kind);

function choose(
  { host, session, choice, isInherited, settled }: CaptureContext,
  support: CaptureSupport,
): Fitted | Unusable | undefined {
  if (settled) return settled.kind === 'used' ? fit(support, settled, session) : undefined;
  if (choice !== undefined) {
    const chosen = named(host, support, choice, session);
    if (!isInherited) return required(choice, chosen);
    if ('fitting' in chosen && !misfitOf(chosen, 'workspace')) return chosen;
  }
  const found = support.find?.(session);
  const result = found && 'captured' in found ? fit(support, found, session) : found;
  if (!result || 'error' in result || result.fitting.betterGuess) return result;
  // Nobody asked for it, so another release's text must not pass for this one's.
  const stale = misfitOf(result, 'release');
  return stale ? { path: result.path, error: stale.reason } : result;
}

function configMisfits(host: Host, { config }: Discovery, time: number | undefined): Misfit[] {
  const modified = config.path === undefined ? undefined : host.files.stat(config.path)?.modified;
  if (modified === undefined || time === undefined || modified < time + SAME_MOMENT_MS) return [];
  const reason = 'the config was saved after it, so the tools and other built-in text may differ';
  return [{ of: 'config', reason }];
}

/** Discovers with the capture that applies. Other kinds of session keep their placeholders. */
export function discoverWithCapture(
  context: CaptureContext,
  discover: (guessedVersion?: string) => Discovery,
  guess?: string,
): { discovery: Discovery; capture: CaptureStatus } {
  const { host, harness, session, choice } = context;
  const plain = discover(guess);
  if (choice === CAPTURE_OFF) return { discovery: plain, capture: { kind: 'off' } };
  const captures = supportOf(harness, plain);
  const { howTo } = captures;
  const chosen = choose(context, captures);
  if (!chosen || 'error' in chosen) {
    return { discovery: plain, capture: { kind: 'none', howTo, passedOver: chosen } };
  }

  const { path, captured, fitting } = chosen;
  if (fitting.betterGuess && !guess) {
    return discoverWithCapture(context, discover, fitting.betterGuess);
  }
  const misfits = [...fitting.misfits, ...configMisfits(host, plain, captured.time)];
  const assemble = (kind: SessionKind): Assembly =>
    kind === session ? fitting.withTodaysFiles() : plain.assemble(kind);
  const release = guess ? { ...plain.release, reason: 'a guess from the capture' } : plain.release;
  return {
    discovery: { ...plain, release, captures, assemble },
    capture: { kind: 'used', path, captured, misfits, howTo, isNamed: path === choice },
  };
}

/**
 * The prompt in that file as it was sent, with the user's files as they were then.
 * `path` is absolute. Throws `ChoiceError` when the file cannot be used.
 */
export function capturedPrompt(
  { host, harness, discovery, session }: Subject,
  path: string,
): { assembly: Assembly; misfits: readonly Misfit[] } {
  const { fitting } = required(path, named(host, supportOf(harness, discovery), path, session));
  return { assembly: fitting.asCaptured(), misfits: fitting.misfits };
}

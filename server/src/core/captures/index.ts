// Chooses a capture, and makes a discovery assemble with it.
import type { ReadFailure } from '../files/read-text';
import { ChoiceError, type Discovery, type Harness } from '../harness';
import type { Host } from '../host';
import type { Subject } from '../inspect';
import type { Assembly, SessionKind } from '../model';
import { byAlignment } from './align';
import { CAPTURE_OFF } from './model';
import type { CaptureFile, CaptureStatus, CaptureSupport, Fitting, Misfit } from './model';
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
  /** Beside the first workspace, a named capture applies only to those that it is of. */
  readonly isFirst: boolean;
}

type Fitted = CaptureFile & { readonly fitting: Fitting };
type Unusable = ReadFailure & { readonly path: string };

const supportOf = ({ name }: Harness, discovery: Discovery): CaptureSupport =>
  discovery.captures ?? byAlignment(name, (session) => discovery.assemble(session));

function fit(support: CaptureSupport, file: CaptureFile, session: SessionKind): Fitted | Unusable {
  const fitting = support.fit(file.captured, session);
  return 'error' in fitting ? { ...fitting, path: file.path } : { ...file, fitting };
}

function named(host: Host, support: CaptureSupport, path: string, session: SessionKind): Fitted {
  const captured = readCapture(host, path, [...(support.selectors?.(session) ?? []), REQUESTS]);
  const result = 'error' in captured ? captured : fit(support, { path, captured }, session);
  if ('fitting' in result) return result;
  throw new ChoiceError(['capture'], `The capture ${path} cannot be used: ${result.error}.`);
}

function choose(
  { host, session, choice, isFirst }: CaptureContext,
  support: CaptureSupport,
): Fitted | Unusable | undefined {
  if (choice !== undefined) {
    const chosen = named(host, support, choice, session);
    if (isFirst || !chosen.fitting.misfits.some(({ of }) => of === 'workspace')) return chosen;
  }
  const found = support.find?.(session);
  const result = found && 'captured' in found ? fit(support, found, session) : found;
  if (!result || 'error' in result || result.fitting.implied) return result;
  // Nobody asked for it, so another release's text must not pass for this one's.
  const stale = result.fitting.misfits.find(({ of }) => of === 'release');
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
  discover: (implied?: Fitting['implied']) => Discovery,
  implied?: Fitting['implied'],
): { discovery: Discovery; capture: CaptureStatus } {
  const { host, harness, session, choice } = context;
  const plain = discover(implied);
  if (choice === CAPTURE_OFF) return { discovery: plain, capture: { kind: 'off' } };
  const captures = supportOf(harness, plain);
  const chosen = choose(context, captures);
  if (!chosen || 'error' in chosen) {
    const capture = { kind: 'none', howTo: captures.howTo, passedOver: chosen } as const;
    return { discovery: plain, capture };
  }

  const { path, captured, fitting } = chosen;
  if (fitting.implied && !implied) return discoverWithCapture(context, discover, fitting.implied);
  const { format, time } = captured;
  const misfits = [...fitting.misfits, ...configMisfits(host, plain, time)];
  const assemble = (kind: SessionKind): Assembly =>
    kind === session ? fitting.withTodaysFiles() : plain.assemble(kind);
  const release = implied?.guessedVersion
    ? { ...plain.release, reason: 'a guess from the capture' }
    : plain.release;
  return {
    discovery: { ...plain, release, captures, assemble },
    capture: { kind: 'used', path, format, time, misfits },
  };
}

/**
 * The prompt in that file as it was sent, with the user's files as they were then.
 * `path` is absolute. Throws `ChoiceError` when the file cannot be used.
 */
export const capturedAssembly = (
  { host, harness, discovery, session }: Subject,
  path: string,
): Assembly => named(host, supportOf(harness, discovery), path, session).fitting.asCaptured();

// Where the built-in text comes from, in words.
import type { CaptureStatus } from '../model/capture';
import type { ResolvedPrompt } from '../contract/harness';
import { countOf } from '../base/text/wording';
import { sentenceRows, type Row } from './row';

const MINUTE = 60_000;
const UNITS = [
  ['days', 24 * 60 * MINUTE],
  ['hours', 60 * MINUTE],
  ['minutes', MINUTE],
] as const;

function ageOf(time: number, now: Date): string {
  const age = now.getTime() - time;
  const unit = UNITS.find(([, length]) => age >= length);
  return unit ? `${countOf(Math.floor(age / unit[1]), unit[0])} old` : 'under a minute old';
}

/** A few words, such as "cache trace, 5 minutes old". */
export function captureSummary(capture: CaptureStatus, now: Date): string {
  if (capture.kind !== 'used') return capture.kind === 'off' ? 'turned off' : 'none';
  const { format, time } = capture.captured;
  return time === undefined ? format : `${format}, ${ageOf(time, now)}`;
}

/** Why a capture that is there cannot be relied on, as a sentence. */
export function captureWarning(capture: CaptureStatus): string | undefined {
  if (capture.kind === 'used' && capture.mismatches.length > 0) {
    const reasons = capture.mismatches.map(({ reason }) => reason).join('; ');
    return `The capture may no longer fit: ${reasons}.`;
  }
  const unusable = capture.kind === 'none' && capture.passedOver;
  return unusable ? `The capture ${unusable.path} is not used: ${unusable.error}.` : undefined;
}

/** The one step to take, when a capture is missing or in doubt. */
export function captureAdvice(capture: CaptureStatus): string | undefined {
  if (capture.kind === 'off' || (capture.kind === 'used' && capture.mismatches.length === 0)) {
    return undefined;
  }
  return capture.howTo;
}

export const mayRecord = ({ host, discovery, session }: ResolvedPrompt): boolean =>
  discovery.captures?.recorder !== undefined &&
  session === 'main' &&
  host.untrustedRoot === undefined;

export interface ReportCapture {
  readonly status: CaptureStatus['kind'];
  readonly path: string | null;
  readonly format: string | null;
  /** ISO 8601. */
  readonly time: string | null;
  readonly warning: string | null;
  readonly advice: string | null;
}

export function reportCapture(capture: CaptureStatus): ReportCapture {
  const used = capture.kind === 'used' ? capture : undefined;
  const time = used?.captured.time;
  return {
    status: capture.kind,
    path: used?.path ?? null,
    format: used?.captured.format ?? null,
    time: time === undefined ? null : new Date(time).toISOString(),
    warning: captureWarning(capture) ?? null,
    advice: captureAdvice(capture) ?? null,
  };
}

/** Sentences for a view that is not redrawn as time passes, so they give no age. */
export function captureNotes({ capture, assembly }: ResolvedPrompt): string[] {
  const hasEstimates = assembly.sections.some(({ kind }) => kind === 'builtin');
  return [
    capture.kind === 'used' &&
      `Built-in text is from the ${capture.captured.format} ${capture.path}.`,
    captureWarning(capture),
    capture.kind === 'none' && hasEstimates && `Built-in text is estimated. ${capture.howTo}`,
  ].filter((note) => typeof note === 'string');
}

/** It leads nowhere, since the file may be huge and holds conversations. */
export function captureRow({ capture }: ResolvedPrompt, now: Date): Row {
  const warning = captureWarning(capture);
  const advice = captureAdvice(capture);
  const isUsed = capture.kind === 'used';
  const trouble = isUsed ? 'may no longer fit' : 'not used';
  return {
    key: 'capture',
    kind: 'capture',
    label: 'Capture',
    description: warning ? trouble : captureSummary(capture, now),
    children: sentenceRows([warning, advice].filter(Boolean).join(' ')),
    tooltip: [
      isUsed
        ? `Built-in text is from ${capture.path}, with today's files laid in.`
        : 'Without a capture of a real prompt, built-in text is known only by name and size.',
      warning,
      advice,
    ]
      .filter(Boolean)
      .join('\n'),
    loss: warning ? 'some' : undefined,
  };
}

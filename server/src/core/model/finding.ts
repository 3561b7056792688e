import type { Location, Span } from '../base/text/spans';
import type { Unit } from '../base/text/measure';

export const CODES = [
  'truncated',
  'dropped',
  'near-limit',
  'over-budget',
  'not-loaded',
  'garbled',
  'volatile-in-stable',
  'frequently-edited',
  'boundary-misplaced',
  'broken-import',
  'dead-pointer',
  'sent-twice',
  'unknown-variable',
  'preset-replaced',
  'secret-in-prompt',
  'invalid-config',
  'not-mirrored',
] as const;
export type Code = (typeof CODES)[number];

export const SEVERITIES = ['error', 'warning', 'information', 'hint'] as const;
export type Severity = (typeof SEVERITIES)[number];

export interface Finding extends Location {
  readonly code: Code;
  readonly severity: Severity;
  readonly message: string;
  /** Text that never reaches the model. The first of these is also `span`. */
  readonly faded?: readonly Span[];
  /** The whole text that the finding is about, when `span` marks only its start. */
  readonly unit?: Span;
  /** What a fix should move, when that is not the whole of one span. */
  readonly movable?: readonly Span[];
  readonly related?: readonly (Location & { readonly message: string })[];
  /** Tells it from others of its code in its file, and survives a change of the flagged value. */
  readonly match?: string;
  /** The files that share a budget of the user's, and how far they are over it. */
  readonly overrun?: {
    readonly paths: readonly string[];
    readonly excess: number;
    readonly unit: Unit | 'tokens';
  };
  /** Set when one cause gives several files such a finding. They are then reported as one. */
  readonly cause?: {
    /** Tells it from the other causes of this code. */
    readonly key: string;
    /** The file that suffers. */
    readonly item: Location & { readonly title: string };
    /** The message for several, given the list of their titles. */
    readonly describe: (titles: string) => string;
  };
  /** Releases to offer, when the finding rests on a guessed one. */
  readonly releasesToPin?: readonly string[];
}

export const invalidConfig = ({ path, span }: Location, message: string): Finding => ({
  code: 'invalid-config',
  severity: 'error',
  path,
  span,
  message,
});

/** The place and message of a finding that is reported as one with the others of its cause. */
export function causedBy(
  cause: NonNullable<Finding['cause']>,
): Pick<Finding, 'path' | 'span' | 'message' | 'cause'> {
  const { path, span, title } = cause.item;
  return { path, span, message: cause.describe(title), cause };
}

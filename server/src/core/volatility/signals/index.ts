import { TIME_MARKS } from '../shape';
import type { Statement } from '../statements';
import { isClock } from './clocks';
import { isCounter } from './counters';
import { isRunId } from './ids';
import { isReading } from './readings';
import { isStamp } from './stamps';
import { isStatus } from './statuses';

export type LineKind = 'stamp' | 'clock' | 'counter' | 'reading' | 'id' | 'status' | 'placeholder';

const HAS_VALUE = new RegExp(`[\\d${TIME_MARKS}█▓■▰]`);

function kindOf(statement: Statement): LineKind | undefined {
  // Most lines are prose with no value in them, and are spared most of the patterns.
  if (HAS_VALUE.test(statement.text)) {
    if (isRunId(statement)) return 'id';
    if (isCounter(statement)) return 'counter';
    if (isReading(statement)) return 'reading';
    if (isClock(statement)) return 'clock';
    if (isStamp(statement)) return 'stamp';
  }
  return isStatus(statement) ? 'status' : undefined;
}

/** What a line looks like by itself. The text around it can still show that it is stable. */
export const likelyKindOf = (statements: readonly Statement[]): LineKind | undefined =>
  statements.map(kindOf).find((kind) => kind !== undefined);

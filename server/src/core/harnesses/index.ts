import type { Harness } from '../harness';
import { openclaw } from './openclaw';

/** In the order of preference when several serve one folder. */
export const HARNESSES: readonly [Harness, ...Harness[]] = [openclaw];

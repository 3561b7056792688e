import type { Harness } from '../harness';
import { openclaw } from './openclaw';
import { qoder } from './qoder';

/** In the order of preference when a folder has equally good signs of several. */
export const HARNESSES: readonly Harness[] = [openclaw, qoder];

// Codex's own text, known only by its place and its size.
import type { Placement } from '../../toolkit/sections';

export const DEVELOPER_MESSAGE: Placement = { zone: 'stable', message: 'developer message' };
export const USER_MESSAGE = { zone: 'stable', message: 'first user message' } as const;
export const VOLATILE_PART: Placement = { ...USER_MESSAGE, zone: 'volatile' };

export const BASE_TITLE = 'Base prompt';

/** In o200k_base tokens. The layout follows the model. */
export interface Sizes {
  readonly tools: number;
  readonly prompt: number;
  /** What follows the list of skills, in a layout that has it. */
  readonly skillsGuide?: number;
  readonly multiAgent?: number;
}

export const DEFAULT_MODEL = 'gpt-6.3-astra';

const USUAL: Sizes = { tools: 4817, prompt: 3471, multiAgent: 522 };
const MEASURED = new Map<string, Sizes>([
  [DEFAULT_MODEL, USUAL],
  ['gpt-5.5', { tools: 1056, prompt: 4397, skillsGuide: 530 }],
]);

export const isMeasured = (model: string): boolean => MEASURED.has(model);

/** As Codex's own list of models gives it for each that was measured. */
export const contextWindowOf = (model: string): number | undefined =>
  isMeasured(model) ? 272_000 : undefined;

export const sizesOf = (model: string): Sizes => MEASURED.get(model) ?? USUAL;

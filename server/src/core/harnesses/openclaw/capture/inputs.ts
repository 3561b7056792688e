import type { Release } from '../../../contract/harness';
import type { Host } from '../../../base/files/host';
import type { ConfiguredAgent } from '../agents';
import type { Inputs } from '../assemble';
import type { ChosenConfig } from '../config-choice';
import type { FoundSkills } from '../skills/discover';

export interface CaptureInputs {
  readonly host: Host;
  readonly folder: string;
  /** As the prompt spells it. */
  readonly promptFolder: string;
  readonly config: ChosenConfig;
  readonly agent: ConfiguredAgent;
  readonly release: Release;
  readonly inputs: Inputs;
  readonly skills: FoundSkills;
}

import type { ResolvedPrompt } from '../contract/harness';
import { unnarrowed } from '../engine/choices';
import { inspect } from '../engine/inspect';

export interface Dial {
  readonly option: string;
  readonly label: string;
  readonly value: number;
  /** What it is with no trial. */
  readonly realValue: number;
  readonly unit: string;
  /** True when an option stands in for the config's value. */
  readonly isTrial: boolean;
}

/** The limits that can be tried at another value, each with the value that it really has. */
export function limitsOf(prompt: ResolvedPrompt): Dial[] {
  const { host, inspectOptions, reader, discovery, userConfig } = prompt;
  const isSet = ({ option }: { option: string }): boolean =>
    userConfig.options?.[option] !== undefined;
  const options = discovery.adjustableLimits.some(isSet) && unnarrowed(inspectOptions);
  const real = (options ? inspect(host, options, reader) : prompt).discovery.adjustableLimits;
  return discovery.adjustableLimits.map((limit) => ({
    ...limit,
    realValue: real.find(({ option }) => option === limit.option)?.value ?? limit.value,
    isTrial: isSet(limit),
  }));
}

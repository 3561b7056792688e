// Changes to what is picked for one folder. Options stand under their harness's id; one that was
// stored without it belongs to the harness that is shown, and moves under its id when that changes.
import type { Picked } from '../../server/src/protocol';

export type PickedOptions = NonNullable<Picked['options']>;

export const withoutUnset = (values: object): PickedOptions =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));

const unlessEmpty = (options: PickedOptions): PickedOptions | undefined =>
  Object.keys(options).length > 0 ? options : undefined;

const ownOptions = ({ options }: Picked, harness: string): PickedOptions =>
  (options?.[harness] as PickedOptions | undefined) ?? {};

export const pickedOption = (picked: Picked, harness: string, name: string): unknown =>
  ownOptions(picked, harness)[name] ?? picked.options?.[name];

/** A value of `undefined` takes that option away. */
export function withOptions(picked: Picked, harness: string, change: PickedOptions): Picked {
  const own = unlessEmpty(withoutUnset({ ...ownOptions(picked, harness), ...change }));
  const others = Object.entries(picked.options ?? {}).filter(([name]) => !(name in change));
  const options = unlessEmpty(withoutUnset({ ...Object.fromEntries(others), [harness]: own }));
  return withoutUnset({ ...picked, options });
}

/** Another harness has other agents, kinds of session and captures. */
export function withHarness(
  picked: Picked,
  harness: string | undefined,
  shown: { readonly id: string; readonly optionNames: readonly string[] },
): Picked {
  const values = shown.optionNames.map((name) => [name, pickedOption(picked, shown.id, name)]);
  const { options } = withOptions(picked, shown.id, Object.fromEntries(values) as PickedOptions);
  return withoutUnset({ harness, options });
}

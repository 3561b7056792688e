import type { Launch } from './harness';
import type { Location } from './model';

/** A value, with the place where the user gave it. */
export interface Given<Value> {
  readonly value: Value;
  readonly origin: Location;
}

export type TextOrFile = { readonly text: string } | { readonly path: string };

export function given<Value>(
  launch: Launch,
  option: string,
  value: Value | undefined,
): Given<Value> | undefined {
  const { path, span } = launch.locateOption(option);
  return value === undefined ? undefined : { value, origin: { path, span } };
}

/** Settings given at launch: an object, its JSON, or the path of a file. */
export function settingsFrom(
  value: string | object | undefined,
  resolve: (path: string) => string,
): TextOrFile | undefined {
  if (value === undefined) return undefined;
  if (typeof value !== 'string') return { text: JSON.stringify(value) };
  return value.trimStart().startsWith('{') ? { text: value } : { path: resolve(value) };
}

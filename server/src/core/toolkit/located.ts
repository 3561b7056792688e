import type { Launch } from '../contract/launch';
import type { Location } from '../base/text/spans';

/** A value, with the place where the user gave it. */
export interface Located<Value> {
  readonly value: Value;
  readonly origin: Location;
}

export type TextOrFile = { readonly text: string } | { readonly path: string };

/** A value that comes from that option. */
export function locatedIn<Value>(
  launch: Launch,
  option: string,
  value: Value | undefined,
): Located<Value> | undefined {
  const { path, span } = launch.locateOption(option);
  return value === undefined ? undefined : { value, origin: { path, span } };
}

/** Settings that are passed at launch: an object, its JSON, or the path of a file. */
export function settingsFrom(
  value: string | object | undefined,
  resolve: (path: string) => string,
): TextOrFile | undefined {
  if (value === undefined) return undefined;
  if (typeof value !== 'string') return { text: JSON.stringify(value) };
  return value.trimStart().startsWith('{') ? { text: value } : { path: resolve(value) };
}

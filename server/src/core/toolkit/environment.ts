import { invalidConfig, type Finding } from '../model/finding';
import type { Host } from '../base/files/host';
import type { SourceText } from '../base/text/source';
import { type Location, spanOfMatch, type Span } from '../base/text/spans';
import { memoize } from '../base/memoize';
import { mayFollow, NOT_FOLLOWED, resolveUserPath } from '../base/files/paths';
import { readIfPossible } from '../base/files/read-text';

export interface EnvValue {
  readonly value: string;
  /** Absent unless a file set it. */
  readonly origin?: Location;
}

export type Environment = (name: string) => EnvValue | undefined;

const ASSIGNMENT = /^[ \t\uFEFF]*(?:export[ \t]+)?([\w.-]+)[ \t]*=(.*)$/gm;

const assignmentsIn = memoize(({ text }: SourceText) => {
  const assignments = new Map<string, { value: string; span: Span }>();
  for (const match of text.matchAll(ASSIGNMENT)) {
    const [, name = '', written = ''] = match;
    const quoted = /^(["'`])(.*?)\1/.exec(written.trim());
    const value = quoted?.[2] ?? written.replace(/#.*/, '').trim();
    assignments.set(name, { value, span: spanOfMatch(match) });
  }
  return assignments;
});

/** The process's variables, under those that the user chose. */
export function launchEnvironment(
  host: Host,
  chosen: Readonly<Record<string, string>> = {},
  origin?: Location,
): Environment {
  return (name) => {
    if (Object.hasOwn(chosen, name)) return { value: chosen[name] as string, origin };
    const value = host.env[name];
    return typeof value === 'string' ? { value } : undefined;
  };
}

/** Fills the gaps from the `.env` file of the first folder that has one. */
export function withDotEnv(host: Host, env: Environment, folders: readonly string[]): Environment {
  const path = folders
    .map((folder) => host.path.join(folder, '.env'))
    .find((candidate) => host.files.stat(candidate));
  const source = path && readIfPossible(host, path);
  if (!source) return env;
  return (name) => {
    const found = assignmentsIn(source).get(name);
    return env(name) ?? (found && { value: found.value, origin: { path, span: found.span } });
  };
}

/**
 * Unsets each of the named variables by which an untrusted workspace points outside itself.
 * A relative path starts from `base`, or else from the file that sets it.
 */
export function confined(
  host: Host,
  env: Environment,
  names: readonly string[],
  findings: Finding[],
  base?: string,
): Environment {
  const refused = new Set<string>();
  for (const name of names) {
    const { value, origin } = env(name) ?? {};
    if (!value || !origin) continue;
    const target = resolveUserPath(host, base ?? host.path.dirname(origin.path), value);
    if (mayFollow(host, origin.path, target)) continue;
    refused.add(name);
    findings.push(invalidConfig(origin, `${name} is not used: ${NOT_FOLLOWED}.`));
  }
  return (name) => (refused.has(name) ? undefined : env(name));
}
